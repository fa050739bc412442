#pragma once

#include <chrono>
#include <functional>

#include "execution/device.h"
#include "execution/portable.h"

namespace octant {

/// Told the finished fraction of long work, on the calling thread. It aborts the work by
/// throwing; the exception passes through and nothing leaks. May be empty.
using Progress = std::function<void(double fraction)>;

inline void report(const Progress& progress, double fraction) {
  if (progress) {
    progress(fraction);
  }
}

/// The progress of a step that covers [from, to] of the whole.
inline Progress portion(const Progress& progress, double from, double to) {
  if (!progress) {
    return {};
  }
  return [=](double fraction) { progress(from + fraction * (to - from)); };
}

/// The progress of one of `count` passes that take equally long.
inline Progress portionOf(const Progress& progress, std::size_t pass, std::size_t count) {
  const auto total = static_cast<double>(count);
  return portion(progress, static_cast<double>(pass) / total,
                 static_cast<double>(pass + 1) / total);
}

/// Calls `run(first, count)` on slices of [0, size) that are short enough for `progress` to stay
/// responsive, whatever an element costs. Slices start at multiples of 1024.
template <class Run>
void runInSlices(Device& device, std::size_t size, const Progress& progress, Run run) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds brief(40);
  const std::size_t firstSlice = device.backend() == Backend::Cuda ? 1U << 18 : 1U << 12;
  report(progress, 0);
  std::size_t slice = progress ? firstSlice : size;
  for (std::size_t first = 0; first < size;) {
    const std::size_t count = lesser(slice, size - first);
    const auto start = Clock::now();
    run(static_cast<Index>(first), static_cast<Index>(count));
    first += count;
    if (progress) {
      device.finish();
      progress(static_cast<double>(first) / static_cast<double>(size));
      slice *= Clock::now() - start < brief ? 8 : 1;
    }
  }
}

} // namespace octant
