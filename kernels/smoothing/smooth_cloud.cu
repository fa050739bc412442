#include "geometry/principal_axes.h"
#include "points/spacing.h"
#include "smoothing/cloud_steps.h"
#include "smoothing/smooth.h"

namespace octant {
namespace {

/// Keeps a divisor above 0 without a branch, and changes no other.
constexpr double tiny = std::numeric_limits<double>::min();

/// The part of `step` that lies across points of this covariance: along the normal of a surface, or
/// the two of a curve. Each axis counts by the inverse square of its variance. Unlike a choice of
/// axes, that has no ties for rounding to decide.
OCTANT_INLINE Vec3d across(Covariance covariance, Vec3d step) {
  // Axes with less than this share of the variance count about alike.
  constexpr double thinShare = 0.05;
  const double scale =
      1 / (sumOfMagnitudes(covariance.squares) + sumOfMagnitudes(covariance.products) + tiny);
  covariance = {covariance.squares * scale, covariance.products * scale};
  const double floor = thinShare * covariance.trace();
  covariance.squares = covariance.squares + Vec3d{floor, floor, floor};
  const Covariance inverse = covariance.adjugate();
  const double norm = squaredLength(inverse.squares) + 2 * squaredLength(inverse.products);
  return inverse * (inverse * step) * (1 / (norm + tiny));
}

/// A round is two steps toward the neighbours' mean, and one twice as long away from it. With a
/// part s, a wave that the mean flattens by k keeps 1 - 3 (s k)^2 + 2 (s k)^3 of its height. As
/// with Taubin's two steps large shapes hardly shrink, and nothing grows while s is under 3/4. But
/// these three do the work of ten.
class Rounds {
public:
  explicit Rounds(int iterations)
      : count_(static_cast<int>(divideUp(iterations, mostIterations))),
        work_(surplus * iterations) {}

  int stepCount() const { return 3 * count_; }
  Strength strength() const { return Strength(static_cast<int>(std::ceil(work_))); }
  /// In units of the strength.
  double lengthOf(int step) const {
    return (step % 3 < 2 ? 1 : -2) * std::sqrt(work_ / stepCount());
  }

private:
  /// In a round. They make s the root of 1/2.
  static constexpr int mostIterations = 5;
  /// The longest waves lose so much more than in Taubin's steps, so that short ones fade as fast.
  static constexpr double surplus = 1.2;

  int count_;
  double work_;
};

/// The weighted moments of the steps from their neighbours to four points.
struct Moments {
  Quartet weights{0};
  VectorQuartet sums{}, squares{}, products{};

  OCTANT_INLINE void add(const VectorQuartet& step, const Quartet& weight) {
    const VectorQuartet weighted = step * VectorQuartet{weight, weight, weight};
    weights = weights + weight;
    sums = sums + weighted;
    squares = squares + weighted * step;
    products =
        products + VectorQuartet{weighted.y * step.z, weighted.z * step.x, weighted.x * step.y};
  }
};

struct MoveStep {
  TilesView tiles;
  /// Of the whole cloud.
  double squaredDiagonal;
  Strength strength;
  /// In units of the strength. Negative away from the neighbours.
  double length;
  Span<const Vec3d> before;
  Span<Vec3d> after;

  OCTANT_INLINE void operator()(Index number) const {
    const Tile tile(tiles, number);
    const VectorQuartet own = tile.read(before);
    Moments moments;
    tile.forEachMet(before, [&](const Vec3d& other, const Quartet& weights) {
      moments.add(own - other, weights);
    });
    const auto moved = VectorQuartet::computed([&](int i) {
      const double squaredRadius = tile.squaredRadii[i] + tiny;
      const double weight = moments.weights[i] + tiny;
      const Spread spread(weight, moments.sums[i], moments.squares[i], moments.products[i]);
      // Over a disc, the taper gives a mean squared distance of a third of the last one's.
      const double part =
          length * strength(coarsenessOf(tile.squaredRadii[i] / 3, squaredDiagonal));
      const Vec3d fromMean = moments.sums[i] * (1 / weight);
      const Vec3d given = tile.positions[i];
      const Vec3d shift = own[i] - given - across(spread.covariance(), fromMean) * part;
      return given +
             shift * std::sqrt(squaredRadius / greater(squaredLength(shift), squaredRadius));
    });
    tile.write(after, moved);
  }
};

Buffer<Vec3d> movedByPlace(const PointTree& tree, int count, int iterations,
                           const Progress& progress) {
  const double searched = CloudSteps::searchShare(iterations);
  CloudSteps steps(tree, count, portion(progress, 0, searched));
  const auto points = tree.view().points;
  const double squaredDiagonal = squared(bulkDiagonal(tree));
  const auto start = steps.values.span();
  forEach(tree.device(), tree.size(),
          [=] OCTANT_HD(Index place) { start[place] = points[place].position; });
  const Rounds rounds(iterations);
  steps.run(rounds.stepCount(), portion(progress, searched, 1),
            [&](int step, Span<const Vec3d> before, Span<Vec3d> after) {
              return MoveStep{steps.tiles.view(),    squaredDiagonal, rounds.strength(),
                              rounds.lengthOf(step), before,          after};
            });
  return std::move(steps.values);
}

} // namespace

void smoothPoints(const PointTree& tree, int count, int iterations, const Sink<Vec3d>& positions,
                  const Progress& progress) {
  const Buffer<Vec3d> byPlace = movedByPlace(tree, count, iterations, progress);
  const auto moved = byPlace.view();
  download(scatterToIds<Vec3d>(tree, [=] OCTANT_HD(Index place) { return moved[place]; }),
           positions);
}

} // namespace octant
