// A pair belongs to its lower point if that one has the other as a neighbour, and else to the
// higher.
#include "execution/algorithms.h"
#include "points/neighbors/nearest.h"
#include "points/search/pairs.h"
#include "points/search/radius.h"

namespace octant {
namespace {

struct RadiusPairQuery {
  using Tally = std::uint64_t;

  Span<const TreePoint> points;
  Radii radii;
  PairWriter writer;

  OCTANT_INLINE Tally start(Index place, double /*radius*/) const { return writer.start(place); }

  OCTANT_INLINE void add(Tally& cursor, Index place, Link run, double squaredDistance) const {
    const TreePoint own = points[place];
    const Index firstHigher = partitionPoint(
        run.first, run.end(), [&](Index other) { return points[other].id <= own.id; });
    for (Index other = run.first; !radii.byId.empty() && other < firstHigher; ++other) {
      const double radius = radii.of(points[other].id);
      if (!Radii::isValid(radius) ||
          !radii.reaches(radius, own.position, points[other].position, squaredDistance)) {
        writer.add(cursor, own.id, points[other].id);
      }
    }
    if (writer.isCounting()) {
      cursor += run.end() - firstHigher;
      return;
    }
    for (Index other = firstHigher; other < run.end(); ++other) {
      writer.add(cursor, own.id, points[other].id);
    }
  }

  OCTANT_INLINE void finish(Tally cursor, Index place, double /*radius*/) const {
    writer.finish(cursor, place);
  }
};

void writeNearestPairs(const PointTree& tree, const Metric& metric, Span<const std::int32_t> ids,
                       Span<const Index> places, std::size_t count, const PairWriter& writer) {
  const auto points = tree.view().points;
  forEach(tree.device(), points.size(), [=] OCTANT_HD(Index place) {
    const auto neighborOf = [&](Index from, Index id) {
      return id != noIndex ? Neighbor{metric.squaredDistance(points[places[from]].position,
                                                             points[places[id]].position),
                                      id}
                           : Neighbor::none();
    };
    const Index own = points[place].id;
    std::uint64_t cursor = writer.start(place);
    for (std::size_t i = 0; i < count && ids[own * count + i] >= 0; ++i) {
      const auto other = static_cast<Index>(ids[own * count + i]);
      const auto othersLast = static_cast<Index>(ids[other * count + count - 1]);
      if (own < other || neighborOf(other, othersLast) < neighborOf(other, own)) {
        writer.add(cursor, own, other);
      }
    }
    writer.finish(cursor, place);
  });
}

} // namespace

Buffer<NeighborPair> neighborGraph(const PointTree& tree, const NeighborSearch& search,
                                   const std::function<void(std::size_t pairs)>& admit,
                                   const Progress& progress) {
  checkSearch(tree, search);
  const SearchSetup setup(tree, search);
  if (search.kind == NeighborSearch::Kind::Radius) {
    return collectPairs(tree, admit, [&](const PairWriter& writer) {
      searchRadius(setup, setup.points(), RadiusPairQuery{setup.points(), setup.radii, writer},
                   writer.share(progress));
    });
  }
  const auto count = static_cast<std::size_t>(search.count);
  Buffer<std::int32_t> ids(tree.device(), count * tree.inputSize());
  NeighborResults<Span> rows;
  rows.ids = ids.span();
  findNearest(setup, search.count, rows, progress);
  const Buffer<Index> places = setup.tree().placesById();
  return collectPairs(tree, admit, [&](const PairWriter& writer) {
    writeNearestPairs(setup.tree(), setup.metric, ids.view(), places.view(), count, writer);
  });
}

} // namespace octant
