// Whether two facets of one body meet where they should not.
#pragma once

#include "geometry/triangle_crossing.h"
#include "geometry/triangle_distance.h"

namespace octant::mesh_check {

OCTANT_INLINE double blurOf(const Box& bounds, double roundoff) {
  return roundoff * greater(largestMagnitude(bounds.low), largestMagnitude(bounds.high));
}

/// How far rounding can lift a triangle from another in its plane.
OCTANT_INLINE double flatnessOf(const Corners& corners, double roundoff) {
  return 8 * blurOf(corners.box(), roundoff);
}

OCTANT_INLINE double inradiusOf(const Corners& corners) {
  return length(corners.normal()) / (length(corners.c - corners.b) + length(corners.a - corners.c) +
                                     length(corners.b - corners.a));
}

/// With each edge moved inward by `margin`. It has no area if nothing is left.
OCTANT_INLINE Corners inset(const Corners& corners, double margin) {
  const double a = length(corners.c - corners.b);
  const double b = length(corners.a - corners.c);
  const double c = length(corners.b - corners.a);
  const Vec3d incenter =
      corners.a + ((corners.b - corners.a) * b + (corners.c - corners.a) * c) * (1 / (a + b + c));
  const double kept = greater(1 - margin / inradiusOf(corners), 0.);
  const Corners spokes = corners.relativeTo(incenter);
  return {incenter + spokes.a * kept, incenter + spokes.b * kept, incenter + spokes.c * kept};
}

/// Triangles in one plane are compared without so small a share of their inradius.
constexpr double perFlatInset = 16;

/// Whether they would overlap in one plane but for rounding, as those of a fold do once it has been
/// turned. Well within its faces, a sharp edge is thicker than that.
OCTANT_INLINE bool lieOnEachOther(Corners first, Corners second, double leastMargin,
                                  double roundoff) {
  if (std::fabs(dot(normalized(first.normal()), normalized(second.normal()))) < 0.99) {
    return false;
  }
  const double flatness = lesser(flatnessOf(first, roundoff), flatnessOf(second, roundoff));
  const double margin =
      greater(lesser(inradiusOf(first), inradiusOf(second)) / perFlatInset, leastMargin);
  first = inset(first, margin);
  second = inset(second, margin);
  // Facets that are hardly wider than the rounding cannot tell a fold from an edge of 2 degrees.
  return margin > 32 * flatness && first.hasArea() && second.hasArea() &&
         distanceBetween(first, second) <= flatness;
}

/// Across a seam triangles touch, or overlap by as much as the seam is out of line: its `gap`.
OCTANT_RARE bool overlap(Corners first, Corners second, bool isOnSeam, double gap,
                         double roundoff) {
  // At a sharp edge the overlap is many times the gap.
  const double margin =
      isOnSeam ? 32 * (gap + blurOf(first.box().with(second.box()), roundoff)) : 0;
  const auto intersectBeyondSeam = [&] {
    const Corners one = inset(first, margin);
    const Corners other = inset(second, margin);
    return one.hasArea() && other.hasArea() && intersect(one, other);
  };
  return (intersect(first, second) && (!isOnSeam || intersectBeyondSeam())) ||
         lieOnEachOther(first, second, margin, roundoff);
}

} // namespace octant::mesh_check
