// What the matches say about whether a pose is the right one.
#pragma once

#include "geometry/principal_axes.h"

namespace octant {

/// A point and its nearest piece of the target, which for a point of the target is a small disc.
struct Match {
  /// The residual is the point's height over the plane of the piece, or else its distance.
  double distance, residual;
  Vec3d normal;
  /// How far the point lies beside its piece, as it does beyond the target's rim.
  double overhang;

  /// The distance from the piece.
  OCTANT_INLINE double gap() const { return std::sqrt(squared(residual) + squared(overhang)); }

  /// Above 1 the point lies along the target from its piece, rather than across it.
  OCTANT_INLINE double slant(double radius) const {
    return overhang / (0.2 * std::fabs(residual) + 0.01 * radius);
  }
};

/// Sums over points. `radius` is that of all the points, and `scatter` that of their gaps.
struct Evidence {
  /// The points that lie on the target, and the products of the normals there.
  double hits;
  Covariance hitNormals;
  /// The points beyond the target's rim.
  double overhanging;
  /// Points on the target less those near it, on a fixed and coarse scale. Poses compare by it that
  /// are still on their way.
  double promise;
  /// Over pairs of hits: the products of their residuals, as vectors. Noise cancels in it, and a
  /// difference in shape does not.
  double pairCount, pairProducts;
  /// Pairs that lie over the target and near it, but clearly off. Dust makes few, and about half
  /// the points of a surface make one.
  double misses;

  OCTANT_INLINE void add(const Match& match, double scatter, double radius) {
    const bool overhangs = match.slant(radius) > 1;
    const double coarseGap = match.gap() / (coarseWidth * radius);
    promise += coarseGap < 1 ? 1 - coarseGap : !overhangs && coarseGap < 4 ? -0.5 : 0;
    overhanging += overhangs ? 1 : 0;
    if (match.gap() <= hitWidth(scatter, radius)) {
      const Vec3d n = match.normal;
      hits += 1;
      hitNormals = {hitNormals.squares + Vec3d{n.x * n.x, n.y * n.y, n.z * n.z},
                    hitNormals.products + Vec3d{n.y * n.z, n.z * n.x, n.x * n.y}};
    }
  }

  /// Two points near each other. `areClose` if they are as close as those of a surface would be.
  OCTANT_INLINE void addPair(const Match& one, const Match& other, bool areClose, double scatter,
                             double radius) {
    const double width = hitWidth(scatter, radius);
    if (greater(one.gap(), other.gap()) <= width) {
      pairCount += 1;
      pairProducts += one.residual * other.residual * dot(one.normal, other.normal);
    }
    const auto isMiss = [&](const Match& match) {
      const double beyond = std::fabs(match.residual) - 1.5 * width;
      return beyond > 0 && beyond < missWidth * radius && match.slant(radius) <= 1;
    };
    misses += areClose && isMiss(one) && isMiss(other) ? 1 : 0;
  }

private:
  /// In units of the radius. Points beyond the misses belong to some other surface.
  static constexpr double leastHitWidth = 0.004, coarseWidth = 0.05, missWidth = 0.15;

  OCTANT_INLINE static double hitWidth(double scatter, double radius) {
    return greater(scatter, leastHitWidth * radius);
  }
};

} // namespace octant
