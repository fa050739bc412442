#include "execution/lease.h"

#include <algorithm>
#include <utility>

namespace octant {
namespace {

thread_local Lease* innermost = nullptr;

} // namespace

Lease::Lease(Device& device, Terms terms)
    : device_(device), terms_(std::move(terms)), outer_(std::exchange(innermost, this)) {}

Lease::~Lease() { innermost = outer_; }

Lease* Lease::on(const Device& device) {
  return innermost != nullptr && &innermost->device_ == &device ? innermost : nullptr;
}

void Lease::noteBytes(std::ptrdiff_t change) {
  bytes_ += change;
  peakBytes_ = std::max(peakBytes_, bytes_);
}

} // namespace octant
