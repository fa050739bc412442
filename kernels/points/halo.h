// Which points of a tree lie around a list of centres. A process that holds part of a point set
// uses it to find what its neighbours need of that part.
//
// Nothing here decides an answer, so every test errs on the side of including a point.
#pragma once

#include <vector>

#include "points/metric.h"

namespace octant {

struct Ball {
  Vec3d center;
  /// May be infinite.
  double radius;

  /// Whether it may reach a box with this centre and these half widths.
  OCTANT_INLINE bool reaches(const Metric& metric, Vec3d middle, Vec3d half = {0, 0, 0}) const {
    const Vec3d gap = greaterEach(magnitudes(metric.between(center, middle)) - half, {0, 0, 0});
    return squaredLength(gap) <= squared(radius * (1 + 1e-9) + rounding(metric, middle));
  }

  /// A radius with which it would hold all of such a box.
  OCTANT_INLINE double radiusToHold(const Metric& metric, Vec3d middle, Vec3d half) const {
    return length(magnitudes(metric.between(center, middle)) + half) + rounding(metric, middle);
  }

  OCTANT_INLINE double rounding(const Metric& metric, Vec3d middle) const {
    const double magnitude = largestMagnitude(center) + largestMagnitude(middle);
    return (metric.isPeriodic() ? 64 : 4) * doubleRoundoff * magnitude;
  }
};

/// A box that holds `count` points.
struct Patch {
  Vec3d center, half;
  Index count;
};

/// About a hundred boxes at most, which hold all the tree's points.
std::vector<Patch> coverOf(const PointTree& tree);

// These take balls with usable centres, and a count of up to NeighborSearch::maxCount + 1.

/// Cuts each radius to one that holds `count` points of the tree, if that has so many. It is quick,
/// and leaves about twice the least such radius.
void shrinkRoughly(const PointTree& tree, int count, std::vector<Ball>& balls);

/// Such radii around the tree's own points, found far sooner. By id, and NaN for those not in it.
std::vector<double> roughRadii(const PointTree& tree, int count);

/// Cuts each radius to the distance of the last of the `count` nearest, or of all if fewer.
void shrinkToNearest(const PointTree& tree, Vec3d period, int count, std::vector<Ball>& balls);

struct Catch {
  /// Of the points in any ball, in no particular order.
  std::vector<Index> ids;
  /// The balls that hold any, ascending.
  std::vector<Index> balls;
};

/// `mostCopies`, unless it is 0, lets it leave out all but so many of a heap of coincident points.
Catch pointsWithin(const PointTree& tree, Vec3d period, const std::vector<Ball>& balls,
                   Index mostCopies = 0);

} // namespace octant
