// What the searches for the nearest triangle share.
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

/// A leaf near the point, found by always taking the child that looks nearest.
OCTANT_INLINE Index guessNearestLeaf(const BoxTreeView& tree, Vec3d position) {
  const SplitPoint point = split(tree.space.map(position));
  Index node = 0;
  for (Anchor anchor = tree.nodes[0].anchor; !anchor.link.isLeaf();
       anchor = tree.nodes[node].anchor) {
    const Vec3f offset = anchor.offsetTo(point);
    float best = floatInfinity;
    node = anchor.link.first;
    for (Index child = anchor.link.first; child < anchor.link.end(); ++child) {
      const OrientedBox box = tree.nodes[child].box;
      const Vec3f local = box.coordinates(offset);
      // Boxes that are about as near are told apart by their centres.
      const float score = rough::mulAdd(rough::squaredLength(local), 0.002F,
                                        rough::squaredGap(local, box.halfWidth));
      node = score < best ? child : node;
      best = rough::min(score, best);
    }
  }
  return node;
}

} // namespace octant
