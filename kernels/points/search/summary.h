#pragma once

#include "points/metric.h"

namespace octant {

/// Of one point's neighbours.
struct NeighborSummary {
  Index count = 0;
  double distanceSum = 0;
  Neighbor nearest = Neighbor::none();
};

} // namespace octant
