// What decides who is whose neighbour. All of it is in double, and rounds alike on both backends.
#pragma once

#include "points/point_tree.h"

namespace octant {

/// Distances in a space that may be periodic, to the nearest image.
class Metric {
public:
  /// Open along every axis.
  Metric() = default;

  /// 0 leaves an axis open.
  explicit Metric(Vec3d period)
      : period_(period),
        frequency_{inverse(period.x), inverse(period.y), inverse(period.z)},
        wraps_(largestMagnitude(period) > 0 ? 1 : 0) {}

  OCTANT_INLINE bool isPeriodic() const { return wraps_ != 0; }

  OCTANT_INLINE Vec3d between(Vec3d from, Vec3d to) const {
    Vec3d step = to - from;
    // As a plain branch this would be predicated, and cost GPU time in open space too.
    OCTANT_UNROLL_BY(1)
    for (int wrap = 0; wrap < wraps_; ++wrap) {
      step = step - Vec3d{period_.x * std::rint(step.x * frequency_.x),
                          period_.y * std::rint(step.y * frequency_.y),
                          period_.z * std::rint(step.z * frequency_.z)};
    }
    return step;
  }

  OCTANT_INLINE double squaredDistance(Vec3d from, Vec3d to) const {
    return squaredLength(between(from, to));
  }

  /// Bounds the rounding that wrapping adds to distances within a tree.
  OCTANT_INLINE double wrapError(const PointTreeView& tree) const {
    if (!isPeriodic()) {
      return 0;
    }
    const Vec3f half = tree.nodes[0].halfWidth;
    const float width = (period_.x > 0 ? half.x : 0) + (period_.y > 0 ? half.y : 0) + (period_.z > 0 ? half.z : 0);
    return 16 * doubleRoundoff * width;
  }

  OCTANT_INLINE double longestPeriod() const { return largestMagnitude(period_); }

  /// How far a box of these half widths can grow before it meets its own image.
  OCTANT_INLINE double clearance(Vec3d half) const {
    const auto along = [](double period, double width) { return period > 0 ? period / 2 - width : infinity; };
    return lesser(along(period_.x, half.x), lesser(along(period_.y, half.y), along(period_.z, half.z)));
  }

private:
  static double inverse(double period) { return period > 0 ? 1 / period : 0; }

  Vec3d period_{};
  Vec3d frequency_{};
  /// 1 if any axis is periodic, else 0.
  int wraps_ = 0;
};

/// Search radii. They allow for the rounding of the input, so that a lattice typed as touching
/// does touch.
struct Radii {
  double uniform;
  Span<const double> byId;
  double pointRoundoff, radiusRoundoff;

  OCTANT_INLINE double of(Index id) const { return byId.empty() ? uniform : byId[id]; }
  OCTANT_INLINE static bool isValid(double radius) { return radius >= 0 && radius < infinity; }

  /// For two points whose coordinates are at most `magnitude`.
  OCTANT_INLINE double widened(double radius, double magnitude) const {
    // Two roundings on each of three axes. A lattice that was computed, not typed, also carries
    // the rounding of its far-off origin, which the last term covers.
    const double allowance = 4 * pointRoundoff * magnitude + (2 * radiusRoundoff + 1e-12) * radius;
    return radius + lesser(allowance, 1e-3 * radius);
  }

  OCTANT_INLINE bool reaches(double radius, Vec3d a, Vec3d b, double squaredDistance) const {
    return squaredDistance <= squared(widened(radius, greater(largestMagnitude(a), largestMagnitude(b))));
  }
};

/// Ordered as neighbours are: by distance, then by id.
struct Neighbor {
  double squaredDistance;
  Index id;

  OCTANT_INLINE static Neighbor none() { return {infinity, noIndex}; }

  OCTANT_INLINE bool operator<(const Neighbor& other) const {
    return (squaredDistance < other.squaredDistance) |
           ((squaredDistance == other.squaredDistance) & (id < other.id));
  }
};

} // namespace octant
