#pragma once

#include "points/neighbors.h"
#include "points/search/summary.h"

namespace octant {

OCTANT_INLINE bool needsDistances(const NeighborResults<Span>& results) {
  return !results.meanDistance.empty() || !results.nearestId.empty() ||
         !results.nearestDistance.empty();
}

/// `radius` is that of the ball searched.
OCTANT_INLINE void write(const NeighborResults<Span>& results, Index id,
                         const NeighborSummary& summary, double radius) {
  const auto [count, distanceSum, nearest] = summary;
  if (!results.count.empty()) {
    results.count[id] = static_cast<std::int32_t>(count);
  }
  if (!results.meanDistance.empty()) {
    results.meanDistance[id] = count > 0 ? distanceSum / count : notANumber;
  }
  if (!results.nearestId.empty()) {
    results.nearestId[id] = static_cast<std::int32_t>(nearest.id);
  }
  if (!results.nearestDistance.empty()) {
    results.nearestDistance[id] = count > 0 ? std::sqrt(nearest.squaredDistance) : notANumber;
  }
  if (!results.density.empty()) {
    results.density[id] = count / (4 * pi / 3 * radius * radius * radius);
  }
}

} // namespace octant
