#pragma once

#include "points/metric.h"
#include "points/neighbors.h"

namespace octant {

/// What NeighborResults says of one point, gathered neighbour by neighbour.
struct NeighborSummary {
  Index count = 0;
  double distanceSum = 0;
  Neighbor nearest = Neighbor::none();

  OCTANT_INLINE static bool needsDistances(const NeighborResults<Span>& results) {
    return !results.meanDistance.empty() || !results.nearestId.empty() ||
           !results.nearestDistance.empty();
  }

  /// `radius` is that of the ball searched.
  OCTANT_INLINE void write(const NeighborResults<Span>& results, Index id, double radius) const {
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
};

} // namespace octant
