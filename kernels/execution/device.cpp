#include "execution/device.h"

#include <algorithm>
#include <string>

#include "execution/lease.h"
#include "execution/phases.h"
#include "execution/portable.h"

namespace octant {
namespace {

std::string mebibytes(std::size_t bytes) {
  return std::to_string(divideUp(bytes, std::size_t{1} << 20)) + " MiB";
}

std::string nameOf(const Device& device) {
  return device.backend() == Backend::Cuda ? "The GPU" : "The host";
}

} // namespace

void* Device::allocate(std::size_t bytes) {
  if (bytes == 0) {
    return nullptr;
  }
  Lease* lease = Lease::on(*this);
  const Terms none;
  const Terms& terms = lease != nullptr ? lease->terms() : none;
  const std::size_t limit = std::min(capacity(), terms.mostBytes);
  if (bytes <= limit && (lease == nullptr || !lease->failsNext())) {
    do {
      if (void* memory = allocateWithin(bytes, limit)) {
        if (lease != nullptr) {
          lease->noteBytes(static_cast<std::ptrdiff_t>(bytes));
        }
        return memory;
      }
    } while (terms.makeRoom && terms.makeRoom());
  }
  throw OutOfMemory(nameOf(*this) + " has no room for " + mebibytes(bytes) +
                    " more; Octant holds " + mebibytes(bytesInUse_) + " of " +
                    (limit < capacity() ? "the " + mebibytes(limit) + " that it may use."
                                        : "its " + mebibytes(limit) + "."));
}

void* Device::allocateWithin(std::size_t bytes, std::size_t limit) {
  // The bytes are booked first, so that two threads cannot both take the last of them.
  std::size_t before = bytesInUse_;
  do {
    if (before + bytes > limit) {
      return nullptr;
    }
  } while (!bytesInUse_.compare_exchange_weak(before, before + bytes));

  void* memory = nullptr;
  try {
    memory = acquire(bytes, limit);
  } catch (...) {
    bytesInUse_ -= bytes;
    throw;
  }
  if (memory == nullptr) {
    bytesInUse_ -= bytes;
    return nullptr;
  }
  std::size_t peak = peakBytes_;
  while (peak < before + bytes && !peakBytes_.compare_exchange_weak(peak, before + bytes)) {
  }
  return memory;
}

void Device::release(void* memory, std::size_t bytes) noexcept {
  relinquish(memory);
  bytesInUse_ -= bytes;
  if (Lease* lease = Lease::on(*this)) {
    lease->noteBytes(-static_cast<std::ptrdiff_t>(bytes));
  }
}

void Device::beginOperation() const {
  PhaseClock::noteDeviceWork();
  if (Lease* lease = Lease::on(*this); lease != nullptr && lease->failsNext()) {
    throw DeviceFailure(nameOf(*this) + " failed in operation " +
                        std::to_string(lease->operationCount()) + ", as a test asked it to.");
  }
}

} // namespace octant
