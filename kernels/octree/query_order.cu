#include "octree/query_order.h"

#include "octree/curve_order.h"

namespace octant {
namespace {

struct PositionOfPoint {
  PointSpan points;

  OCTANT_INLINE Vec3d operator()(Index id) const { return points[id]; }
};

} // namespace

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
