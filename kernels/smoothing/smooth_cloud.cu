#include "geometry/principal_axes.h"
#include "points/spacing.h"
#include "smoothing/cloud_steps.h"
#include "smoothing/smooth.h"

namespace octant {
namespace {

/// The part of `step` that lies across points of this covariance: along the normal of a surface, or
/// the two of a curve. Each axis counts by the inverse square of its variance. Unlike a choice of
/// axes, that has no ties for rounding to decide.
OCTANT_INLINE Vec3d across(Covariance covariance, Vec3d step) {
  // Axes with less than this share of the variance count about alike.
  constexpr double thinShare = 0.05;
  covariance = covariance.balanced();
  const double floor = thinShare * covariance.trace();
  covariance.squares = covariance.squares + Vec3d{floor, floor, floor};
  const Covariance inverse = covariance.adjugate();
  const double norm = squaredLength(inverse.squares) + 2 * squaredLength(inverse.products);
  return norm > 0 ? inverse * (inverse * step) * (1 / norm) : Vec3d{0, 0, 0};
}

struct MoveStep {
  struct Tally {
    Vec3d own;
    Taper taper;
    Vec3d pull;
    Spread offsets;
  };

  Span<const TreePoint> points;
  /// Of the whole cloud.
  double squaredDiagonal;
  Strength strength;
  /// 1 toward the neighbours, or -1 away from them.
  double direction;
  Span<const Vec3d> before;
  Span<Vec3d> after;

  OCTANT_INLINE Tally start(Index place, double radius) const {
    return {before[place], Taper(radius), {}, {}};
  }

  OCTANT_INLINE void add(Tally& tally, Index place, Link run, double squaredDistance) const {
    if (run.first != place) {
      const Vec3d offset = before[run.first] - tally.own;
      const double weight = tally.taper(squaredDistance);
      tally.pull = tally.pull + offset * weight;
      tally.offsets.add(offset, weight);
    }
  }

  OCTANT_INLINE void finish(const Tally& tally, Index place, double radius) const {
    if (!(radius > 0) || tally.offsets.weight() == 0) {
      after[place] = tally.own;
      return;
    }
    // Over a disc, the taper gives a mean squared distance of a third of the last one's.
    const double part = direction * strength(coarsenessOf(squared(radius) / 3, squaredDiagonal));
    const Vec3d given = points[place].position;
    const Vec3d toMean = tally.pull * (1 / tally.offsets.weight());
    const Vec3d shift = tally.own - given + across(tally.offsets.covariance(), toMean) * part;
    after[place] = given + shift * (radius / greater(length(shift), radius));
  }
};

} // namespace

void smoothPoints(const PointTree& tree, int count, int iterations, const Sink<Vec3d>& positions,
                  const Progress& progress) {
  CloudSteps steps(tree, count);
  const auto points = tree.view().points;
  const double squaredDiagonal = squared(bulkDiagonal(tree));
  const auto start = steps.values.span();
  forEach(tree.device(), tree.size(),
          [=] OCTANT_HD(Index place) { start[place] = points[place].position; });
  steps.run(2 * iterations, progress, [&](int step, Span<const Vec3d> before, Span<Vec3d> after) {
    return MoveStep{points, squaredDiagonal, Strength(iterations), step % 2 == 0 ? 1. : -1., before,
                    after};
  });
  const auto moved = steps.values.view();
  download(scatterToIds<Vec3d>(tree, [=] OCTANT_HD(Index place) { return moved[place]; }),
           positions);
}

} // namespace octant
