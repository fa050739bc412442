// nanoflann on the points of P2 and P3: float32, on all cores, over points in curve order and at
// the best of three leaf sizes. Its build is not timed.
#include <array>
#include <nanoflann.hpp>

#include "rows.h"
#include "sorted_points.h"
#include "support/describe.h"
#include "support/neighbor_oracle.h"

namespace octant::test {
namespace {

// NOLINTBEGIN(readability-identifier-naming): nanoflann calls these by name.
struct Cloud {
  const SortedPoints& points;

  std::size_t kdtree_get_point_count() const { return points.size(); }
  float kdtree_get_pt(std::size_t place, std::size_t axis) const {
    return (&points[place].x)[axis];
  }
  template <class Bounds>
  bool kdtree_get_bbox(Bounds& /*bounds*/) const {
    return false;
  }
};
// NOLINTEND(readability-identifier-naming)

using KdTree =
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 3>;

/// A result set that stores nothing.
struct Counter {
  float squaredRadius;
  std::int32_t count = 0;

  float worstDist() const { return squaredRadius; }
  static bool full() { return true; }
  bool addPoint(float /*squaredDistance*/, Index /*place*/) {
    ++count;
    return true;
  }
};

/// `search(tree, place)` answers one point.
template <class Search>
double bestTime(const SortedPoints& points, Search search) {
  const Cloud cloud{points};
  double best = infinity;
  for (const std::size_t leafSize : {12, 24, 48}) {
    const KdTree tree(3, cloud, {leafSize});
    const auto searchAll = [&] {
      tbb::parallel_for(std::size_t{0}, points.size(), [&](std::size_t i) { search(tree, i); });
    };
    best = std::min(best, warmMilliseconds(cpuDevice(), searchAll));
  }
  return best;
}

Measurement measureNearest(const Options& options, const Points& points) {
  constexpr int count = Queries::otherNeighbors + 1;
  const SortedPoints sorted(points);
  std::vector<std::array<Index, count>> rows(points.size());
  const double time = bestTime(sorted, [&](const KdTree& tree, std::size_t place) {
    std::array<Index, count> found{};
    std::array<float, count> squaredDistances{};
    tree.knnSearch(&sorted[place].x, count, found.data(), squaredDistances.data());
    std::transform(found.begin(), found.end(), rows[sorted.idAt(place)].begin(),
                   [&](Index other) { return sorted.idAt(other); });
  });

  // Float breaks ties its own way, so only the distance to the last neighbour is judged.
  const double tolerance = 8 * floatRoundoff * boundsOf(points).diagonal();
  const auto judge = [&](std::size_t id) {
    const Index last = neighborsOf(points, nearest(Queries::otherNeighbors), id).back();
    return mismatch("distance", length(points[rows[id].back()] - points[id]),
                    length(points[last] - points[id]), tolerance);
  };
  return {time, {}, faultInSample(options, points.size(), judge)};
}

Measurement measureCounts(const Options& options, const Points& points, double radius) {
  const SortedPoints sorted(points);
  std::vector<std::int32_t> counts(points.size());
  const double time = bestTime(sorted, [&](const KdTree& tree, std::size_t place) {
    Counter counter{static_cast<float>(squared(radius))};
    tree.findNeighbors(counter, &sorted[place].x, {});
    counts[sorted.idAt(place)] = counter.count - 1;
  });

  const auto judge = [&](std::size_t id) {
    const auto count = static_cast<double>(neighborsOf(points, within(radius), id).size());
    return mismatch("count", counts[id], count, 1);
  };
  return {time, {}, faultInSample(options, points.size(), judge)};
}

} // namespace

void addNanoflannRows(const Options& options, const Queries& queries) {
  const auto addNearestRow = [&](const std::string& row, const Lazy<Points>& points) {
    addRow(
        row + "/nanoflann", [=] { return measureNearest(options, points()); }, row);
  };
  const auto addCountRow = [&](const std::string& row, const Lazy<Points>& points,
                               const Lazy<double>& radius) {
    addRow(
        row + "/nanoflann", [=] { return measureCounts(options, points(), radius()); }, row);
  };
  addNearestRow("P2/uniform", queries.uniform);
  addNearestRow("P2/surface", queries.surface);
  addNearestRow("P2/clusters", queries.clusters);
  addNearestRow("P2/lattice", queries.lattice);
  addCountRow("P3/uniform", queries.uniform, queries.ballRadius);
  addCountRow("P3/surface", queries.surface, queries.discRadius);
}

} // namespace octant::test
