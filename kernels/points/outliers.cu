#include "points/outliers.h"

#include "execution/gather.h"
#include "geometry/principal_axes.h"
#include "points/by_id.h"
#include "points/outliers/copies.h"
#include "points/outliers/norms.h"
#include "points/search/neighborhood.h"

namespace octant {
namespace {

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

std::vector<SpacingSample> sampleSpacings(const PointTree& tree,
                                          Span<const Surroundings> surroundings,
                                          const WholeCloud* whole) {
  Device& device = tree.device();
  const auto points = tree.view().points;
  const auto sampleAt = [=] OCTANT_HD(Index place) {
    const Surroundings own = surroundings[place];
    return SpacingSample{points[place].position, own.spacing, own.areThin,
                         own.areThin && surroundings[own.last].areThin};
  };
  if (whole == nullptr) {
    return download(
        sampleEvenly<SpacingSample>(device, tree.size(), WholeCloud::sampleSize, sampleAt));
  }
  const Buffer<Index> placeBuffer =
      gather(device, tree.placesById().view(), upload(device, sourceOf(whole->sampledIds)).view());
  const auto places = placeBuffer.view();
  return whole->join(download(tabulate<SpacingSample>(
      device, places.size(), [=] OCTANT_HD(Index i) { return sampleAt(places[i]); })));
}

/// For a tree in which no points coincide.
Buffer<double> scoreDistinct(const PointTree& tree, int count, const Progress& progress,
                             const WholeCloud* whole) {
  Device& device = tree.device();
  const auto points = tree.view().points;
  Buffer<Surroundings> surroundingsBuffer(device, tree.size());
  const auto surroundings = surroundingsBuffer.span();
  NeighborSearch search;
  search.count = count;
  Neighborhoods(tree, search).reduceNearest(SurroundingsQuery{points, surroundings}, progress);

  const Norms norms = normsOf(sampleSpacings(tree, surroundings, whole));
  return scatterToIds<double>(tree, [=] OCTANT_HD(Index place) {
    const Surroundings own = surroundings[place];
    return norms.score(own, surroundings[own.last]);
  });
}

} // namespace

Buffer<double> scoreOutliers(const PointTree& tree, int count, const Progress& progress,
                             const WholeCloud* whole) {
  NeighborSearch search;
  search.count = count;
  checkSearch(tree, search);
  if (tree.size() == 0) {
    return Buffer<double>::filled(tree.device(), tree.inputSize(), 0xff);
  }
  const auto countAmong = [count](std::size_t size) {
    return static_cast<int>(lesser<std::size_t>(count, greater<std::size_t>(size / 2, 1)));
  };
  const auto score = [&](const PointTree& distinct) {
    const std::size_t size = whole != nullptr ? whole->distinctCount : distinct.size();
    return scoreDistinct(distinct, countAmong(size), progress, whole);
  };
  const PointCopies copies(tree);
  if (!copies.exist()) {
    return score(tree);
  }
  Buffer<double> scores = score(copies.originals());
  copies.share(scores.span(), countAmong(whole != nullptr ? whole->count : tree.size()));
  return scores;
}

} // namespace octant
