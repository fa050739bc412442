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

#include "points/search/search.h"

namespace octant {

/// By point id: about 1 for an ordinary point, and NaN for one that is not in the tree. The same on
/// every backend and run.
Buffer<double> scoreOutliers(const PointTree& tree, int count, const Progress& progress = {});

} // namespace octant
