// Thinning a point set to a least spacing.
#pragma once

#include "execution/progress.h"
#include "points/point_tree.h"

namespace octant {

/// When a point has its turn to be kept. No two ids share one. A hash leaves only short chains of
/// points that wait for each other, however the points are sorted.
OCTANT_INLINE std::uint32_t turnOf(Index id) {
  std::uint32_t bits = id;
  for (int round = 0; round < 3; ++round) {
    bits = (bits ^ bits >> 16) * 0x9e3779b1U;
  }
  return bits;
}

/// In ascending order, the ids of the points that are kept if each, in its turn, is kept unless a
/// kept one is closer than `spacing`. Of points that coincide the lowest id stands for all.
/// Closer means by more than rounding: see NeighborSearch for `pointRoundoff`.
Buffer<Index> subsample(const PointTree& tree, double spacing,
                        double pointRoundoff = doubleRoundoff, const Progress& progress = {});

} // namespace octant
