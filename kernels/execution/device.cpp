#include "execution/device.h"

#include <string>

namespace octant {

void* Device::allocate(std::size_t bytes) {
  if (bytes == 0) {
    return nullptr;
  }
  void* memory = bytes <= capacity() ? acquire(bytes) : nullptr;
  if (memory == nullptr) {
    const auto mebibytes = [](std::size_t size) { return std::to_string(size >> 20) + " MiB"; };
    throw OutOfMemory(std::string(backend_ == Backend::Cuda ? "The GPU" : "The host") +
                      " has no room for " + mebibytes(bytes) + " more; Octant holds " +
                      mebibytes(bytesInUse_) + " of its " + mebibytes(capacity()) + ".");
  }
  const std::size_t inUse = bytesInUse_ += bytes;
  std::size_t peak = peakBytes_;
  while (peak < inUse && !peakBytes_.compare_exchange_weak(peak, inUse)) {
  }
  return memory;
}

void Device::release(void* memory, std::size_t bytes) noexcept {
  relinquish(memory);
  bytesInUse_ -= bytes;
}

} // namespace octant
