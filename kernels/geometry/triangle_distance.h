// The distance between two triangles that have an area.
#pragma once

#include "geometry/triangle.h"

namespace octant {
namespace detail {

OCTANT_INLINE double clampedToUnit(double value) { return value > 0 ? lesser(value, 1.) : 0; }

/// An edge, with what is needed to project onto it.
struct Stride {
  Vec3d from, step;
  double perSquaredLength;

  OCTANT_INLINE Stride(Vec3d start, Vec3d end)
      : from(start), step(end - start), perSquaredLength(1 / squaredLength(step)) {}

  OCTANT_INLINE Vec3d nearestTo(Vec3d point) const {
    return from + step * clampedToUnit(dot(point - from, step) * perSquaredLength);
  }
};

/// Where nearly parallel edges come closest is uncertain, but then the distance hardly varies.
OCTANT_INLINE double squaredDistanceBetween(const Stride& first, const Stride& second) {
  const Vec3d normal = cross(first.step, second.step);
  const double along =
      dot(cross(second.from - first.from, second.step), normal) / squaredLength(normal);
  const Vec3d onSecond = second.nearestTo(first.from + first.step * clampedToUnit(along));
  return squaredLength(first.nearestTo(onSecond) - onSecond);
}

/// The least squared height of the corners of `other` that are over the face, or 0 if one of its
/// edges pierces the face.
OCTANT_INLINE double squaredHeightOver(const Corners& face, Corners other) {
  const Vec3d normal = unitIfAlongAnAxis(face.normal());
  const double perSquaredNormal = 1 / squaredLength(normal);
  const Vec3d inwardA = cross(normal, face.c - face.b);
  const Vec3d inwardB = cross(normal, face.a - face.c);
  const Vec3d inwardC = cross(normal, face.b - face.a);
  // Beyond a needle's tip rounding can pass all three side tests, but not the one along it.
  const Vec3d middle = face.box().center();
  const double squaredRadius = squaredLength(face.box().size()) / 4;
  const auto isOver = [&](Vec3d at, double height) {
    return dot(at - face.b, inwardA) >= 0 && dot(at - face.c, inwardB) >= 0 &&
           dot(at - face.a, inwardC) >= 0 &&
           squaredLength(at - normal * (height * perSquaredNormal) - middle) <= squaredRadius;
  };
  double least = infinity;
  OCTANT_UNROLL_BY(1)
  for (int corner = 0; corner < 3; ++corner) {
    const double height = dot(other.a - face.a, normal);
    const double next = dot(other.b - face.a, normal);
    if (isOver(other.a, height)) {
      least = lesser(least, height * perSquaredNormal * height);
    }
    if ((height < 0) != (next < 0) &&
        isOver(other.a + (other.b - other.a) * (height / (height - next)), 0)) {
      least = 0;
    }
    other = other.rotated();
  }
  return least;
}

} // namespace detail

/// Bounds the error of a distance, per unit of the size of the box around both triangles.
constexpr double triangleDistanceRoundoff = 64 * doubleRoundoff;

/// The same to the last bit whichever comes first.
OCTANT_INLINE double distanceBetween(Corners first, Corners second) {
  if (!(first.a == second.a)   ? precedes(second.a, first.a)
      : !(first.b == second.b) ? precedes(second.b, first.b)
                               : precedes(second.c, first.c)) {
    exchange(first, second);
  }
  second = second.relativeTo(first.a);
  first = first.relativeTo(first.a);

  double least = infinity;
  OCTANT_UNROLL_BY(1)
  for (int face = 0; face < 2; ++face) {
    least = lesser(least, detail::squaredHeightOver(first, second));
    exchange(first, second);
  }
  const detail::Stride ab(second.a, second.b);
  const detail::Stride bc(second.b, second.c);
  const detail::Stride ca(second.c, second.a);
  OCTANT_UNROLL_BY(1)
  for (int edge = 0; edge < 3 && least > 0; ++edge) {
    const detail::Stride own(first.a, first.b);
    least = lesser(least, detail::squaredDistanceBetween(own, ab));
    least = lesser(least, detail::squaredDistanceBetween(own, bc));
    least = lesser(least, detail::squaredDistanceBetween(own, ca));
    first = first.rotated();
  }
  return std::sqrt(least);
}

/// A quick test, along the line between their centroids. True only if distanceBetween() would
/// exceed `limit`.
OCTANT_INLINE bool areFartherApartThan(Corners first, Corners second, double limit) {
  second = second.relativeTo(first.a);
  first = first.relativeTo(first.a);
  const Vec3d way = second.a + second.b + second.c - first.b - first.c;
  const double gap = lesser(dot(way, second.a), lesser(dot(way, second.b), dot(way, second.c))) -
                     greater(0., greater(dot(way, first.b), dot(way, first.c)));
  const double size = sumOfMagnitudes(first.b) + sumOfMagnitudes(first.c) +
                      sumOfMagnitudes(second.a) + sumOfMagnitudes(second.b) +
                      sumOfMagnitudes(second.c);
  return gap > 0 &&
         squared(gap) > squared(limit + 2 * triangleDistanceRoundoff * size) * squaredLength(way);
}

} // namespace octant
