// What both searches for the nearest triangle share.
#pragma once

#include "mesh/triangle_tree.h"

namespace octant {

/// The best triangle that a query has measured in double.
struct alignas(16) NearestTriangle {
  double squaredDistance;
  Index id;
  /// In the tree's order.
  Index place;

  OCTANT_INLINE static NearestTriangle none() { return {infinity, noIndex, noIndex}; }

  OCTANT_INLINE static NearestTriangle better(NearestTriangle a, NearestTriangle b) {
    const bool aWins = a.squaredDistance < b.squaredDistance ||
                       (a.squaredDistance == b.squaredDistance && a.id < b.id);
    return {aWins ? a.squaredDistance : b.squaredDistance, aWins ? a.id : b.id,
            aWins ? a.place : b.place};
  }

  OCTANT_INLINE void consider(const TriangleTreeView& tree, Vec3d point, Index candidate) {
    const TreeTriangle triangle = tree.triangles[candidate];
    const ClosestPoint closest = closestPoint(point, cornersOf(tree.vertices, triangle.corners));
    if (triangle.hasArea()) {
      *this = better(*this, {closest.squaredDistance, triangle.id(), candidate});
    }
  }
};

} // namespace octant
