#pragma once

#include "points/metric.h"
#include "points/neighbors.h"

namespace octant {

/// Writes the results of the points that are in the tree, and of no others.
void findNearest(const PointTree& tree, const Metric& metric, int count,
                 const NeighborResults<Span>& results, const Progress& progress);

} // namespace octant
