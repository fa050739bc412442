#pragma once

#include "execution/portable.h"
#include "input/Blocks.h"

namespace vtkOctant {

/// About how many others lie within a point's entry of `radiusArray`, or within `radius` if no
/// array is chosen. It looks only at a small sample, so it costs next to nothing beside a search.
double EstimateNeighborCount(const Blocks& input, const std::string& radiusArray, double radius);

/// A search that finds so many points within a radius, in the unit of Workload::Queries.
inline std::size_t RadiusSearchCost(double neighborCount) {
  constexpr double neighborsPerQuery = 128;
  return 1 + static_cast<std::size_t>(neighborCount / neighborsPerQuery);
}

/// A search for so many nearest points, in the same unit. Ranking them makes it dearer.
inline std::size_t NearestSearchCost(int count) {
  constexpr std::size_t neighborsPerQuery = 16;
  return octant::divideUp(count, neighborsPerQuery);
}

/// Of a filter in which a radius above 0 replaces the count.
inline std::size_t SearchCost(const Blocks& points, int count, double radius) {
  return radius > 0 ? RadiusSearchCost(EstimateNeighborCount(points, "", radius))
                    : NearestSearchCost(count);
}

} // namespace vtkOctant
