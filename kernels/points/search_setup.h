// What findNeighbors and neighborGraph both make of a search. Include it from .cu files only.
#pragma once

#include "execution/reduce.h"
#include "points/metric.h"
#include "points/neighbors.h"

namespace octant {

/// Throws Error if the search is impossible.
void checkSearch(const PointTree& tree, const NeighborSearch& search);

inline Radii radiiOf(const PointTree& tree, const NeighborSearch& search) {
  return {search.radius, search.radii, greater(tree.roundoff(), search.pointRoundoff), search.radiusRoundoff};
}

/// By id, the point's place in the tree, or noIndex.
Buffer<Index> placesById(const PointTree& tree);

} // namespace octant
