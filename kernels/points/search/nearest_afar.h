// The nearest neighbours of a packet of probes that are far from the points.
//
// From afar, neighbours are too nearly equally far for a key to rank, and a reach that the whole
// packet shares holds thousands. So each lane walks by its own bound, and keeps a heap in double.
#pragma once

#include "execution/algorithms.h"
#include "points/search/lane_walk.h"
#include "points/search/nearest_question.h"
#include "points/search/summary.h"

namespace octant {

/// Notes probes as lanes of their packets, of which the first starts at `begin`.
struct ProbeMarker {
  Span<lanes::Mask> masks;
  Index begin;

  OCTANT_INLINE void operator()(Index probe) const {
    atomic::setBits(masks[(probe - begin) / lanes::width], 1U << (probe - begin) % lanes::width);
  }
};

/// Each lane's nearest points so far with the farthest on top, for a LaneWalk.
template <int Capacity>
class NearestHeaps {
public:
  static constexpr bool keepsOne = false;

  struct Scratch {
    double squaredDistances[Capacity][lanes::width];
    Index ids[Capacity][lanes::width];
  };

  /// There are at least `count` points.
  OCTANT_INLINE NearestHeaps(Span<const TreePoint> points, int count, lanes::Mask searching,
                             Scratch& scratch)
      : points_(points), count_(count), scratch_(scratch) {
    lanes::each([&](int lane) { bounds_[lane] = lanes::has(searching, lane) ? infinity : shut; });
  }

  OCTANT_INLINE Index count() const { return count_; }
  OCTANT_INLINE double bound(int lane) const { return bounds_[lane]; }

  /// Fills the heap with a run of the curve.
  OCTANT_INLINE void seed(int lane, Vec3d query, Index place) {
    seeds_[lane] = lesser(place, static_cast<Index>(points_.size()) - count_);
    for (int i = count_ - 1; i >= 0 && hasAll(lane); --i) {
      sink(lane, neighborAt(seeds_[lane] + i, query), i, count_);
    }
    bounds_[lane] = hasAll(lane) ? scratch_.squaredDistances[0][lane] : shut;
  }

  OCTANT_INLINE void measure(int lane, Vec3d query, Index place) {
    if (place - seeds_[lane] < count() || !hasAll(lane)) {
      return;
    }
    const Neighbor neighbor = neighborAt(place, query);
    if (neighbor < at(0, lane)) {
      sink(lane, neighbor, 0, count_);
    }
    bounds_[lane] = ++measured_[lane] < budget ? scratch_.squaredDistances[0][lane] : shut;
  }

  /// False if the lane did not search, or gave up.
  OCTANT_INLINE bool hasAll(int lane) const { return bounds_[lane] != shut; }

  /// Ends the lane's search, and puts its nearest first.
  OCTANT_INLINE void sort(int lane) {
    for (int last = count_ - 1; last > 0; --last) {
      const Neighbor farthest = at(0, lane);
      sink(lane, at(last, lane), 0, last);
      put(last, lane, farthest);
    }
  }

  OCTANT_INLINE Neighbor at(int i, int lane) const {
    return {scratch_.squaredDistances[i][lane], scratch_.ids[i][lane]};
  }

private:
  static constexpr double shut = -infinity;
  /// A lane that measures more is amid ties, as at the centre of a sphere, and needs a whole group.
  static constexpr int budget = 128 * Capacity;

  OCTANT_INLINE Neighbor neighborAt(Index place, Vec3d query) const {
    const TreePoint point = points_[place];
    return {squaredLength(point.position - query), point.id};
  }

  OCTANT_INLINE void put(int i, int lane, const Neighbor& neighbor) {
    scratch_.squaredDistances[i][lane] = neighbor.squaredDistance;
    scratch_.ids[i][lane] = neighbor.id;
  }

  /// From the vacant entry `i` of a heap of `size` down to where it belongs.
  OCTANT_INLINE void sink(int lane, const Neighbor& neighbor, int i, int size) {
    for (int child = 2 * i + 1; child < size; child = 2 * i + 1) {
      child += static_cast<int>(at(child, lane) < at(lesser(child + 1, size - 1), lane));
      const Neighbor farther = at(child, lane);
      if (!(neighbor < farther)) {
        break;
      }
      put(i, lane, farther);
      i = child;
    }
    put(i, lane, neighbor);
  }

  Span<const TreePoint> points_;
  int count_;
  Scratch& scratch_;
  PerLane<double> bounds_;
  /// Where the lane's first run began.
  PerLane<Index> seeds_;
  PerLane<int> measured_{0};
};

/// `Answer` is as in nearest.h, for probes that are not the tree's own.
template <int Capacity, class Answer>
struct NearestAfarKernel : NearestQuestion {
  static_assert(!Answer::probesAreOwn && !Answer::mayBePeriodic);
  static_assert(!Answer::needsDistances());
  using Heaps = NearestHeaps<Capacity>;
  using Walk = LaneWalk<Heaps>;
  static constexpr int residentGroups = Capacity <= 16 ? 20 : 12;
  static constexpr InstructionSet hostSet = InstructionSet::Avx512;

  struct Scratch {
    typename Heaps::Scratch heaps;
    typename Walk::Scratch walk;
  };

  Answer answer;
  /// By packet, the lanes to answer.
  Span<const lanes::Mask> asking;
  Appender<Index> stragglers;
  Index begin;
  /// Groups share a packet, each taking so many of its lanes.
  Index lanesEach;

  OCTANT_INLINE Index groupsPerPacket() const { return (lanes::width - 1) / lanesEach + 1; }

  OCTANT_INLINE void operator()(Index group, Scratch& scratch) const {
    assert(answer.ids().empty());
    const Index packet = group / groupsPerPacket();
    const Index first = begin + packet * lanes::width;
    const lanes::Mask own = lanes::firstLanes(static_cast<int>(lanesEach))
                            << group % groupsPerPacket() * lanesEach;
    const lanes::Mask asked = asking[packet] & own;
    const lanes::Mask found = asked != 0 && tree.points.size() >= static_cast<Index>(count)
                                  ? search(first, asked, scratch)
                                  : 0;
    lanes::eachOf(asked & ~found, [&](int lane) { stragglers(first + lane); });
  }

  /// Returns the lanes that it has answered.
  OCTANT_INLINE lanes::Mask search(Index first, lanes::Mask asked, Scratch& scratch) const {
    const auto queryOf = [&](int lane) {
      return probes[first + (lanes::has(asked, lane) ? lane : lowestBit(asked))].position;
    };
    const lanes::Mask searching =
        asked & lanes::vote([&](int lane) { return !Walk::isASpeck(tree, queryOf(lane)); });
    Heaps heaps(tree.points, count, searching, scratch.heaps);
    Walk(tree, heaps, scratch.walk).search(queryOf);
    const lanes::Mask found = lanes::vote([&](int lane) { return heaps.hasAll(lane); });
    lanes::eachOf(found, [&](int lane) {
      heaps.sort(lane);
      answer(first + lane, NeighborSummary{static_cast<Index>(count)},
             std::sqrt(heaps.at(count - 1, lane).squaredDistance),
             [&](int i) { return answer.tagOf(heaps.at(i, lane).id); });
    });
    return found;
  }
};

} // namespace octant
