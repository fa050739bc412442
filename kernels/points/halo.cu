#include "points/halo.h"

#include "execution/algorithms.h"
#include "points/by_id.h"
#include "points/search/nearest.h"

namespace octant {
namespace {

/// The places of all the points below a node.
OCTANT_INLINE Link placesBelow(const PointTreeView& tree, Link link) {
  Link first = link;
  Link last = link;
  while (!first.isLeaf()) {
    first = tree.nodes[first.first].link;
  }
  while (!last.isLeaf()) {
    last = tree.nodes[last.end() - 1].link;
  }
  return Link::toItems(first.first, last.end() - first.first);
}

/// A place that is near `position`, though not always the nearest.
OCTANT_INLINE Index descendTo(const PointTreeView& tree, Vec3d position) {
  const auto leastIn = [](Link link, auto measure) {
    Neighbor best = Neighbor::none();
    for (Index index = link.first; index < link.end(); ++index) {
      const Neighbor offered{measure(index), index};
      best = offered < best ? offered : best;
    }
    return best.id;
  };
  const auto gapTo = [&](Index node) { return tree.nodes[node].squaredGapTo(position); };
  Link link = tree.nodes[0].firstPoints(1);
  while (!link.isLeaf()) {
    link = tree.nodes[leastIn(link, gapTo)].firstPoints(1);
  }
  return leastIn(
      link, [&](Index place) { return squaredLength(tree.points[place].position - position); });
}

/// The distance from `center` that holds `count` points about a place. The tree has so many.
OCTANT_INLINE double reachAlongCurve(const PointTreeView& tree, Index place, Vec3d center,
                                     int count) {
  const auto squaredDistanceTo = [&](Index other) {
    return other < tree.points.size() ? squaredLength(tree.points[other].position - center)
                                      : infinity;
  };
  // The run grows at whichever end is nearer. Before place 0 the index wraps.
  Index after = place;
  Index before = place - 1;
  double ahead = squaredDistanceTo(after);
  double behind = squaredDistanceTo(before);
  double farthest = 0;
  for (int taken = 0; taken < count; ++taken) {
    farthest = greater(farthest, lesser(ahead, behind));
    if (ahead <= behind) {
      ahead = squaredDistanceTo(++after);
    } else {
      behind = squaredDistanceTo(--before);
    }
  }
  return std::sqrt(farthest);
}

/// The answer that cuts the probes' balls to their last neighbour.
struct Shrinker {
  static constexpr bool probesAreOwn = false;
  static constexpr bool mayBePeriodic = false;

  Probes probes;
  Span<Ball> balls;

  OCTANT_INLINE static constexpr bool needsDistances() { return false; }
  OCTANT_INLINE static Span<std::int32_t> ids() { return {}; }
  OCTANT_INLINE static Index tagOf(Index id) { return id; }

  template <class IdAt>
  OCTANT_INLINE void operator()(Index probe, const NeighborSummary& /*summary*/, double radius,
                                IdAt /*idAt*/) const {
    Ball& ball = balls[probes[probe].id];
    ball.radius = lesser(ball.radius, radius);
  }
};

/// A node near the root.
struct Top {
  Patch patch;
  Link link;
};

struct Catcher {
  PointTreeView tree;
  Metric metric;
  Index mostCopies;
  Span<const Ball> balls;
  Span<bool> holdsAny;
  /// By place, the number of caught runs that start there less those that end there. So a node
  /// that a ball holds whole costs no more than one point.
  Span<std::uint64_t> steps;

  OCTANT_INLINE void take(Index ball, Link run) const {
    holdsAny[ball] = true;
    atomic::add(steps[run.first], std::uint64_t{1});
    atomic::add(steps[run.end()], ~std::uint64_t{0});
  }

  OCTANT_INLINE void operator()(Index index) const {
    const Ball ball = balls[index];
    Link stack[maxOctreeDepth + 1];
    int depth = 0;
    stack[0] = Link::toNodes(0, 1);
    while (depth >= 0) {
      const PointNode node = tree.nodes[stack[depth].first];
      stack[depth] = Link::toNodes(stack[depth].first + 1, stack[depth].count() - 1);
      depth -= stack[depth].count() == 0 ? 1 : 0;
      const Vec3d half = convert<double>(node.halfWidth);
      if (!ball.reaches(metric, node.center, half)) {
        continue;
      }
      if (node.isPile != 0 && mostCopies > 0) {
        take(index, node.firstPoints(mostCopies));
      } else if (node.isPile != 0 ||
                 (mostCopies == 0 && ball.radiusToHold(metric, node.center, half) <= ball.radius)) {
        take(index, placesBelow(tree, node.link));
      } else if (node.link.isLeaf()) {
        takeFromLeaf(index, node.link);
      } else {
        stack[++depth] = node.link;
      }
    }
  }

  OCTANT_INLINE void takeFromLeaf(Index ball, Link leaf) const {
    for (Index place = leaf.first; place < leaf.end(); ++place) {
      if (balls[ball].reaches(metric, tree.points[place].position)) {
        take(ball, Link::toItems(place, 1));
      }
    }
  }
};

} // namespace

std::vector<Patch> coverOf(const PointTree& tree) {
  constexpr Index mostNodes = 160;
  const std::vector<Index>& ends = tree.generationEnds();
  if (ends.empty()) {
    return {};
  }
  const PointTreeView view = tree.view();
  const Index count = *(std::upper_bound(ends.begin(), ends.end(), mostNodes) - 1);
  const auto tops = download(tabulate<Top>(tree.device(), count, [=] OCTANT_HD(Index index) {
    const PointNode node = view.nodes[index];
    return Top{{node.center, convert<double>(node.halfWidth), placesBelow(view, node.link).count()},
               node.link};
  }));

  std::vector<Patch> cover;
  for (std::vector<Index> pending{0}; !pending.empty();) {
    const Top& top = tops[pending.back()];
    pending.pop_back();
    if (top.link.isLeaf() || top.link.end() > count) {
      cover.push_back(top.patch);
      continue;
    }
    for (Index child = top.link.first; child < top.link.end(); ++child) {
      pending.push_back(child);
    }
  }
  return cover;
}

void shrinkRoughly(const PointTree& tree, int count, std::vector<Ball>& balls) {
  if (tree.size() < static_cast<Index>(count)) {
    return;
  }
  Buffer<Ball> buffer = upload(tree.device(), sourceOf(balls));
  const auto shrunk = buffer.span();
  const PointTreeView view = tree.view();
  forEach(tree.device(), shrunk.size(), [=] OCTANT_HD(Index index) {
    Ball& ball = shrunk[index];
    ball.radius = lesser(ball.radius,
                         reachAlongCurve(view, descendTo(view, ball.center), ball.center, count));
  });
  download(buffer, sinkInto(balls.data()));
}

std::vector<double> roughRadii(const PointTree& tree, int count) {
  const PointTreeView view = tree.view();
  const bool hasEnough = tree.size() >= static_cast<Index>(count);
  return download(scatterToIds<double>(tree, [=] OCTANT_HD(Index place) {
    return hasEnough ? reachAlongCurve(view, place, view.points[place].position, count) : infinity;
  }));
}

void shrinkToNearest(const PointTree& tree, Vec3d period, int count, std::vector<Ball>& balls) {
  Device& device = tree.device();
  NeighborSearch search;
  search.period = period;
  const SearchSetup setup(tree, search);
  double farthest = 0;
  for (const Ball& ball : balls) {
    farthest = greater(farthest, largestMagnitude(ball.center));
  }

  Buffer<Ball> buffer = upload(device, sourceOf(balls));
  const auto shrunk = buffer.span();
  const auto centerOf = [=] OCTANT_HD(Index index) { return shrunk[index].center; };
  const Buffer<TreePoint> probes =
      sortProbes(device, tabulate<Vec3d>(device, shrunk.size(), centerOf).view());
  const Metric metric(period, setup.metric.spread() + farthest);
  const NearestSearch<Shrinker> nearest{
      device, {setup.tree().view(), probes.view(), metric, count}, {probes.view(), shrunk}};
  const auto size = static_cast<Index>(probes.size());
  // Only the kernels that matter for speed, since each takes long to compile.
  if (count <= 32 && !metric.isPeriodic()) {
    nearest.runInPackets<32>(0, size);
  } else if (count <= 128) {
    nearest.runAlone<128>(0, size);
  } else {
    nearest.runAlone<NeighborSearch::maxCount>(0, size);
  }
  download(buffer, sinkInto(balls.data()));
}

Catch pointsWithin(const PointTree& tree, Vec3d period, const std::vector<Ball>& balls,
                   Index mostCopies) {
  if (tree.size() == 0 || balls.empty()) {
    return {};
  }
  Device& device = tree.device();
  const Buffer<Ball> ballBuffer = upload(device, sourceOf(balls));
  auto flagBuffer = Buffer<bool>::filled(device, balls.size(), 0);
  auto stepBuffer = Buffer<std::uint64_t>::filled(device, tree.size() + 1, 0);
  const auto holdsAny = flagBuffer.span();
  const auto steps = stepBuffer.span();
  const PointTreeView view = tree.view();
  forEachLong(device, balls.size(),
              Catcher{view, Metric(period), mostCopies, ballBuffer.view(), holdsAny, steps});
  device.exclusiveScan(steps.data(), steps.size());

  Buffer<Index> caught = selectIndices(
      device, tree.size(), [=] OCTANT_HD(Index place) { return steps[place + 1] != 0; });
  const auto ids = caught.span();
  forEach(device, ids.size(), [=] OCTANT_HD(Index i) { ids[i] = view.points[ids[i]].id; });
  return {download(caught),
          download(selectIndices(device, holdsAny.size(),
                                 [=] OCTANT_HD(Index ball) { return holdsAny[ball]; }))};
}

} // namespace octant
