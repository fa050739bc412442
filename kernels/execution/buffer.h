// Typed device memory: one owner, and views that kernels capture.
#pragma once

#include <cassert>
#include <type_traits>
#include <utility>

#include "execution/device.h"
#include "execution/portable.h"

namespace octant {

template <class T>
class Buffer;
template <class T>
class Resident;

/// A view of device memory, to index inside a launch. Only owners of device memory make one, so
/// it never holds a stray host pointer. An empty span marks an output that is not wanted.
template <class T>
class Span {
public:
  Span() = default;

  template <class Mutable, class = std::enable_if_t<std::is_same_v<const Mutable, T>>>
  OCTANT_INLINE Span(Span<Mutable> other) : data_(other.data()), size_(other.size()) {}

  OCTANT_INLINE T& operator[](std::size_t index) const {
    assert(index < size_);
    return data_[index];
  }

  OCTANT_INLINE T* data() const { return data_; }
  OCTANT_INLINE std::size_t size() const { return size_; }
  OCTANT_INLINE bool empty() const { return size_ == 0; }

  OCTANT_INLINE Span slice(std::size_t first, std::size_t count) const {
    assert(first + count <= size_);
    return {data_ + first, count};
  }

private:
  friend class Buffer<std::remove_const_t<T>>;
  friend class Resident<std::remove_const_t<T>>;

  OCTANT_INLINE Span(T* data, std::size_t size) : data_(data), size_(size) {}

  T* data_ = nullptr;
  std::size_t size_ = 0;
};

/// Owns an array on a device. The host cannot index it: see transfer.h.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>, "device data is flat: use indices, not owners");

public:
  Buffer() = default;

  /// The elements start undefined.
  Buffer(Device& device, std::size_t size) : device_(&device), size_(size) {
    if (size > std::numeric_limits<std::size_t>::max() / 2 / sizeof(T)) {
      throw OutOfMemory("An array would be larger than any memory.");
    }
    data_ = static_cast<T*>(device.allocate(bytes()));
  }

  /// Every byte is `byte`: 0 gives zeros, and 0xff gives noIndex, -1 or NaN.
  static Buffer filled(Device& device, std::size_t size, int byte) {
    Buffer buffer(device, size);
    device.fillBytes(buffer.data_, byte, buffer.bytes());
    return buffer;
  }

  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }

  ~Buffer() {
    if (data_ != nullptr) {
      device_->release(data_, bytes());
    }
  }

  void swap(Buffer& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
  }

  Device& device() const { return *device_; }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(T); }
  bool empty() const { return size_ == 0; }

  Span<T> span() { return {data_, size_}; }
  Span<const T> view() const { return Span<T>(data_, size_); }

private:
  Device* device_ = nullptr;
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

} // namespace octant
