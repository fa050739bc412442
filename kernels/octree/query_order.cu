#include "octree/query_order.h"

#include "octree/curve_order.h"

namespace octant {

Buffer<Index> sortAlongCurve(Device& device, PointSpan points) {
  const auto positionOf = [=] OCTANT_HD(Index id) { return points[id]; };
  CurveOrder curve(device, points.size(), positionOf);
  // The order within a few packets matters little.
  curve.refineFully(4 * lanes::width);
  return std::move(curve.order);
}

} // namespace octant
