#include "points/probes.h"

#include "execution/reduce.h"
#include "octree/query_order.h"

namespace octant {

Buffer<TreePoint> sortProbes(Device& device, PointSpan points) {
  if (points.size() == 0) {
    return {device, 0};
  }
  const Buffer<Index> orderBuffer = sortAlongCurve(device, points);
  const auto order = orderBuffer.view();
  const Index usable =
      countIf(device, points.size(), [=] OCTANT_HD(Index id) { return isUsable(points[id]); });
  return tabulate<TreePoint>(device, usable, [=] OCTANT_HD(Index probe) {
    return TreePoint{points[order[probe]], order[probe], noIndex};
  });
}

} // namespace octant
