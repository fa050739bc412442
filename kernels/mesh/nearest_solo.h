// The nearest triangle for one point, by a whole lane group and all in double: for the points
// that float cannot settle, because they are very far away or very many triangles tie.
#pragma once

#include "mesh/nearest_triangle.h"
#include "octree/leaf_feed.h"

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
                                               double reach, LeafFeed::Scratch& scratch) {
  const TreeSpace& space = tree.boxes.space;
  const Vec3d mapped = space.map(point);
  // From so far that the whole mesh is below the accuracy promised, all triangles may tie, and
  // measuring them all would gain nothing.
  const bool meshIsASpeck = tree.boxes.nodes[0].box.radius < 0x1p-44 * largestMagnitude(mapped);
  const double rootBound = distanceBound(tree.boxes.nodes[0], mapped);

  NearestTriangle best = NearestTriangle::none();
  const auto testNode = [&](Index index) {
    const BoxNode node = tree.boxes.nodes[index];
    const double bound = distanceBound(node, mapped);
    return bound <= reach ? Verdict{node.anchor.link, Verdict::priorityOf(bound - rootBound)}
                          : Verdict::skip();
  };
  LeafFeed feed(scratch);
  while (!feed.isDone() && !(meshIsASpeck && best.place != noIndex)) {
    const PerLane<Index> places = feed.next<true>(oneByOne(testNode));
    best = lanes::reduce(
        [&](int lane) {
          NearestTriangle nearest = best;
          if (places[lane] != noIndex) {
            nearest.consider(tree, point, places[lane]);
          }
          return nearest;
        },
        [](NearestTriangle a, NearestTriangle b) { return NearestTriangle::better(a, b); });
    reach = lesser(reach, std::sqrt(best.squaredDistance) * space.scale);
  }
  return best;
}

} // namespace octant
