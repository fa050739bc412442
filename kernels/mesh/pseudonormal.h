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

/// A facet's unit normal times `angle`. Inner walls and fins count only where nothing else does.
OCTANT_INLINE Vec3d weightedNormal(const SolidsView& solids, Index place, double angle) {
  const Facet facet = solids.surface.facets[place];
  const Shell shell = solids.shells[facet.shell()];
  const Vec3d normal = solids.frontOf(facet);
  const double weight = facet.idle() && !shell.inSheet ? 0x1p-20 * angle : angle;
  return squaredLength(normal) > 0 ? normalized(normal) * weight : normal;
}

struct Pseudonormal {
  /// Not of unit length, and zero if there is no triangle.
  Vec3d normal;
  /// To the farthest of the triangles.
  double distance;
};

/// Of the triangles within `tolerance` of the point for which `counts(place)` holds.
template <class Counts>
OCTANT_INLINE Pseudonormal pseudonormalAt(const TriangleTreeView& tree, const SolidsView& solids,
                                          Vec3d point, double tolerance, Counts counts) {
  Vec3d normal{0, 0, 0};
  double farthest = 0;
  BoxWalk(tree.boxes, point, tolerance)
      .run([](const BoxSighting& box) { return box.holdsPoint(); },
           [&](Index place) {
             if (!tree.triangles[place].hasArea() || !counts(place)) {
               return;
             }
             const Corners corners = cornersOf(tree.vertices, tree.triangles[place].corners);
             const double squaredDistance = closestPoint(point, corners).squaredDistance;
             if (squaredDistance <= squared(tolerance)) {
               normal =
                   normal + weightedNormal(solids, place, angleAround(point, corners, tolerance));
               farthest = greater(farthest, squaredDistance);
             }
           });
  return {normal, std::sqrt(farthest)};
}

/// `nearest` is the place in the tree of the point's nearest triangle.
OCTANT_INLINE bool isBehind(const TriangleTreeView& tree, const SolidsView& solids, Vec3d point,
                            Index nearest) {
  const Corners corners = cornersOf(tree.vertices, tree.triangles[nearest].corners);
  const Vec3d foot = closestPoint(point, corners).position;
  const Shell shell = solids.shellAt(nearest);
  const double tolerance =
      2. * shell.sewingGap +
      8 * doubleRoundoff * (largestMagnitude(foot) + 4 * largestMagnitude(corners.box().size()));
  const auto isInBody = [&](Index place) { return solids.shellAt(place).body == shell.body; };
  const Vec3d normal = angleAround(foot, corners, tolerance) == 2 * pi
                           ? weightedNormal(solids, nearest, 1)
                           : pseudonormalAt(tree, solids, foot, tolerance, isInBody).normal;
  // A point level with a sheet, beyond its rim, is in front however the rounding falls.
  const Vec3d offset = point - foot;
  return dot(offset, normal) < -0x1p-32 * length(offset) * length(normal);
}

} // namespace octant
