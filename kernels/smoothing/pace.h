#pragma once

#include "execution/progress.h"

namespace octant {

/// Before each of `stepCount` steps that cost about as much as moving `work` vertices of a mesh. It
/// reports only now and then.
inline void reportStep(Device& device, const Progress& progress, int step, int stepCount,
                       std::size_t work) {
  // So much takes a GPU far longer than a wait, and a CPU well under a second.
  constexpr std::size_t workPerReport = std::size_t{1} << 24;
  const auto stepsPerReport =
      static_cast<int>(lesser<std::size_t>(1 + workPerReport / (work + 1), 64));
  if (progress && step % stepsPerReport == 0) {
    // A GPU would else be told of work that is only queued.
    device.finish();
    progress(static_cast<double>(step) / stepCount);
  }
}

} // namespace octant
