// What decides who is whose neighbour. All of it is in double, and rounds alike on both backends.
#pragma once

#include <type_traits>

#include "points/point_tree.h"

namespace octant {

/// Distances in a space that may be periodic, to the nearest image.
class Metric {
public:
  /// Open along every axis.
  Metric() = default;

  /// 0 leaves an axis open.
  /// `spread` bounds the coordinates and their differences along the periodic axes.
  explicit Metric(Vec3d period, double spread = 0)
      : period_(period),
        frequency_{inverse(period.x), inverse(period.y), inverse(period.z)},
        // A stray farther out than the cap has lost its place in the box to rounding.
        spread_(lesser(spread, 0x1p30 * largestMagnitude(period))),
        isPeriodic_(largestMagnitude(period) > 0) {}

  OCTANT_INLINE bool isPeriodic() const { return isPeriodic_; }
  OCTANT_INLINE Vec3d period() const { return period_; }

  /// Calls `launch` with isPeriodic() as a constant, so that it can pick a kernel by it.
  template <class Launch>
  void specialize(Launch launch) const {
    if (isPeriodic_) {
      launch(std::true_type());
    } else {
      launch(std::false_type());
    }
  }

  /// For such a kernel: this, in a form that lets the compiler drop the periodic code if it can.
  template <bool Periodic>
  OCTANT_INLINE Metric specialized() const {
    return Periodic ? *this : Metric();
  }

  OCTANT_INLINE Vec3d between(Vec3d from, Vec3d to) const {
    Vec3d step = to - from;
    if (isPeriodic_) {
      step = step - Vec3d{period_.x * std::rint(step.x * frequency_.x),
                          period_.y * std::rint(step.y * frequency_.y),
                          period_.z * std::rint(step.z * frequency_.z)};
    }
    return step;
  }

  OCTANT_INLINE double squaredDistance(Vec3d from, Vec3d to) const {
    return squaredLength(between(from, to));
  }

  /// Bounds the rounding that wrapping adds to a distance.
  OCTANT_INLINE double wrapError() const { return 16 * doubleRoundoff * spread_; }

  OCTANT_INLINE double spread() const { return spread_; }

  /// How far a box of these half widths can grow before it meets its own image.
  OCTANT_INLINE double clearance(Vec3d half) const {
    const auto along = [](double period, double width) {
      return period > 0 ? period / 2 - width : infinity;
    };
    return lesser(along(period_.x, half.x),
                  lesser(along(period_.y, half.y), along(period_.z, half.z)));
  }

private:
  static double inverse(double period) { return period > 0 ? 1 / period : 0; }

  Vec3d period_{};
  Vec3d frequency_{};
  double spread_ = 0;
  bool isPeriodic_ = false;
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
    return squaredDistance <= squared(radius) ||
           squaredDistance <=
               squared(widened(radius, greater(largestMagnitude(a), largestMagnitude(b))));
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
