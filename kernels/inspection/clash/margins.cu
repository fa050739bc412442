#include "inspection/clash/margins.h"

#include "execution/reduce.h"

namespace octant::clash {
namespace {

Buffer<Extent> measureBodies(Device& device, const TargetView& target) {
  const auto shells = target.solids.shells;
  const auto boundsBuffer = reduceByGroup<
      BoxUnion>(device, target.size(), shells.size(), [=] OCTANT_HD(Index place) {
    return Term<Box>{target.solids.surface.facets[place].shell(), target.cornersAt(place).box()};
  });
  const auto bounds = boundsBuffer.view();
  const auto bodies = target.solids.bodies;
  const auto sizeBuffer = reduceByGroup<LargestMagnitude>(
      device, shells.size(), bodies.size(), [=] OCTANT_HD(Index shell) {
        return Term<double>{shells[shell].body, largestMagnitude(bounds[shell].box().size())};
      });
  const auto sizes = sizeBuffer.view();
  return tabulate<Extent>(device, bodies.size(), [=] OCTANT_HD(Index number) {
    const Body& body = bodies[number];
    const double reach =
        greater(largestMagnitude(body.bounds.low), largestMagnitude(body.bounds.high));
    return body.area > 0 ? Extent{reach, bitCast<double>(sizes[number])} : Extent{0, 0};
  });
}

} // namespace

Extents::Extents(const Target& target, double roundoff)
    : byBody_(measureBodies(target.device(), target.view())),
      precision_{roundoff, byBody_.view(), {0, 0}} {
  Extent& all = precision_.ofAll;
  for (const Extent& body : download(byBody_)) {
    all = {greater(all.reach, body.reach), greater(all.shellSize, body.shellSize)};
  }
}

} // namespace octant::clash
