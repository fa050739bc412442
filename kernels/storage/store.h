// Saving a tree's parts as they lie in memory, one run of bytes each, and loading them onto any
// device. Only a build of the same sources can make sense of them.
#pragma once

#include <vector>

#include "storage/parts.h"

namespace octant {

/// What was loaded is not a tree that can be used.
class Unsound : public Error {
public:
  Unsound() : Error("Its parts do not fit together.") {}
};

inline void requireSound(bool condition) {
  if (!condition) {
    throw Unsound();
  }
}

class Saver {
public:
  virtual ~Saver() = default;

  /// `run` is memory of `device`.
  virtual void put(Device& device, const void* run, std::size_t bytes) = 0;

  template <class T>
  void save(const T& whole) {
    forEachPart(whole, [this](const auto& part) { this->savePart(part); });
  }

private:
  template <class T>
  void savePart(const Buffer<T>& buffer) {
    put(buffer.empty() ? cpuDevice() : buffer.device(), buffer.view().data(), buffer.bytes());
  }

  template <class T>
  void savePart(const std::vector<T>& values) {
    static_assert(std::is_trivially_copyable_v<T>);
    put(cpuDevice(), values.data(), values.size() * sizeof(T));
  }

  template <class T>
  void savePart(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    put(cpuDevice(), &value, sizeof(T));
  }
};

class Loader {
public:
  virtual ~Loader() = default;

  /// Of the next run. Throws if there is none.
  virtual std::size_t nextBytes() const = 0;
  /// Copies the next run into memory of `device`, and moves on.
  virtual void take(Device& device, void* target) = 0;

  /// Checks sizes only: see soundness.h for the contents.
  template <class T>
  void load(Device& device, T& whole) {
    forEachPart(whole, [&](auto& part) { loadPart(device, part); });
  }

  /// Of the elements of the next run.
  template <class T>
  std::size_t nextCount() const {
    requireSound(nextBytes() % sizeof(T) == 0);
    return nextBytes() / sizeof(T);
  }

private:
  template <class T>
  void loadPart(Device& device, Buffer<T>& buffer) {
    buffer = Buffer<T>(device, nextCount<T>());
    take(device, buffer.span().data());
  }

  template <class T>
  void loadPart(Device& /*device*/, std::vector<T>& values) {
    values.resize(nextCount<T>());
    take(cpuDevice(), values.data());
  }

  template <class T>
  void loadPart(Device& /*device*/, T& value) {
    requireSound(nextCount<T>() == 1);
    take(cpuDevice(), &value);
  }

  /// Not every byte is a bool.
  void loadPart(Device& device, bool& flag) {
    std::uint8_t byte = 0;
    loadPart(device, byte);
    flag = byte != 0;
  }
};

} // namespace octant
