#include "points/neighbors.h"

#include "points/neighbors/count.h"
#include "points/neighbors/nearest.h"
#include "points/neighbors/results.h"
#include "points/search/radius.h"

namespace octant {
namespace {

struct SummaryQuery {
  using Tally = NeighborSummary;

  Span<const TreePoint> points;
  NeighborResults<Span> results;

  OCTANT_INLINE static Tally start(Index /*place*/, double /*radius*/) { return {}; }

  OCTANT_INLINE void add(Tally& tally, Index place, Link run, double squaredDistance) const {
    const Index others = run.count() - (place - run.first < run.count() ? 1 : 0);
    if (others == 0) {
      return;
    }
    tally.count += others;
    tally.distanceSum += others * std::sqrt(squaredDistance);
    if (squaredDistance <= tally.nearest.squaredDistance) {
      const Index lowestId = points[run.first != place ? run.first : run.first + 1].id;
      tally.nearest = lesser(tally.nearest, {squaredDistance, lowestId});
    }
  }

  OCTANT_INLINE void finish(const Tally& tally, Index place, double radius) const {
    write(results, points[place].id, tally, radius);
  }
};

/// Calls `visit(a.x, b.x...)` for each result array x.
template <class Visit, class... Results>
void forEachArray(Visit visit, Results&... results) {
  visit(results.meanDistance...);
  visit(results.count...);
  visit(results.nearestId...);
  visit(results.nearestDistance...);
  visit(results.density...);
  visit(results.ids...);
}

/// Cuts each row of nearest ids down to those within the point's radius.
void dropBeyondRadius(const SearchSetup& setup, int count, Span<std::int32_t> ids) {
  const PointTree& tree = setup.tree();
  const Metric metric = setup.metric;
  const Radii radii = setup.radii;
  const Buffer<Index> placeBuffer = setup.tree().placesById();
  const auto places = placeBuffer.view();
  const auto points = tree.view().points;
  forEach(tree.device(), points.size(), [=] OCTANT_HD(Index place) {
    const TreePoint own = points[place];
    const double radius = radii.of(own.id);
    const Span<std::int32_t> row = ids.slice(static_cast<std::size_t>(own.id) * count, count);
    int kept = 0;
    for (int i = 0; i < count && row[i] >= 0; ++i) {
      const std::int32_t id = row[i];
      const Vec3d other = points[places[id]].position;
      row[i] = -1;
      if (Radii::isValid(radius) &&
          radii.reaches(radius, own.position, other, metric.squaredDistance(own.position, other))) {
        row[kept++] = id;
      }
    }
  });
}

void findWithinRadius(const SearchSetup& setup, int count, const NeighborResults<Span>& results,
                      const Progress& progress) {
  const auto points = setup.points();
  const double summariesDone = results.ids.empty() ? 1 : 0.5;
  if (needsDistances(results)) {
    searchRadius(setup, points, SummaryQuery{points, results}, portion(progress, 0, summariesDone));
  } else {
    countWithinRadius(setup, noIndex, results, portion(progress, 0, summariesDone));
  }
  if (!results.ids.empty()) {
    NeighborResults<Span> rows;
    rows.ids = results.ids;
    findNearest(setup, count, rows, portion(progress, summariesDone, 1));
    dropBeyondRadius(setup, count, results.ids);
  }
}

} // namespace

void findNeighbors(const PointTree& tree, const NeighborSearch& search,
                   const NeighborResults<Span>& results, const Progress& progress) {
  checkSearch(tree, search);
  if (tree.size() < tree.inputSize() || !search.radii.empty()) {
    // The points that are skipped keep these bytes, which read as NaN or -1.
    forEachArray(
        [&](auto array) {
          tree.device().fillBytes(array.data(), 0xff, array.size() * sizeof(*array.data()));
        },
        results);
  }
  const SearchSetup setup(tree, search);
  if (search.kind == NeighborSearch::Kind::Nearest) {
    findNearest(setup, search.count, results, progress);
  } else {
    findWithinRadius(setup, search.count, results, progress);
  }
}

void findNeighbors(const PointTree& tree, const NeighborSearch& search,
                   const NeighborResults<Sink>& results, const Progress& progress) {
  checkSearch(tree, search);
  NeighborResults<Buffer> buffers;
  NeighborResults<Span> spans;
  forEachArray(
      [&](const auto& sink, auto& buffer, auto& span) {
        const bool holdsRows = static_cast<const void*>(&sink) == &results.ids;
        const std::size_t width = holdsRows ? search.count : 1;
        buffer = {tree.device(), sink ? width * tree.inputSize() : 0};
        span = buffer.span();
      },
      results, buffers, spans);
  findNeighbors(tree, search, spans, progress);
  forEachArray([](const auto& buffer, const auto& sink) { download(buffer, sink); }, buffers,
               results);
}

} // namespace octant
