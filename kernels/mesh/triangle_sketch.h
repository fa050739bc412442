#pragma once

#include "geometry/triangle.h"
#include "mesh/box_tree.h"

namespace octant {

/// A triangle in float, relative to its leaf's anchor and in axes of its own: u along its longest
/// edge, v toward the opposite corner, with the origin at the foot of that corner. The signs of u
/// and v then pick the one edge that can be nearest, so a distance takes no branch.
struct alignas(16) TriangleSketch {
  Plane u, v, normal;
  /// The base runs from u = -left to u = right, and the third corner is at v = height.
  float left, right, height;

  /// Stands for a triangle without area, which is never the nearest.
  OCTANT_INLINE static TriangleSketch none() { return {{}, {}, {{}, floatInfinity}, 1, 1, 0}; }

  /// The corners must have an area. `scale` and `anchor` are those of the tree's space.
  OCTANT_INLINE static TriangleSketch of(Corners corners, const TreeSpace& space, Vec3d anchor) {
    const Vec3d up = normalized(corners.normal());
    corners = corners.withLongestEdgeFirst();
    const Vec3d along = normalized(corners.b - corners.a);
    const Vec3d across = cross(up, along);
    const Vec3d a = space.map(corners.a) - anchor;
    const Vec3d b = space.map(corners.b) - anchor;
    const Vec3d c = space.map(corners.c) - anchor;
    const auto through = [](Vec3d axis, Vec3d point) {
      return Plane{convert<float>(axis), static_cast<float>(-dot(axis, point))};
    };
    const auto span = [](Vec3d axis, Vec3d from, Vec3d to) {
      return static_cast<float>(greater(dot(axis, to - from), 0.));
    };
    return {through(along, c), through(across, a), through(up, a),
            span(along, a, c), span(along, c, b),  span(across, a, c)};
  }

  /// The root of this is within distanceRoundoff of the distance plus the leaf's radius.
  OCTANT_INLINE float squaredDistance(Vec3f fromAnchor) const {
    using rough::mulAdd;
    const float x = u.at(fromAnchor);
    const float y = v.at(fromAnchor);
    const float z = normal.at(fromAnchor);
    // The edge from the base's nearer end, toward the apex or along the base, and the point as
    // seen from that end.
    const float edgeX = x < 0 ? left : right;
    const float edgeY = y > 0 ? height : 0;
    const float inward = edgeX - std::fabs(x);
    const float t = rough::saturate(mulAdd(inward, edgeX, y * edgeY) *
                                    rough::reciprocal(mulAdd(edgeX, edgeX, edgeY * edgeY)));
    const float gapX = mulAdd(-t, edgeX, inward);
    const float gapY = mulAdd(-t, edgeY, y);
    // From the edge, the face lies toward +x and -y.
    const bool overFace = (y > 0) & (gapX > gapY);
    const float aside = mulAdd(gapX, gapX, gapY * gapY);
    return mulAdd(z, z, overFace ? 0 : aside);
  }
};

} // namespace octant
