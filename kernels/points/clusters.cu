#include "points/clusters.h"

#include "execution/reduce.h"
#include "points/clusters/friends.h"
#include "points/neighbors/count.h"
#include "points/search/radius.h"

namespace octant {
namespace {

/// By place.
Buffer<bool> findCores(const SearchSetup& setup, int minPoints, const Progress& progress) {
  Device& device = setup.tree().device();
  Buffer<std::int32_t> counts(device, setup.tree().inputSize());
  NeighborResults<Span> others;
  others.count = counts.span();
  countWithinRadius(setup, minPoints, others, progress);
  const auto points = setup.points();
  return tabulate<bool>(device, points.size(), [=] OCTANT_HD(Index place) {
    return others.count[points[place].id] >= minPoints - 1;
  });
}

void markCores(const PointTree& tree, Cores cores, Span<std::int8_t> byId) {
  const auto points = tree.view().points;
  tree.device().fillBytes(byId.data(), 0xff, byId.size());
  forEach(tree.device(), byId.empty() ? 0 : points.size(),
          [=] OCTANT_HD(Index place) { byId[points[place].id] = cores.has(place) ? 1 : 0; });
}

/// Gives each probe the root of its nearest core point, or noIndex.
struct BorderQuery {
  struct Tally {
    Neighbor nearest = Neighbor::none();
    Index root = noIndex;
  };

  Span<const TreePoint> points;
  Cores cores;
  /// By probe.
  Span<const Index> places;
  Span<Index> roots;

  OCTANT_INLINE static Tally start(Index /*probe*/, double /*radius*/) { return {}; }

  OCTANT_INLINE void add(Tally& tally, Index /*probe*/, Link run, double squaredDistance) const {
    const Neighbor neighbor{squaredDistance, points[run.first].id};
    if (cores.has(run.first) && neighbor < tally.nearest) {
      tally = {neighbor, roots[run.first]};
    }
  }

  OCTANT_INLINE void finish(const Tally& tally, Index probe, double /*radius*/) const {
    roots[places[probe]] = tally.root;
  }
};

void attachBorders(const SearchSetup& setup, Cores cores, Span<Index> roots,
                   const Progress& progress) {
  Device& device = setup.tree().device();
  const auto points = setup.points();
  const Buffer<Index> placeBuffer = selectIndices(
      device, points.size(), [=] OCTANT_HD(Index place) { return !cores.has(place); });
  const auto places = placeBuffer.view();
  const auto probes = tabulate<TreePoint>(
      device, places.size(), [=] OCTANT_HD(Index probe) { return points[places[probe]]; });
  searchRadius(setup, probes.view(), BorderQuery{points, cores, places, roots}, progress);
}

/// The reduction of points to what ranks their cluster: see reduce.h.
struct Census {
  struct alignas(8) Value {
    Index size;
    /// Of the lowest id, so that it only rises.
    Index complement;
  };
  using Total = Value;

  OCTANT_INLINE static Value identity() { return {0, 0}; }
  OCTANT_INLINE static Value merge(Value a, Value b) {
    return {a.size + b.size, greater(a.complement, b.complement)};
  }
  OCTANT_INLINE static void commit(Total& total, Value value) {
    atomic::add(total.size, value.size);
    atomic::raise(total.complement, value.complement);
  }
};

/// The clusters' roots, by falling size and then by lowest id.
Buffer<Index> rankClusters(const PointTree& tree, Span<const Census::Total> census) {
  Device& device = tree.device();
  Buffer<Index> ranking = selectIndices(
      device, census.size(), [=] OCTANT_HD(Index place) { return census[place].size > 0; });
  const auto roots = ranking.view();
  const int bits = bitsFor(tree.inputSize());
  auto keys = tabulate<std::uint64_t>(device, roots.size(), [=] OCTANT_HD(Index i) {
    const Census::Total cluster = census[roots[i]];
    return (census.size() - cluster.size) << bits | ~cluster.complement;
  });
  sortByKey(keys, ranking, 2 * bits);
  return ranking;
}

Index labelPoints(const PointTree& tree, Span<const Index> roots,
                  const ClusterResults<Span>& results) {
  Device& device = tree.device();
  const auto points = tree.view().points;
  const auto censusBuffer =
      reduceByGroup<Census>(device, roots.size(), roots.size(), [=] OCTANT_HD(Index place) {
        return Term<Census::Value>{roots[place], {1, ~points[place].id}};
      });
  const auto census = censusBuffer.view();
  const Buffer<Index> rankingBuffer = rankClusters(tree, census);
  const auto ranking = rankingBuffer.view();
  Buffer<Index> rankBuffer(device, roots.size());
  const auto ranks = rankBuffer.span();
  forEach(device, ranking.size(), [=] OCTANT_HD(Index rank) { ranks[ranking[rank]] = rank; });
  forEach(device, roots.size(), [=] OCTANT_HD(Index place) {
    const Index root = roots[place];
    if (root != noIndex && !results.cluster.empty()) {
      results.cluster[points[place].id] = static_cast<std::int32_t>(ranks[root]);
    }
    if (root != noIndex && !results.size.empty()) {
      results.size[points[place].id] = static_cast<std::int32_t>(census[root].size);
    }
  });
  return static_cast<Index>(ranking.size());
}

} // namespace

Index findClusters(const PointTree& tree, const ClusterSearch& search,
                   const ClusterResults<Span>& results, const Progress& progress) {
  if (search.minPoints < 1) {
    throw Error("A cluster needs at least 1 point.");
  }
  NeighborSearch reach;
  reach.kind = NeighborSearch::Kind::Radius;
  reach.radius = search.radius;
  reach.pointRoundoff = search.pointRoundoff;
  reach.period = search.period;
  checkSearch(tree, reach);
  for (const Span<std::int32_t> labels : {results.cluster, results.size}) {
    tree.device().fillBytes(labels.data(), 0xff, labels.size() * sizeof(std::int32_t));
  }

  const SearchSetup setup(tree, reach);
  const bool allAreCores = search.minPoints == 1;
  const double counted = allAreCores ? 0 : 0.3;
  const Buffer<bool> coreFlags =
      allAreCores ? Buffer<bool>()
                  : findCores(setup, search.minPoints, portion(progress, 0, counted));
  const Cores cores{coreFlags.view()};
  Buffer<Index> roots = joinFriends(setup, cores, portion(progress, counted, 1 - counted));
  if (!allAreCores) {
    attachBorders(setup, cores, roots.span(), portion(progress, 1 - counted, 1));
  }
  markCores(setup.tree(), cores, results.core);
  return labelPoints(setup.tree(), roots.view(), results);
}

Index findClusters(const PointTree& tree, const ClusterSearch& search,
                   const ClusterResults<Sink>& results, const Progress& progress) {
  Device& device = tree.device();
  ClusterResults<Buffer> buffers{{device, results.cluster ? tree.inputSize() : 0},
                                 {device, results.size ? tree.inputSize() : 0},
                                 {device, results.core ? tree.inputSize() : 0}};
  const Index count = findClusters(
      tree, search, {buffers.cluster.span(), buffers.size.span(), buffers.core.span()}, progress);
  download(buffers.cluster, results.cluster);
  download(buffers.size, results.size);
  download(buffers.core, results.core);
  return count;
}

} // namespace octant
