#pragma once

#include "points/neighbors.h"
#include "points/search/setup.h"

namespace octant {

/// Writes the count and the density of the points that are in the tree. A count may fall short
/// once it has reached `enough` with the point itself.
void countWithinRadius(const SearchSetup& setup, Index enough, const NeighborResults<Span>& results,
                       const Progress& progress);

} // namespace octant
