// Where a ray's line crosses a triangle.
//
// Every sign is exact: double decides where its error bound allows, and exact.h otherwise. A line
// through an edge or a vertex counts as moved by an infinitesimal along +x, then +y, then +z. So it
// crosses a closed surface as often inward as outward, and meets the same triangles either way.
#pragma once

#include "geometry/exact.h"
#include "geometry/triangle.h"

namespace octant {

/// The points origin + t * direction.
struct Ray {
  Vec3d origin;
  /// Its largest component is in [1, 2).
  Vec3d direction;

  /// Scales `heading` by a power of two, which leaves the line exactly where it is.
  OCTANT_INLINE static Ray along(Vec3d origin, Vec3d heading) {
    // No single factor reaches from the ends of double's range.
    for (int step = 0; step < 2; ++step) {
      const auto exponent = static_cast<int>(biasedExponent(largestMagnitude(heading)));
      heading = heading * inverseOfExponent(lesser(exponent, 2000));
    }
    return {origin, heading};
  }

  OCTANT_INLINE bool isValid() const {
    return isUsable(origin) && isUsable(direction) && largestMagnitude(direction) > 0;
  }

  OCTANT_INLINE Vec3d at(double t) const {
    return {std::fma(direction.x, t, origin.x), std::fma(direction.y, t, origin.y),
            std::fma(direction.z, t, origin.z)};
  }

  /// Crossings this near to `t` are at one place, for all that double coordinates can tell.
  OCTANT_INLINE double blurAt(double t) const {
    return 0x1p-42 * std::fabs(t) + 0x1p-50 * sumOfMagnitudes(origin);
  }
};

/// The values of t that count, both ends included.
struct Interval {
  double from, to;
};

/// The part of a ray that counts.
struct RayPart {
  Ray ray;
  Interval range;
};

/// Where a ray's line passes through a triangle.
struct Piercing {
  /// 1 from the back to the front, -1 the other way, and 0 if it passes by.
  int sign;
  /// NaN if it passes by, and else good to 2^-42 of the distance to the corners. Its sign is exact,
  /// and triangles in one plane that is square to an axis give the very same value.
  double t;

  OCTANT_INLINE bool isWithin(Interval range) const { return t >= range.from && t <= range.to; }
};

/// A ray and a triangle.
class Encounter {
public:
  /// Vertices at one position must have one id, for copies of a triangle to tie exactly.
  OCTANT_INLINE Encounter(const Ray& ray, const Vec3d* vertices, Vec3<Index> ids)
      : ray_(ray),
        vertices_(vertices),
        ids_{ids.x, lesser(ids.y, ids.z), greater(ids.y, ids.z)},
        handedness_(ids.y < ids.z ? 1 : -1) {
    const Corners corners = cornersOf(vertices, ids_);
    toFirst_ = corners.a - ray.origin;
    toSecond_ = corners.b - corners.a;
    toThird_ = corners.c - corners.a;
    normal_ = accurateCross(toSecond_, toThird_);
    size_ = sumOfMagnitudes(toSecond_) + sumOfMagnitudes(toThird_);
  }

  /// Without `signsExactly`, a triangle that passes through the origin to within rounding gives
  /// t = 0. That saves much time on rays that start on the surface.
  OCTANT_INLINE Piercing crossing(bool signsExactly = true) const {
    const Vec3d moment = cross(ray_.direction, toFirst_);
    const double ab = dot(toSecond_, moment);
    const double ca = -dot(toThird_, moment);
    const double facing = dot(ray_.direction, normal_);
    const double bc = facing - ab - ca;
    const double error = 2 * (determinantRoundoff + 2 * doubleRoundoff) * size_ * reach();
    const int left = (ab > error ? 1 : 0) | (bc > error ? 2 : 0) | (ca > error ? 4 : 0);
    const int right = (ab < -error ? 1 : 0) | (bc < -error ? 2 : 0) | (ca < -error ? 4 : 0);
    if (left != 0 && right != 0) {
      return {0, notANumber};
    }
    const int side = signOf(left - right);
    const double blur = 0x1p-48 * size_ * size_;
    const bool grazes = std::fabs(facing) <= 0x1p-8 * sumOfMagnitudes(normal_) + 0x1p8 * blur;
    const double height = std::fabs(dot(toFirst_, normal_));
    const double noise =
        (signsExactly ? blur : 0x1p-49 * sumOfMagnitudes(normal_)) * sumOfMagnitudes(toFirst_);
    const bool needsExactT = grazes || (signsExactly && height <= noise);
    const Vec3d normal = unitIfAlongAnAxis(normal_);
    const double t = height > noise ? dot(toFirst_, normal) / dot(ray_.direction, normal) : 0;
    Piercing found{side, needsExactT ? notANumber : t};
    if ((left | right) != 7 || needsExactT) {
      const Facts facts{ray_, {vertices_[ids_.x], vertices_[ids_.y], vertices_[ids_.z]}};
      found = settle(facts, left | right, found);
    }
    return {found.sign * handedness_, found.t};
  }

  /// Whether `point` may be on the triangle, if coordinates have this relative error and
  /// `gap` is allowed besides. It is never wrong about a point that is.
  OCTANT_INLINE bool mayHold(Vec3d point, double roundoff, double gap = 0) const {
    const Vec3d offset = toFirst_ + (ray_.origin - point);
    // A coordinate's rounding moves the point off the plane only as far as the normal runs its way.
    const Vec3d scale = magnitudes(point) + magnitudes(toSecond_) + magnitudes(toThird_);
    const double slack = gap + 8 * doubleRoundoff * sumOfMagnitudes(scale);
    return sumOfMagnitudes(offset) <= size_ + 4 * roundoff * sumOfMagnitudes(scale) + 3 * slack &&
           std::fabs(dot(offset, normal_)) <=
               4 * roundoff * dot(scale, magnitudes(normal_)) + slack * sumOfMagnitudes(normal_);
  }

private:
  OCTANT_INLINE double reach() const { return sumOfMagnitudes(toFirst_) + size_; }

  /// All that the exact tests need, in memory.
  struct Facts {
    Ray ray;
    Vec3d corners[3];
  };

  /// 0 only for an edge that is parallel to the ray.
  OCTANT_INLINE static int sideOfEdge(const Ray& ray, const Vec3d& from, const Vec3d& to) {
    int side = signOf(exactVolume(ray.origin, from, to, ray.direction, 1));
    OCTANT_UNROLL_BY(1)
    for (int axis = 0; axis < 3 && side == 0; ++axis) {
      const Vec3d shift{axis == 0 ? 1. : 0., axis == 1 ? 1. : 0., axis == 2 ? 1. : 0.};
      side = signOf(exactVolume(to, from, ray.direction, shift, 2));
    }
    return side;
  }

  /// The edges in the mask `settled` agree on `known.sign`, and `known.t` is good unless it is NaN.
  OCTANT_RARE static Piercing settle(const Facts& facts, int settled, Piercing known) {
    const Vec3d* at = facts.corners;
    OCTANT_UNROLL_BY(1)
    for (int edge = 0; edge < 3; ++edge) {
      if ((settled >> edge & 1) == 0) {
        const int side = sideOfEdge(facts.ray, at[edge], at[(edge + 1) % 3]);
        if (side == 0 || side == -known.sign) {
          return {0, notANumber};
        }
        known.sign = side;
      }
    }
    if (std::isnan(known.t)) {
      const double height = exactVolume(at[0], at[1], at[2], facts.ray.origin);
      known.t =
          height != 0 ? -height / exactVolume(at[0], at[1], at[2], facts.ray.direction, 1) : 0;
    }
    return known;
  }

  const Ray& ray_;
  const Vec3d* vertices_;
  Vec3<Index> ids_;
  int handedness_;
  /// From the origin to the first corner, and from there to the others.
  Vec3d toFirst_, toSecond_, toThird_;
  Vec3d normal_;
  double size_;
};

} // namespace octant
