// The arithmetic on one triangle that decides answers. It is in double, and rounds alike on both
// backends.
#pragma once

#include "geometry/box.h"

namespace octant {

/// a * b - c * d within 2 roundoffs of the result, so its sign is exact (Kahan's algorithm).
OCTANT_INLINE double productDifference(double a, double b, double c, double d) {
  const double rounded = c * d;
  return std::fma(a, b, -rounded) + std::fma(-c, d, rounded);
}

/// Accurate even for vectors that are nearly parallel, as a sliver's edges are.
OCTANT_INLINE Vec3d accurateCross(Vec3d a, Vec3d b) {
  return {productDifference(a.y, b.z, a.z, b.y), productDifference(a.z, b.x, a.x, b.z),
          productDifference(a.x, b.y, a.y, b.x)};
}

/// Lines up with nothing that a model is likely to have.
OCTANT_INLINE Vec3d oddDirection() { return {0.5377, 0.3188, 0.7809}; }

struct Corners {
  Vec3d a, b, c;

  /// Twice as long as the area, toward the side from which the corners run counterclockwise.
  OCTANT_INLINE Vec3d normal() const { return accurateCross(b - a, c - a); }
  OCTANT_INLINE double area() const { return 0.5 * length(normal()); }
  OCTANT_INLINE Box box() const { return Box::at(a).with(b).with(c); }
  OCTANT_INLINE Vec3d centroid() const { return a + ((b - a) + (c - a)) * (1. / 3); }
  OCTANT_INLINE Corners rotated() const { return {b, c, a}; }
  OCTANT_INLINE Corners withLongestEdgeFirst() const {
    const double ab = squaredLength(b - a);
    const double bc = squaredLength(c - b);
    const double ca = squaredLength(a - c);
    return bc > ab && bc >= ca ? rotated() : ca > ab ? rotated().rotated() : *this;
  }
  OCTANT_INLINE Corners relativeTo(Vec3d origin) const {
    return {a - origin, b - origin, c - origin};
  }
  /// Six times the signed volume of the tetrahedron with the origin.
  OCTANT_INLINE double determinant() const { return dot(a, normal()); }

  /// False if the corners are collinear to within the rounding of their coordinates.
  OCTANT_INLINE bool hasArea(double roundoff = doubleRoundoff) const {
    const Box bounds = box();
    const Vec3d blur =
        greaterEach(magnitudes(bounds.low), magnitudes(bounds.high)) * (3 * roundoff);
    const Vec3d size = bounds.size();
    const Vec3d area = magnitudes(normal());
    return area.x > blur.y * size.z + blur.z * size.y ||
           area.y > blur.z * size.x + blur.x * size.z || area.z > blur.x * size.y + blur.y * size.x;
  }
};

template <class Vertices>
OCTANT_INLINE Corners cornersOf(const Vertices& vertices, Vec3<Index> triangle) {
  return {vertices[triangle.x], vertices[triangle.y], vertices[triangle.z]};
}

struct ClosestPoint {
  double squaredDistance;
  Vec3d position;
};

/// A segment as seen from a point.
struct SegmentView {
  ClosestPoint closest;
  /// The closest point is between the ends.
  bool isAbreast;
  /// (b - a) x (point - a)
  Vec3d moment;
};

OCTANT_INLINE SegmentView viewSegment(Vec3d point, Vec3d a, Vec3d b) {
  const Vec3d edge = b - a;
  const double pastA = dot(point - a, edge);
  const double pastB = dot(point - b, edge);
  // Measuring from the nearer end keeps a long edge from costing precision.
  const bool fromA = pastA < -pastB;
  const Vec3d end{fromA ? a.x : b.x, fromA ? a.y : b.y, fromA ? a.z : b.z};
  const Vec3d moment = cross(edge, point - end);
  const bool isAbreast = (pastA > 0) & (pastB < 0);
  const double squaredEdge = squaredLength(edge);
  const double squaredDistance =
      isAbreast ? squaredLength(moment) / squaredEdge : squaredLength(point - end);
  const double along = isAbreast ? (fromA ? pastA : pastB) / squaredEdge : 0;
  return {{squaredDistance, end + edge * along}, isAbreast, moment};
}

/// Heights over a face that is square to an axis are then exact, so overlapping faces tie.
OCTANT_INLINE Vec3d unitIfAlongAnAxis(Vec3d a) {
  return {a.y == 0 && a.z == 0 ? std::copysign(1., a.x) : a.x,
          a.z == 0 && a.x == 0 ? std::copysign(1., a.y) : a.y,
          a.x == 0 && a.y == 0 ? std::copysign(1., a.z) : a.z};
}

/// The corners must be in the order of precedes(), and have an area. The result then depends only
/// on the nearest corner, edge or face, so triangles that share it tie exactly.
OCTANT_INLINE ClosestPoint closestPoint(Vec3d point, const Corners& triangle) {
  const Vec3d normal = unitIfAlongAnAxis(triangle.normal());
  const double height = dot(point - triangle.a, normal);
  ClosestPoint nearest{infinity, {}};
  int sidesWithin = 0;
  int sidesAbreast = 0;
  const auto consider = [&](Vec3d from, Vec3d to, double direction) {
    const SegmentView edge = viewSegment(point, from, to);
    sidesWithin += dot(edge.moment, normal) * direction > 0 ? 1 : 0;
    sidesAbreast += edge.isAbreast ? 1 : 0;
    if (edge.closest.squaredDistance < nearest.squaredDistance) {
      nearest = edge.closest;
    }
  };
  consider(triangle.a, triangle.b, 1);
  consider(triangle.a, triangle.c, -1);
  consider(triangle.b, triangle.c, 1);
  // Beyond a needle's tip rounding can pass all three side tests, but no side is abreast there.
  if (sidesWithin < 3 || sidesAbreast == 0) {
    return nearest;
  }
  const double steps = height / squaredLength(normal);
  return {height * steps, point - normal * steps};
}

/// Which side of a triangle the origin is on: 1 behind it or in its plane, else -1.
/// Crossings and solid angles both use it, so their jumps cancel exactly.
OCTANT_INLINE int sideOfOrigin(const Corners& triangle) {
  return dot(triangle.a, accurateCross(triangle.b, triangle.c)) >= 0 ? 1 : -1;
}

/// A triangle as seen from the origin.
struct SolidAngle {
  /// The angle over 4 pi, signed as sideOfOrigin.
  double windingShare;
  /// The origin is so near an edge that rounding has spoilt the share.
  bool isNearEdge;

  /// By the formula of Van Oosterom and Strackee.
  OCTANT_INLINE static SolidAngle of(const Corners& triangle) {
    const double a = length(triangle.a);
    const double b = length(triangle.b);
    const double c = length(triangle.c);
    const double cosine = a * b * c + dot(triangle.a, triangle.b) * c +
                          dot(triangle.b, triangle.c) * a + dot(triangle.c, triangle.a) * b;
    const double sine = std::fabs(dot(triangle.a, accurateCross(triangle.b, triangle.c)));
    return {sideOfOrigin(triangle) * std::atan2(sine, cosine) / (2 * pi),
            sine + std::fabs(cosine) <= 0x1p-26 * a * b * c};
  }
};

} // namespace octant
