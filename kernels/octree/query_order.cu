#include "octree/query_order.h"

#include "octree/curve_order.h"

namespace octant {

Buffer<Index> sortAlongCurve(Device& device, PointSpan points) {
  CurveOrder curve(device, points.size(), PositionOfPoint{points});
  // The order within a few packets matters little.
  curve.refineFully(4 * lanes::width);
  return std::move(curve.order);
}

Buffer<Index> sortRoughlyAlongCurve(Device& device, PointSpan points) {
  return CurveOrder(device, points.size(), PositionOfPoint{points}).order;
}

} // namespace octant
