#include "points/nearest.h"

#include <algorithm>
#include <vector>

#include "points/nearest_packet.h"
#include "points/nearest_solo.h"

namespace octant {
namespace {

struct NearestSearch {
  Device& device;
  PointTreeView tree;
  Metric metric;
  int count;
  NeighborResults<Span> results;

  template <int Capacity>
  void runInPackets(Index first, Index size) const {
    UnorderedList<Index> stragglers(device, size);
    metric.specialize([&](auto periodic) {
      using Kernel = NearestPacketKernel<Capacity, decltype(periodic)::value>;
      forEachGroup(device, divideUp(size, lanes::width),
                   Kernel{tree, metric, count, results, stragglers.appender(), first});
    });
    forEachGroup(device, stragglers.count.view(), size,
                 NearestSoloKernel<128>{tree, metric, count, results, stragglers.items.view(), 0});
  }

  template <int Capacity>
  void runAlone(Index first, Index size) const {
    forEachGroup(device, size,
                 NearestSoloKernel<Capacity>{tree, metric, count, results, {}, first});
  }

  void operator()(Index first, Index size) const {
    if (count <= 16) {
      runInPackets<16>(first, size);
    } else if (count <= 32) {
      runInPackets<32>(first, size);
    } else if (count <= 256) {
      runAlone<512>(first, size);
    } else {
      runAlone<2 * NeighborSearch::maxCount>(first, size);
    }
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
  forEachGroup(device, sampleCount,
               NearestSoloKernel<2 * NeighborSearch::maxCount>{view, setup.metric, count, results,
                                                               places.view(), 0});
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
  const PointTree& tree = setup.tree();
  runInSlices(tree.device(), tree.size(), progress,
              NearestSearch{tree.device(), tree.view(), setup.metric, count, results});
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
