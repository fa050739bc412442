// Include it from .cu files only.
#pragma once

#include "execution/algorithms.h"

namespace octant {

/// As selectIndices, with one offset for each `Run` items and not for each item. So it takes that
/// much less memory, but asks `copiesOf` again in the runs that have any.
template <Index Run, class CopiesOf>
Buffer<Index> selectInRuns(Device& device, std::size_t count, CopiesOf copiesOf) {
  const std::size_t runCount = divideUp(count, Run);
  const auto offsetBuffer = offsetsOf(device, runCount, [=] OCTANT_HD(std::size_t run) {
    std::uint64_t copies = 0;
    for (std::size_t i = run * Run; i < lesser((run + 1) * Run, count); ++i) {
      copies += copiesOf(static_cast<Index>(i));
    }
    return copies;
  });
  Buffer<Index> selection(device, downloadOne(offsetBuffer, runCount));
  const auto offsets = offsetBuffer.view();
  const auto selected = selection.span();
  forEach(device, selection.empty() ? 0 : runCount, [=] OCTANT_HD(Index run) {
    std::uint64_t place = offsets[run];
    for (Index i = run * Run; place < offsets[run + 1]; ++i) {
      for (const std::uint64_t end = place + copiesOf(i); place < end; ++place) {
        selected[place] = i;
      }
    }
  });
  return selection;
}

} // namespace octant
