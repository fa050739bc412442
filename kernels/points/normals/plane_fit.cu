#include "points/normals/plane_fit.h"

#include "geometry/principal_axes.h"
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
  Span<float> counts;

  OCTANT_INLINE Tally start(Index place, double /*radius*/) const {
    return {points[place].position, {}};
  }

  OCTANT_INLINE void add(Tally& tally, Index /*place*/, Link run,
                         double /*squaredDistance*/) const {
    tally.spread.add(points[run.first].position - tally.origin, run.count());
  }

  OCTANT_INLINE void finish(const Tally& tally, Index place, double /*radius*/) const {
    planes[place] = bitCast<PlaneFit>(tally.spread.covariance());
    if (!counts.empty()) {
      counts[place] = static_cast<float>(tally.spread.weight());
    }
  }
};

/// `roundoff` is the relative error with which the coordinates were stored.
OCTANT_INLINE PlaneFit planeOf(const Covariance& covariance, Vec3d position, double roundoff) {
  const auto [axes, variances] = covariance.principalAxes();
  const double reach = std::sqrt(2 * greater(covariance.trace(), 0.));
  // Rounding alone can spread points this far along an axis, and the moments carry their own.
  const Vec3d error = (magnitudes(position) + Vec3d{reach, reach, reach}) * roundoff;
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
  Neighborhoods(tree, search).reduce(MomentQuery{points, planes, fits.counts.span()}, progress);

  const double roundoff = greater(tree.roundoff(), search.pointRoundoff);
  forEach(device, tree.size(), [=] OCTANT_HD(Index place) {
    planes[place] = planeOf(bitCast<Covariance>(planes[place]), points[place].position, roundoff);
  });
  return fits;
}

} // namespace octant
