// How much sparser each point lies than the data leads one to expect.
//
// A point's spacing is its mean distance to its `count` nearest, but at least 2/3 of that to the
// last of them, which exposes small clumps. Its score is that over the spacing of the last
// neighbour, so density may vary freely from place to place. Scattered noise would vouch for
// itself that way, so the neighbour is believed only up to a ceiling, which the whole cloud sets.
//
// Coincident points count once and share their score, which is 0 if they are more than `count`.
// `count` is cut to half of the points, so that the many still judge the few.
#pragma once

#include "points/outliers/norms.h"
#include "points/search/search.h"

namespace octant {

/// For a tree that holds part of a cloud, with the neighbours of that part and theirs.
struct WholeCloud {
  /// The norms come from an EvenSample of so many of the distinct points, along their curve.
  static constexpr std::size_t sampleSize = 16384;

  std::size_t count, distinctCount;
  /// Those of the sample that are in this part.
  std::vector<Index> sampledIds;
  /// From this part's samples to those of all parts.
  std::function<std::vector<SpacingSample>(std::vector<SpacingSample>)> join;
};

/// By point id: about 1 for an ordinary point, and NaN for one that is not in the tree. The same on
/// every backend and run.
Buffer<double> scoreOutliers(const PointTree& tree, int count, const Progress& progress = {},
                             const WholeCloud* whole = nullptr);

} // namespace octant
