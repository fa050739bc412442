#pragma once

#include "points/neighbors.h"
#include "points/search/setup.h"

namespace octant {

/// Writes the results of the points that are in the tree, and of no others.
void findNearest(const SearchSetup& setup, int count, const NeighborResults<Span>& results,
                 const Progress& progress);

} // namespace octant
