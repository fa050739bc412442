#include "points/nearest_point.h"

#include "execution/algorithms.h"
#include "octree/query_order.h"
#include "points/search/lane_walk.h"

namespace octant {
namespace {

/// Larger batches make denser packets, and smaller ones hide more of the transfers.
constexpr std::size_t batchSize = std::size_t{1} << 22;

/// Each lane's nearest point so far, for a LaneWalk.
struct NearestPoint {
  static constexpr bool keepsOne = true;

  Span<const TreePoint> points;
  /// Or noIndex.
  PerLane<Index> places{noIndex};
  PerLane<double> bounds{-infinity};

  OCTANT_INLINE static Index count() { return 1; }
  OCTANT_INLINE double bound(int lane) const { return bounds[lane]; }
  OCTANT_INLINE void seed(int lane, Vec3d query, Index place) { measure(lane, query, place); }

  OCTANT_INLINE void measure(int lane, Vec3d query, Index place) {
    const TreePoint point = points[place];
    const double squaredDistance = squaredLength(query - point.position);
    if (squaredDistance < bounds[lane] ||
        (squaredDistance == bounds[lane] &&
         (places[lane] == noIndex || point.id < points[places[lane]].id))) {
      bounds[lane] = squaredDistance;
      places[lane] = place;
    }
  }
};

/// Queries are answered in curve order, and their results stored in input order.
struct NearestPointKernel {
  using Walk = LaneWalk<NearestPoint>;
  using Scratch = Walk::Scratch;
  static constexpr int residentGroups = 32;
  static constexpr InstructionSet hostSet = InstructionSet::Avx512;

  PointTreeView tree;
  PointSpan queries;
  Span<const Index> order;
  Index queriesPerPacket;
  Radii limit;
  NearestPointResults<Span> results;

  OCTANT_INLINE void operator()(Index group, Scratch& scratch) const {
    const Index first = group * queriesPerPacket;
    const Index count = lesser(queriesPerPacket, static_cast<Index>(order.size()) - first);
    const auto idOf = [&](int lane) { return order[first + lesser<Index>(lane, count - 1)]; };
    const lanes::Mask occupied = lanes::firstLanes(static_cast<int>(count));
    if (tree.points.empty()) {
      lanes::eachOf(occupied, [&](int lane) { answer(idOf(lane), noIndex); });
      return;
    }
    prefetchAround(first, count);
    const double squaredLimit = squared(limit.widened(limit.uniform, largestCoordinate));
    NearestPoint nearest{tree.points};
    LaneVec3<double> asked;
    lanes::each([&](int lane) {
      const Vec3d query = queries[idOf(lane)];
      const bool usable = isUsable(query);
      // Any point of a speck will do, and measuring them all would gain nothing.
      const bool seesASpeck = usable && Walk::isASpeck(tree, query);
      asked.set(lane, usable ? query : Vec3d{0, 0, 0});
      nearest.places[lane] = seesASpeck ? 0 : noIndex;
      nearest.bounds[lane] = usable && !seesASpeck ? squaredLimit : -infinity;
    });
    Walk(tree, nearest, scratch).search([&](int lane) { return asked[lane]; });
    lanes::eachOf(occupied, [&](int lane) { answer(idOf(lane), nearest.places[lane]); });
  }

  /// In input order a packet is scattered: this one's results, and the next one's queries.
  OCTANT_INLINE void prefetchAround(Index first, Index count) const {
    for (std::size_t place = first; place < first + count; ++place) {
      queries.prefetch(order[lesser(place + count, order.size() - 1)]);
      const auto prefetchIn = [&](auto column) {
        if (!column.empty()) {
          prefetch(column[order[place]]);
        }
      };
      prefetchIn(results.distance);
      prefetchIn(results.id);
      prefetchIn(results.offset);
    }
  }

  OCTANT_INLINE void answer(Index id, Index place) const {
    Vec3d offset{notANumber, notANumber, notANumber};
    Index nearest = noIndex;
    if (place != noIndex) {
      const Vec3d query = queries[id];
      const TreePoint point = tree.points[place];
      const Vec3d step = query - point.position;
      if (limit.reaches(limit.uniform, query, point.position, squaredLength(step))) {
        offset = step;
        nearest = point.id;
      }
    }
    if (!results.distance.empty()) {
      results.distance[id] = length(offset);
    }
    if (!results.id.empty()) {
      results.id[id] = static_cast<std::int32_t>(nearest);
    }
    if (!results.offset.empty()) {
      results.offset[id] = offset;
    }
  }
};

} // namespace

void nearestPoints(const PointTree& tree, double maxDistance, PointSpan queries,
                   const NearestPointResults<Span>& results, const Progress& progress) {
  if (!(maxDistance >= 0)) {
    throw Error("The largest distance must not be negative.");
  }
  if (queries.size() == 0) {
    return;
  }
  Device& device = tree.device();
  const Radii limit{maxDistance, {}, greater(tree.roundoff(), queries.roundoff()), doubleRoundoff};
  const Buffer<Index> order = sortAlongCurve(device, queries);
  runInSlices(device, queries.size(), progress, [&](Index first, Index count) {
    const Index packetSize = packetSizeFor(device, count);
    forEachGroup(device, divideUp(count, packetSize),
                 NearestPointKernel{tree.view(), queries, order.view().slice(first, count),
                                    packetSize, limit, results});
  });
}

void nearestPoints(const PointTree& tree, double maxDistance, const PointSource& queries,
                   const NearestPointResults<Sink>& results, const Progress& progress) {
  Batches batches(tree.device(), sizeOf(queries), batchSize);
  const auto batchQueries = streamPoints(batches, queries);
  const NearestPointResults<BatchView> views{
      batches.output(results.distance), batches.output(results.id), batches.output(results.offset)};
  batches.run(progress, [&](const Batch& batch) {
    nearestPoints(tree, maxDistance, batchQueries(), {views.distance(), views.id(), views.offset()},
                  batch.progress);
  });
}

} // namespace octant
