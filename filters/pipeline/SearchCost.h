#pragma once

#include "input/Blocks.h"
#include "points/search/search.h"

namespace vtkOctant {

/// About how many others lie within a point's entry of `radiusArray`, or within `radius` if no
/// array is chosen. It looks only at a small sample, so it costs next to nothing beside a search.
double EstimateNeighborCount(const Blocks& input, const std::string& radiusArray, double radius);

/// A search that finds so many points within a radius, in the unit of Workload::Queries.
inline double RadiusSearchCost(double neighborCount) { return 0.5 + neighborCount / 128; }

/// A search for so many nearest points, in the same unit. Ranking them makes it dearer, above
/// all past the count at which points no longer share their walks.
inline double NearestSearchCost(int count) {
  return count <= octant::NeighborSearch::maxCountInPackets ? 0.4 + 0.04 * count : 6 + 0.1 * count;
}

/// The Workload::Queries of so many points.
inline std::size_t QueriesOf(std::size_t pointCount, double costEach) {
  return static_cast<std::size_t>(static_cast<double>(pointCount) * costEach);
}

/// Of a filter in which a radius above 0 replaces the count.
inline double SearchCost(const Blocks& points, int count, double radius) {
  return radius > 0 ? RadiusSearchCost(EstimateNeighborCount(points, "", radius))
                    : NearestSearchCost(count);
}

} // namespace vtkOctant
