// The side of a surface that a point is on, by the angle-weighted normal at its closest point
// (Baerentzen and Aanaes, 2005). The triangles around that point are found in space, not through
// shared vertices, so cracks and T-junctions make no difference.
#pragma once

#include "mesh/box_walk.h"
#include "mesh/solids.h"

namespace octant {

/// The angle that a triangle fills around a point that lies within `tolerance` of it.
OCTANT_INLINE double angleAround(Vec3d point, Corners triangle, double tolerance) {
  double angle = 2 * pi;
  OCTANT_UNROLL_BY(1)
  for (int corner = 0; corner < 3; ++corner) {
    if (length(point - triangle.a) <= tolerance) {
      return std::atan2(length(triangle.normal()),
                        dot(triangle.b - triangle.a, triangle.c - triangle.a));
    }
    if (viewSegment(point, triangle.a, triangle.b).closest.squaredDistance <= squared(tolerance)) {
      angle = pi;
    }
    triangle = {triangle.b, triangle.c, triangle.a};
  }
  return angle;
}

/// `nearest` is the place in the tree of the point's nearest triangle.
OCTANT_INLINE bool isBehind(const TriangleTreeView& tree, const SolidsView& solids, Vec3d point,
                            Index nearest) {
  const Corners corners = cornersOf(tree.vertices, tree.triangles[nearest].corners);
  const Vec3d foot = closestPoint(point, corners).position;
  const auto shellOf = [&](Index place) { return solids.shells[solids.facets[place].shell()]; };
  const double tolerance =
      2. * shellOf(nearest).sewingGap +
      8 * doubleRoundoff * (largestMagnitude(foot) + 4 * largestMagnitude(corners.box().size()));
  const Index body = shellOf(nearest).body;

  Vec3d normal{0, 0, 0};
  const auto addNormal = [&](Index place, double angle) {
    const Facet facet = solids.facets[place];
    const Shell shell = shellOf(place);
    const Vec3d own = cornersOf(tree.vertices, facet.corners).normal();
    // Inner walls and fins count only where nothing else does.
    const double weight = facet.idle() && !shell.inSheet ? 0x1p-20 * angle : angle;
    if (squaredLength(own) > 0) {
      normal = normal + normalized(own) * (weight * shell.facing);
    }
  };
  if (angleAround(foot, corners, tolerance) == 2 * pi) {
    addNormal(nearest, 1);
  } else {
    BoxWalk(tree.boxes, foot, tolerance)
        .run([](const BoxSighting& box) { return box.holdsPoint(); },
             [&](Index place) {
               const Corners other = cornersOf(tree.vertices, tree.triangles[place].corners);
               if (shellOf(place).body == body && tree.triangles[place].hasArea() &&
                   closestPoint(foot, other).squaredDistance <= squared(tolerance)) {
                 addNormal(place, angleAround(foot, other, tolerance));
               }
             });
  }
  // A point level with a sheet, beyond its rim, is in front however the rounding falls.
  const Vec3d offset = point - foot;
  return dot(offset, normal) < -0x1p-32 * length(offset) * length(normal);
}

} // namespace octant
