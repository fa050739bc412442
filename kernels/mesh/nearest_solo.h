// The nearest triangle for one point, by a whole lane group and all in double: for the points
// that float cannot settle, because they are very far away or very many triangles tie.
#pragma once

#include "mesh/nearest_triangle.h"
#include "octree/wide_walk.h"

namespace octant {

/// A lower bound on the distance from a point in the tree's space to anything in a node.
OCTANT_INLINE double distanceBound(const BoxNode& node, Vec3d point) {
  const Vec3d offset = point - node.anchor.exactCenter();
  const Vec3d local = magnitudes(Vec3d{dot(convert<double>(node.box.u.axis), offset),
                                       dot(convert<double>(node.box.v.axis), offset),
                                       dot(convert<double>(node.box.w.axis), offset)});
  const Vec3d half = convert<double>(node.box.halfWidth);
  // The axes are orthonormal only to float precision, which costs the first bound a share of the
  // distance. The second, how far the box reaches toward the point, loses only a share of the box.
  const double toBox = length(greaterEach(local - half, {0, 0, 0})) * (1 - 4 * floatRoundoff);
  const double toCenter = length(offset);
  const double toFront = toCenter - dot(half, local) / toCenter * (1 + 8 * floatRoundoff) -
                         8 * floatRoundoff * node.box.radius;
  return greater(toBox, toFront) - 32 * doubleRoundoff * (toCenter + largestMagnitude(point));
}

/// `reach` is an upper bound on the distances of interest, in the tree's space.
OCTANT_INLINE NearestTriangle findNearestAlone(const TriangleTreeView& tree, Vec3d point,
                                               double reach, WideWalk::Stack& stack) {
  const TreeSpace& space = tree.boxes.space;
  const Vec3d mapped = space.map(point);
  // From so far that the whole mesh is below the accuracy promised, all triangles may tie, and
  // measuring them all would gain nothing.
  const bool meshIsASpeck = tree.boxes.nodes[0].box.radius < 0x1p-44 * largestMagnitude(mapped);
  const double rootBound = distanceBound(tree.boxes.nodes[0], mapped);

  NearestTriangle best = NearestTriangle::none();
  WideWalk walk(stack);
  while (!walk.isDone() && !(meshIsASpeck && best.place != noIndex)) {
    const PerLane<Link> leaves = walk.step<true>([&](Index index) {
      const BoxNode& node = tree.boxes.nodes[index];
      const double bound = greater(distanceBound(node, mapped), 0.);
      return bound <= reach ? Verdict{node.anchor.link, Verdict::priorityOf(bound - rootBound)} : Verdict::skip();
    });
    if (!lanes::any([&](int lane) { return leaves[lane].isLeaf(); })) {
      continue;
    }
    best = lanes::reduce(
        [&](int lane) {
          NearestTriangle nearest = best;
          for (Index place = leaves[lane].first; place < leaves[lane].end(); ++place) {
            if (!tree.sketches[place].isNone()) {
              nearest.consider(tree, point, place);
            }
          }
          return nearest;
        },
        [](const NearestTriangle& a, const NearestTriangle& b) {
          return NearestTriangle::better(a, b);
        });
    reach = lesser(reach, std::sqrt(best.squaredDistance) * space.scale);
  }
  return best;
}

} // namespace octant
