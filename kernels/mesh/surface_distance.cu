#include "mesh/surface_distance.h"

#include "execution/algorithms.h"
#include "mesh/nearest_packet.h"
#include "mesh/nearest_solo.h"
#include "mesh/signs.h"
#include "octree/query_order.h"

namespace octant {
namespace {

/// A query that its packet gave up on.
struct Straggler {
  Index id;
  float reach;
};

/// Queries are answered in curve order, and their results stored in input order.
struct Queries {
  TriangleTreeView tree;
  PointSpan points;
  Span<const Index> order;
  double maxDistance;
  DistanceResults<Span> results;
  /// The place in the tree of each point's nearest triangle. Empty unless a later step needs it.
  Span<Index> nearestPlaces;

  OCTANT_INLINE void prefetchFor(Index id) const {
    points.prefetch(id);
    prefetch(results.distance[id]);
    if (!results.closestTriangle.empty()) {
      prefetch(results.closestTriangle[id]);
    }
  }

  OCTANT_INLINE void answer(Index id, NearestTriangle nearest) const {
    double distance = std::sqrt(nearest.squaredDistance);
    if (nearest.place == noIndex || distance > maxDistance) {
      nearest = NearestTriangle::none();
      distance = notANumber;
    }
    results.distance[id] = distance;
    if (!results.closestTriangle.empty()) {
      results.closestTriangle[id] = static_cast<std::int32_t>(nearest.id);
    }
    if (!nearestPlaces.empty()) {
      nearestPlaces[id] = nearest.place;
    }
  }
};

struct PacketKernel {
  using Scratch = NearestPacket::Scratch;
  static constexpr int residentGroups = 32;
  static constexpr InstructionSet hostSet = InstructionSet::Avx512;

  Queries queries;
  Appender<Straggler> stragglers;
  float maxReach;
  Index begin, end;
  /// A group takes several packets in a row, because each gives the next a better hint than the
  /// guess that the first gets.
  Index queriesPerGroup;
  Span<const Index> guesses;

  OCTANT_INLINE void operator()(Index group, Scratch& scratch) const {
    const Index groupBegin = begin + group * queriesPerGroup;
    const Index groupEnd = lesser(groupBegin + queriesPerGroup, end);
    Index hint = guesses[group];
    OCTANT_UNROLL_BY(1)
    for (Index first = groupBegin; first < groupEnd; first += lanes::width) {
      PerLane<Index> ids;
      lanes::each([&](int lane) { ids[lane] = queries.order[lesser(first + lane, end - 1)]; });
      lanes::each([&](int lane) {
        queries.prefetchFor(queries.order[lesser(first + lanes::width + lane, end - 1)]);
      });
      const auto pointOf = [&](int lane) { return queries.points[ids[lane]]; };
      NearestPacket packet(queries.tree, scratch, maxReach);
      packet.search(hint, pointOf);
      hint = packet.hintForNext();
      lanes::each([&](int lane) {
        if (first + lane >= end) {
          return;
        }
        if (packet.gaveUp(lane) && isUsable(pointOf(lane))) {
          stragglers({ids[lane], packet.reach(lane)});
        } else {
          queries.answer(ids[lane], packet.nearest(lane));
        }
      });
    }
  }
};

struct SoloKernel {
  using Scratch = LeafFeed::Scratch;
  static constexpr int residentGroups = 16;

  Queries queries;
  Span<const Straggler> stragglers;

  OCTANT_INLINE void operator()(Index group, Scratch& scratch) const {
    const Straggler straggler = stragglers[group];
    const double reach = straggler.reach < NearestPacket::unbounded
                             ? straggler.reach
                             : queries.maxDistance * queries.tree.boxes.space.scale;
    const NearestTriangle nearest =
        findNearestAlone(queries.tree, queries.points[straggler.id], reach, scratch);
    lanes::once([&] { queries.answer(straggler.id, nearest); });
  }
};

void findNearest(Device& device, const Queries& queries, Index first, Index count) {
  UnorderedList<Straggler> stragglers(device, count);
  // Long groups must not leave the device idle while the last ones finish.
  constexpr std::size_t mostPackets = 4;
  const std::size_t packets = divideUp(count, saturatingGroups(device) * 16 * lanes::width);
  const auto perGroup =
      static_cast<Index>(lesser<std::size_t>(packets, mostPackets) * lanes::width);
  const auto guesses =
      tabulate<Index>(device, divideUp(count, perGroup), [=] OCTANT_HD(Index group) {
        const Index turn = first + lesser(group * perGroup + lanes::width / 2, count - 1);
        return guessNearestLeaf(queries.tree.boxes, queries.points[queries.order[turn]]);
      });
  const float maxReach = NearestPacket::reachOf(queries.maxDistance, queries.tree.boxes.space);
  forEachGroup(device, guesses.size(),
               PacketKernel{queries, stragglers.appender(), maxReach, first, first + count,
                            perGroup, guesses.view()});
  forEachGroup(device, stragglers.count.view(), count,
               SoloKernel{queries, stragglers.items.view()});
}

void findClosestPoints(Device& device, const Queries& queries) {
  forEach(device, queries.points.size(), [=] OCTANT_HD(Index id) {
    const Index place = queries.nearestPlaces[id];
    Vec3d position{notANumber, notANumber, notANumber};
    if (place != noIndex) {
      const Corners corners =
          cornersOf(queries.tree.vertices, queries.tree.triangles[place].corners);
      position = closestPoint(queries.points[id], corners).position;
    }
    queries.results.closestPoint[id] = position;
  });
}

/// Points that are far apart along a sliver have the same leaves to search, and neighbours across
/// slivers do not. So there the points are ordered by the leaf that seems nearest.
Buffer<Index> sortByNearestLeaf(const TriangleTree& tree, PointSpan points, Span<const Index> ids) {
  const BoxTreeView boxes = tree.view().boxes;
  auto order =
      tabulate<Index>(tree.device(), ids.size(), [=] OCTANT_HD(Index turn) { return ids[turn]; });
  auto leaves = tabulate<std::uint32_t>(tree.device(), ids.size(), [=] OCTANT_HD(Index turn) {
    return boxes.nodes[guessNearestLeaf(boxes, points[ids[turn]])].anchor.link.first;
  });
  sortByKey(leaves, order, bitsFor(tree.size()));
  return order;
}

} // namespace

void surfaceDistance(const TriangleTree& tree, const DistanceQuery& query, PointSpan points,
                     const DistanceResults<Span>& results, const Progress& progress) {
  if ((query.sign != Sign::None || !results.body.empty()) && query.solids == nullptr) {
    throw Error("Signs and bodies need the surface's solids.");
  }
  if (!(query.maxDistance >= 0)) {
    throw Error("The largest distance must not be negative.");
  }
  if (points.size() == 0) {
    return;
  }
  Device& device = tree.device();
  const bool signsInside =
      (query.sign == Sign::Automatic || query.sign == Sign::Inside) && query.solids->solidCount > 0;
  const bool signsSheets = query.sign == Sign::Automatic && query.solids->sheetCount > 0;
  const bool signsBehind = signsSheets || query.sign == Sign::Normal;

  const Buffer<Index> curveOrder = sortAlongCurve(device, points);
  const Buffer<Index> leafOrder =
      tree.hasSlivers() ? sortByNearestLeaf(tree, points, curveOrder.view()) : Buffer<Index>();
  Buffer<Index> places(device, signsBehind || !results.closestPoint.empty() ? points.size() : 0);
  const Queries queries{
      tree.view(),       points,  (leafOrder.empty() ? curveOrder : leafOrder).view(),
      query.maxDistance, results, places.span()};
  const double measured = query.sign == Sign::None ? 1 : 0.7;
  runInSlices(device, points.size(), portion(progress, 0, measured),
              [&](Index first, Index count) { findNearest(device, queries, first, count); });
  if (!results.closestPoint.empty()) {
    findClosestPoints(device, queries);
  }
  device.fillBytes(results.body.data(), 0xff, results.body.size() * sizeof(std::int32_t));
  runInSlices(device, points.size(), portion(progress, measured, 1), [&](Index first, Index count) {
    const MeasuredPoints slice{points, curveOrder.view().slice(first, count), results.distance};
    if (signsInside || !results.body.empty()) {
      findInside(device, tree.view(), query.solids->view(tree), slice,
                 {signsInside, results.body, query.maxDistance});
    }
    if (signsBehind) {
      negateBehind(device, tree.view(), query.solids->view(tree), slice, places.view(),
                   signsSheets);
    }
  });
}

void surfaceDistance(const TriangleTree& tree, const DistanceQuery& query,
                     const PointSource& points, const DistanceResults<Sink>& results,
                     const Progress& progress) {
  Batches batches(tree.device(), sizeOf(points), distanceBatchSize);
  const auto batchPoints = streamPoints(batches, points);
  const DistanceResults<BatchView> views{
      batches.output(results.distance), batches.output(results.closestPoint),
      batches.output(results.closestTriangle), batches.output(results.body)};
  batches.run(progress, [&](const Batch& batch) {
    surfaceDistance(tree, query, batchPoints(),
                    {views.distance(), views.closestPoint(), views.closestTriangle(), views.body()},
                    batch.progress);
  });
}

} // namespace octant
