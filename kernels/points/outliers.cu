#include "points/outliers.h"

#include <algorithm>
#include <vector>

#include "execution/first_equal.h"
#include "execution/reduce.h"
#include "geometry/principal_axes.h"
#include "points/search/neighborhood.h"

namespace octant {
namespace {

struct alignas(16) Surroundings {
  double spacing;
  /// The place of the last of the nearest.
  Index last;
  /// Whether they lie on a sheet or a curve.
  bool areThin;
};

struct SurroundingsQuery {
  struct Tally {
    Vec3d origin;
    Spread spread;
    double distanceSum;
    Index last;
  };

  Span<const TreePoint> points;
  Span<Surroundings> results;

  OCTANT_INLINE Tally start(Index place, double /*radius*/) const {
    return {points[place].position, {}, 0, place};
  }

  OCTANT_INLINE void add(Tally& tally, Index /*place*/, Link run, double squaredDistance) const {
    tally.spread.add(points[run.first].position - tally.origin, 1);
    tally.distanceSum += std::sqrt(squaredDistance);
    tally.last = run.first;
  }

  OCTANT_INLINE void finish(const Tally& tally, Index place, double radius) const {
    // The determinant over the minors is about the least variance, with no need to solve for it.
    // For a line both are mere rounding.
    const Covariance shape = tally.spread.covariance().balanced();
    const double total = shape.trace();
    const double minors = greater(shape.adjugate().trace(), 1e-9 * squared(total));
    const double mean = tally.distanceSum / greater(tally.spread.weight() - 1, 1.);
    results[place] = {greater(mean, radius * (2. / 3)), tally.last,
                      shape.determinant() <= 0.05 * total * minors};
  }
};

/// What the cloud as a whole allows.
struct Norms {
  /// The widest spacing to expect away from sheets and curves.
  double ceiling;
  /// By what factor a point may be sparser than its neighbour just for being in the fringe.
  double slack;

  OCTANT_INLINE double score(const Surroundings& own, const Surroundings& last) const {
    // A point that stands off a sheet is no part of its fringe.
    const double nearby = last.spacing * (last.areThin && !own.areThin ? 1 : slack);
    const double expected = last.areThin && own.areThin ? nearby : lesser(nearby, ceiling);
    return expected > 0 ? own.spacing / expected : 1;
  }
};

double quantileOf(std::vector<double>& values, double share) {
  const auto at =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

Norms normsOf(Device& device, Span<const Surroundings> surroundings) {
  // Samples spread evenly along the curve represent every region in proportion.
  constexpr std::size_t mostSamples = 16384;
  const std::size_t size = lesser(surroundings.size(), mostSamples);
  const auto samples = tabulate<Surroundings>(device, size, [=] OCTANT_HD(std::size_t i) {
    return surroundings[(2 * i + 1) * surroundings.size() / (2 * size)];
  });
  std::vector<double> all;
  std::vector<double> thin;
  for (const Surroundings& sample : download(samples)) {
    all.push_back(sample.spacing);
    if (sample.areThin) {
      thin.push_back(sample.spacing);
    }
  }

  const bool isSurface = 2 * thin.size() > all.size();

  // Much scattered noise would shift even the lower quantiles.
  const auto isFar = [limit = 4 * quantileOf(all, 0.5)](double spacing) { return spacing > limit; };
  all.erase(std::remove_if(all.begin(), all.end(), isFar), all.end());

  // Only the denser half, which holds no outliers, says how uneven the density is. Chance alone
  // puts the median of an even cloud this far above its quartile.
  constexpr double byChance = 1.1;
  const double median = quantileOf(all, 0.5);
  const double unevenness = greater(1., median / (byChance * quantileOf(all, 0.25)));
  // These powers leave a Gaussian blob all but half a percent of its tail.
  const double growth = squared(squared(unevenness));
  const double slack = lesser(growth, 2.);
  return {isSurface ? quantileOf(thin, 0.95) : median * growth * unevenness * slack, slack};
}

int countAmong(const PointTree& tree, int count) {
  return static_cast<int>(lesser(static_cast<Index>(count), greater(tree.size() / 2, 1U)));
}

/// For a tree in which no points coincide.
void scoreDistinct(const PointTree& tree, int count, Span<double> scores,
                   const Progress& progress) {
  Device& device = tree.device();
  const auto points = tree.view().points;
  Buffer<Surroundings> surroundingsBuffer(device, tree.size());
  const auto surroundings = surroundingsBuffer.span();
  NeighborSearch search;
  search.count = countAmong(tree, count);
  Neighborhoods(tree, search).reduceNearest(SurroundingsQuery{points, surroundings}, progress);

  const Norms norms = normsOf(device, surroundings);
  forEach(device, tree.size(), [=] OCTANT_HD(Index place) {
    const Surroundings own = surroundings[place];
    scores[points[place].id] = norms.score(own, surroundings[own.last]);
  });
}

/// By place, the first place at the same position.
Buffer<Index> findOriginals(const PointTree& tree) {
  const auto points = tree.view().points;
  return firstEqual(tree.device(), tree.size(), [=] OCTANT_HD(Index place) {
    // The sum makes -0 and 0 the same bits.
    const Vec3d at = points[place].position + Vec3d{0, 0, 0};
    return GroupKey{bitCast<std::uint64_t>(at.x), bitCast<std::uint64_t>(at.y),
                    bitCast<std::uint64_t>(at.z), true};
  });
}

PointTree withoutCopies(const PointTree& tree, Span<const Index> originals) {
  auto positionBuffer = Buffer<Vec3d>::filled(tree.device(), tree.inputSize(), 0xff);
  const auto positions = positionBuffer.span();
  const auto points = tree.view().points;
  forEach(tree.device(), tree.size(), [=] OCTANT_HD(Index place) {
    if (originals[place] == place) {
      positions[points[place].id] = points[place].position;
    }
  });
  return {tree.device(), positionBuffer.view()};
}

void shareWithCopies(const PointTree& tree, int count, Span<const Index> originals,
                     Span<double> scores) {
  const auto points = tree.view().points;
  const auto copyBuffer = reduceByGroup<IntegerSum>(
      tree.device(), tree.size(), tree.size(), [=] OCTANT_HD(Index place) {
        return Term<std::int64_t>{originals[place], 1};
      });
  const auto copies = copyBuffer.view();
  forEach(tree.device(), tree.size(), [=] OCTANT_HD(Index place) {
    const Index original = originals[place];
    if (copies[original] > count) {
      scores[points[place].id] = 0;
    } else if (original != place) {
      scores[points[place].id] = scores[points[original].id];
    }
  });
}

} // namespace

Buffer<double> scoreOutliers(const PointTree& tree, int count, const Progress& progress) {
  NeighborSearch search;
  search.count = count;
  checkSearch(tree, search);
  auto scores = Buffer<double>::filled(tree.device(), tree.inputSize(), 0xff);
  if (tree.size() == 0) {
    return scores;
  }
  const Buffer<Index> originalBuffer = findOriginals(tree);
  const auto originals = originalBuffer.view();
  const Index copies = countIf(tree.device(), tree.size(),
                               [=] OCTANT_HD(Index place) { return originals[place] != place; });
  if (copies == 0) {
    scoreDistinct(tree, count, scores.span(), progress);
  } else {
    scoreDistinct(withoutCopies(tree, originals), count, scores.span(), progress);
    shareWithCopies(tree, countAmong(tree, count), originals, scores.span());
  }
  return scores;
}

} // namespace octant
