// Moving arrays between the caller and a device.
//
// The caller's side is a function over chunks, so joining blocks, changing layout and mapping ids
// happen on the way through the staging area, in parallel and without a whole copy.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "execution/buffer.h"

namespace octant {

/// An array that the caller supplies.
template <class T>
struct Source {
  std::size_t size = 0;
  /// Writes the elements [first, first + count) to `chunk`. Called from many threads at once.
  std::function<void(std::size_t first, std::size_t count, T* chunk)> read;
  /// The whole array, if it lies in memory just so; the CPU then reads it in place.
  const T* contiguous = nullptr;
};

/// Receives the elements [first, first + count) of a result, from many threads at once.
/// An empty sink marks a result that is not wanted.
template <class T>
using Sink = std::function<void(std::size_t first, std::size_t count, const T* chunk)>;

template <class T>
Source<T> sourceOf(const T* data, std::size_t size) {
  return {size,
          [data](std::size_t first, std::size_t count, T* chunk) {
            std::copy_n(data + first, count, chunk);
          },
          data};
}

template <class T>
Source<T> sourceOf(const std::vector<T>& values) {
  return sourceOf(values.data(), values.size());
}

template <class T>
Sink<T> sinkInto(T* data) {
  return [data](std::size_t first, std::size_t count, const T* chunk) {
    std::copy_n(chunk, count, data + first);
  };
}

/// Fills `target` with the elements of `source` from `offset` on.
template <class T>
void upload(Device& device, const Source<T>& source, std::size_t offset, Span<T> target,
            const Fence& after = {}) {
  const auto read = [&](std::size_t first, std::size_t count, void* chunk) {
    source.read(offset + first, count, static_cast<T*>(chunk));
  };
  device.upload(target.data(), target.size(), sizeof(T), read, after);
}

template <class T>
Buffer<T> upload(Device& device, const Source<T>& source) {
  Buffer<T> buffer(device, source.size);
  upload(device, source, 0, buffer.span());
  return buffer;
}

/// Hands `source` to `sink` as its elements from `offset` on.
template <class T>
void download(Device& device, Span<const T> source, const Sink<T>& sink, std::size_t offset = 0,
              const Fence& after = {}) {
  const auto write = [&](std::size_t first, std::size_t count, void* chunk) {
    sink(offset + first, count, static_cast<const T*>(chunk));
  };
  device.download(source.data(), source.size(), sizeof(T), write, after);
}

template <class T>
void download(const Buffer<T>& buffer, const Sink<T>& sink) {
  if (!buffer.empty()) {
    download(buffer.device(), buffer.view(), sink);
  }
}

template <class T>
std::vector<T> download(const Buffer<T>& buffer) {
  std::vector<T> values(buffer.size());
  download(buffer, sinkInto(values.data()));
  return values;
}

template <class T>
T downloadOne(Device& device, Span<const T> values, std::size_t index = 0) {
  T value{};
  download(device, values.slice(index, 1), sinkInto(&value));
  return value;
}

template <class T>
T downloadOne(const Buffer<T>& buffer, std::size_t index = 0) {
  return downloadOne(buffer.device(), buffer.view(), index);
}

/// A source made readable on a device for as long as the source lives, copied only if it must be.
template <class T>
class Resident {
public:
  Resident(Device& device, const Source<T>& source) {
    if (device.backend() == Backend::Cpu && source.contiguous != nullptr) {
      view_ = Span<const T>(source.contiguous, source.size);
    } else {
      copy_ = upload(device, source);
      view_ = copy_.view();
    }
  }

  Span<const T> view() const { return view_; }

private:
  Buffer<T> copy_;
  Span<const T> view_;
};

} // namespace octant
