#include "points/normals/plane_fit.h"

#include "points/normals/exact_spread.h"
#include "points/search/neighborhood.h"

namespace octant {
namespace {

/// Leaves each covariance in its plane's memory. Solving it here would crowd the traversal.
struct MomentQuery {
  struct Tally {
    /// Moments about a point of the neighbourhood lose nothing to map coordinates.
    Vec3d origin;
    Spread spread;
  };

  Span<const TreePoint> points;
  Span<PlaneFit> planes;

  OCTANT_INLINE Tally start(Index place, double /*radius*/) const {
    return {points[place].position, {}};
  }

  OCTANT_INLINE void add(Tally& tally, Index /*place*/, Link run,
                         double /*squaredDistance*/) const {
    tally.spread.add(points[run.first].position - tally.origin, run.count());
  }

  OCTANT_INLINE void finish(const Tally& tally, Index place, double /*radius*/) const {
    planes[place] = bitCast<PlaneFit>(tally.spread.covariance());
  }
};

/// The same for a radius, within which the order of the points varies by backend. A last bit could
/// decide a normal's sense, so the sums are exact.
struct ExactMomentQuery {
  struct Tally {
    Vec3d origin;
    ExactSpread spread;
  };

  Span<const TreePoint> points;
  Span<PlaneFit> planes;
  Span<float> counts;
  double step, stepsPerUnit;

  OCTANT_INLINE Tally start(Index place, double /*radius*/) const {
    return {points[place].position, {}};
  }

  OCTANT_INLINE void add(Tally& tally, Index /*place*/, Link run,
                         double /*squaredDistance*/) const {
    tally.spread.add((points[run.first].position - tally.origin) * stepsPerUnit, run.count());
  }

  OCTANT_INLINE void finish(const Tally& tally, Index place, double /*radius*/) const {
    const Spread spread = tally.spread.rounded(step);
    planes[place] = bitCast<PlaneFit>(spread.covariance());
    counts[place] = static_cast<float>(spread.weight());
  }
};

/// Returns the step to which it has cut the offsets.
double sumWithinRadius(const PointTree& tree, const NeighborSearch& search, PlaneFits& fits,
                       const Progress& progress) {
  checkSearch(tree, search);
  if (tree.size() == 0) {
    return 0;
  }
  const double width =
      2. * largestMagnitude(downloadOne(tree.device(), tree.view().nodes).halfWidth);
  // Rounding may widen the radius a little. The floor keeps the step's square a normal number.
  const double step = ExactSpread::stepFor(greater(1.01 * lesser(search.radius, width), 1e-130));
  const SearchSetup setup(tree, search);
  searchRadius<false>(
      setup, setup.points(),
      ExactMomentQuery{setup.points(), fits.planes.span(), fits.counts.span(), step, 1 / step},
      progress);
  return step;
}

/// `roundoff` is the relative error with which the coordinates were stored, and `step` the absolute
/// one with which they were summed.
OCTANT_INLINE PlaneFit planeOf(const Covariance& covariance, Vec3d position, double roundoff,
                               double step) {
  const auto [axes, variances] = covariance.principalAxes();
  const double reach = std::sqrt(2 * greater(covariance.trace(), 0.));
  // Rounding alone can spread points this far along an axis, and the moments carry their own.
  const Vec3d error =
      (magnitudes(position) + Vec3d{reach, reach, reach}) * roundoff + Vec3d{step, step, step};
  const bool isPoint = !(variances.x > squared(dot(magnitudes(axes.u), error)));
  const bool isLine =
      variances.y <= squared(dot(magnitudes(axes.v), error)) + 0x1p-42 * variances.x;

  const double share = isPoint ? notANumber : 1 / variances.x;
  PlaneFit plane{isPoint || isLine ? Vec3d{notANumber, notANumber, notANumber} : axes.w,
                 greater(variances.y, 0.) * share, greater(variances.z, 0.) * share, reach};
  // No face of a lattice or a machined part is at right angles to this, so rounding does not
  // decide.
  plane.turnAlong({0.0137035999, 0.1414213562, 1});
  return plane;
}

} // namespace

PlaneFits fitPlanes(const PointTree& tree, const NeighborSearch& search, const Progress& progress) {
  Device& device = tree.device();
  const bool countsVary = search.kind == NeighborSearch::Kind::Radius;
  PlaneFits fits{{device, tree.size()}, {device, countsVary ? tree.size() : 0}};
  const auto points = tree.view().points;
  const auto planes = fits.planes.span();
  double step = 0;
  if (countsVary) {
    step = sumWithinRadius(tree, search, fits, progress);
  } else {
    Neighborhoods(tree, search).reduceNearest(MomentQuery{points, planes}, progress);
  }

  const double roundoff = greater(tree.roundoff(), search.pointRoundoff);
  forEach(device, tree.size(), [=] OCTANT_HD(Index place) {
    planes[place] =
        planeOf(bitCast<Covariance>(planes[place]), points[place].position, roundoff, step);
  });
  return fits;
}

} // namespace octant
