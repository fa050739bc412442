#include "points/neighbors/nearest.h"

#include <algorithm>
#include <vector>

#include "points/neighbors/results.h"
#include "points/search/nearest.h"
#include "points/spacing.h"

namespace octant {
namespace {

/// The answer that fills NeighborResults.
struct ResultWriter {
  static constexpr bool probesAreOwn = true;
  static constexpr bool mayBePeriodic = true;

  Probes probes;
  NeighborResults<Span> results;

  OCTANT_INLINE bool needsDistances() const { return octant::needsDistances(results); }
  OCTANT_INLINE Span<std::int32_t> ids() const { return results.ids; }

  template <class IdAt>
  OCTANT_INLINE void operator()(Index probe, const NeighborSummary& summary, double radius,
                                IdAt /*idAt*/) const {
    write(results, probes[probe].id, summary, radius);
  }
};

double sampleRadius(const SearchSetup& setup, int count) {
  const PointTree& tree = setup.tree();
  // Samples spread evenly along the curve represent the points, and their median ignores strays.
  constexpr Index mostSamples = 255;
  Device& device = tree.device();
  const PointTreeView view = tree.view();
  const Index size = tree.size();
  const Index sampleCount = lesser(size, mostSamples);
  const auto places = tabulate<Index>(device, sampleCount, [=] OCTANT_HD(std::size_t i) {
    return static_cast<Index>((2 * i + 1) * size / (2 * std::size_t{sampleCount}));
  });
  Buffer<double> densityBuffer(device, tree.inputSize());
  NeighborResults<Span> results;
  results.density = densityBuffer.span();
  forEachGroup(
      device, sampleCount,
      NearestSoloKernel<2 * NeighborSearch::maxCount, ResultWriter>{
          {view, view.points, setup.metric, count}, {view.points, results}, places.view(), 0});
  const auto sampled = places.view();
  std::vector<double> densities =
      download(tabulate<double>(device, sampleCount, [=] OCTANT_HD(Index i) {
        return results.density[view.points[sampled[i]].id];
      }));

  // Duplicates have no finite density, and a lone point none above 0.
  densities.erase(
      std::remove_if(densities.begin(), densities.end(),
                     [](double density) { return !(density > 0 && density < infinity); }),
      densities.end());
  if (densities.empty()) {
    const double width =
        size > 0 ? 2 * largestMagnitude(downloadOne(device, view.nodes).halfWidth) : 0;
    return width > 0 ? width / std::cbrt(size) : 1;
  }
  std::sort(densities.begin(), densities.end());
  const Index found = lesser(static_cast<Index>(count), size - 1);
  // A dense clump must not make the search quadratic.
  const double density =
      greater(densities[densities.size() / 2], densities[densities.size() * 19 / 20] / 64);
  return std::cbrt(found / (4 * pi / 3 * density));
}

} // namespace

void findNearest(const SearchSetup& setup, int count, const NeighborResults<Span>& results,
                 const Progress& progress) {
  searchNearest(setup, setup.points(), count, ResultWriter{setup.points(), results}, progress);
}

double typicalRadius(const PointTree& tree, int count, Vec3d period) {
  NeighborSearch search;
  search.count = count;
  search.period = period;
  checkSearch(tree, search);
  const SearchSetup setup(tree, search);
  return lesser(sampleRadius(setup, count), setup.metric.clearance({0, 0, 0}));
}

} // namespace octant
