#include "points/spacing.h"

#include "execution/gather.h"
#include "execution/quantile.h"
#include "execution/reduce.h"
#include "geometry/box.h"
#include "points/samples.h"
#include "points/search/nearest_solo.h"
#include "points/search/setup.h"

namespace octant {
namespace {

/// The distance from `middle` past which points are strays.
double reachOfBulk(const std::vector<Vec3d>& sketch, Vec3d middle) {
  std::vector<double> distances(sketch.size());
  std::transform(sketch.begin(), sketch.end(), distances.begin(),
                 [=](Vec3d point) { return length(point - middle); });
  std::sort(distances.begin(), distances.end());
  // From three quarters of the points, the bulk grows while twice its radius holds 1% more.
  std::size_t last = (distances.size() - 1) * 3 / 4;
  while (true) {
    const auto end = std::upper_bound(distances.begin(), distances.end(), 2 * distances[last]);
    const auto further = static_cast<std::size_t>(end - distances.begin()) - 1;
    if (100 * (further - last) < distances.size()) {
      return distances[last] > 0 ? 3 * distances[last] : infinity;
    }
    last = further;
  }
}

/// The answer that notes how far each probe's last neighbour is.
struct RadiusWriter {
  static constexpr bool probesAreOwn = true;
  static constexpr bool mayBePeriodic = true;

  Span<double> radiiByPlace;

  OCTANT_INLINE static bool needsDistances() { return false; }
  OCTANT_INLINE static Span<std::int32_t> ids() { return {}; }
  OCTANT_INLINE static Index tagOf(Index id) { return id; }

  template <class IdAt>
  OCTANT_INLINE void operator()(Index probe, const NeighborSummary& /*summary*/, double radius,
                                IdAt /*idAt*/) const {
    radiiByPlace[probe] = radius;
  }
};

/// The radii that hold `count` neighbours of a few points, except for those with so many copies.
std::vector<double> sampleRadii(const SearchSetup& setup, int count) {
  constexpr Index mostSamples = 255;
  const PointTree& tree = setup.tree();
  Device& device = tree.device();
  // Not sampleEvenly(): other samples would change the default radii that scripts have relied on.
  const std::size_t size = tree.size();
  const auto samples = lesser<std::size_t>(size, mostSamples);
  const auto places = tabulate<Index>(device, samples, [=] OCTANT_HD(std::size_t i) {
    return static_cast<Index>((2 * i + 1) * size / (2 * samples));
  });
  Buffer<double> byPlace(device, tree.size());
  forEachGroup(
      device, places.size(),
      NearestSoloKernel<2 * NeighborSearch::maxCount, RadiusWriter>{
          {tree.view(), setup.points(), setup.metric, count}, {byPlace.span()}, places.view(), 0});
  std::vector<double> radii = download(gather(device, byPlace.view(), places.view()));
  radii.erase(std::remove(radii.begin(), radii.end(), 0.), radii.end());
  return radii;
}

double radiusOf(const SearchSetup& setup, int count) {
  const std::vector<double> radii = sampleRadii(setup, count);
  if (radii.empty()) {
    const double width = bulkDiagonal(setup.tree()) / std::sqrt(3.);
    return width > 0 ? width / std::cbrt(setup.tree().size()) : 1;
  }
  // A dense clump must not make the search quadratic.
  return lesser(quantileOf(radii, 0.5), 4 * quantileOf(radii, 0.05));
}

} // namespace

double bulkDiagonal(const PointTree& tree) {
  if (tree.size() == 0) {
    return 0;
  }
  const std::vector<Vec3d> sketch = sketchOf(tree);
  const Vec3d middle = middleOf(sketch);
  const double reach = reachOfBulk(sketch, middle);
  const auto points = tree.view().points;
  const auto termOf = [=] OCTANT_HD(Index place) {
    const Vec3d at = points[place].position;
    return Term<Box>{squaredLength(at - middle) <= squared(reach) ? 0 : noIndex, Box::at(at)};
  };
  const auto bounds = reduceByGroup<BoxUnion>(tree.device(), points.size(), 1, termOf);
  return length(downloadOne(bounds).box().size());
}

double typicalRadius(const PointTree& tree, int count, Vec3d period) {
  NeighborSearch search;
  search.count = count;
  search.period = period;
  checkSearch(tree, search);
  const SearchSetup setup(tree, search);
  return lesser(radiusOf(setup, count), setup.metric.clearance({0, 0, 0}));
}

} // namespace octant
