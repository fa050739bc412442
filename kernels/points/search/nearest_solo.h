// The nearest neighbours of one probe at a time, by a whole lane group and all in double: for large
// counts, and for the probes that their packet could not settle.
#pragma once

#include "execution/lanes_sort.h"
#include "octree/leaf_feed.h"
#include "points/search/nearest_question.h"
#include "points/search/summary.h"

namespace octant {

/// The `count` nearest of the neighbours offered. `Capacity` leaves room for at least 32 more.
template <int Capacity>
class NearestList {
public:
  struct Scratch {
    /// Squared distances, and ids.
    lanes::Pairs<Capacity> pairs;
    lanes::Bins<Capacity> bins;
  };

  /// Takes none that is farther than the root of `squaredReach`.
  OCTANT_INLINE NearestList(int count, double squaredReach, Scratch& scratch)
      : count_(count), scratch_(scratch), cut_{squaredReach, noIndex} {}

  /// Nothing after this one can enter.
  OCTANT_INLINE const Neighbor& cut() const { return cut_; }
  OCTANT_INLINE int size() const { return size_; }
  OCTANT_INLINE Neighbor operator[](int i) const {
    return {scratch_.pairs.keys[i], scratch_.pairs.values[i]};
  }

  OCTANT_INLINE void offer(const PerLane<Neighbor>& neighbors) {
    const lanes::Mask entering = lanes::vote([&](int lane) { return neighbors[lane] < cut_; });
    lanes::eachOf(entering,
                  [&](int lane) { put(size_ + lanes::rank(entering, lane), neighbors[lane]); });
    size_ += countBits(entering);
  }

  OCTANT_INLINE bool isCrowded() const { return size_ + lanes::width > Capacity; }

  /// Sorts the list and drops all but the nearest.
  OCTANT_INLINE void trim() {
    lanes::sort(scratch_.pairs, size_, scratch_.bins);
    if (size_ >= count_) {
      size_ = count_;
      cut_ = (*this)[count_ - 1];
    }
  }

  template <class TagOf>
  OCTANT_INLINE void replaceIds(TagOf tagOf) {
    Index* ids = scratch_.pairs.values;
    lanes::eachBelow(size_, [&](int i) { ids[i] = tagOf(ids[i]); });
  }

private:
  OCTANT_INLINE void put(int i, const Neighbor& neighbor) {
    scratch_.pairs.keys[i] = neighbor.squaredDistance;
    scratch_.pairs.values[i] = neighbor.id;
  }

  int count_;
  Scratch& scratch_;
  int size_ = 0;
  Neighbor cut_;
};

/// `Answer` is as in nearest.h.
template <int MostCount, class Answer>
struct NearestSoloKernel : NearestQuestion {
  /// With room for all that are within a good guess.
  using List = NearestList<MostCount * 5 / 4 + 3 * lanes::width>;
  static constexpr int residentGroups = MostCount <= 128 ? 24 : 8;

  struct Scratch {
    typename List::Scratch list;
    LeafFeed::Scratch feed;
  };

  Answer answer;
  /// Group i takes the probe chosen[i], or if there are none, the i-th run from `begin` to `end`.
  Span<const Index> chosen;
  Index begin, end, runLength;

  /// The next probe on the curve mostly finds its nearest about as far away. Within that guess a
  /// search meets few others, and sorts only once.
  OCTANT_INLINE void operator()(Index group, Scratch& scratch) const {
    Index probe = chosen.empty() ? begin + group * runLength : chosen[group];
    const Index last = lesser(probe + runLength, end) - 1;
    // The count within a distance varies by about its root.
    const float surplus = 1 + 3 * rough::reciprocal(rough::sqrt(static_cast<float>(count)));
    double guess = infinity;
    while (probe <= last) {
      lanes::sync();
      List list(count, guess, scratch.list);
      search(probe, list, scratch.feed);
      if (list.size() < count && guess < infinity) {
        guess = infinity;
        continue;
      }
      guess = list.cut().squaredDistance > 0 ? list.cut().squaredDistance * surplus : infinity;
      writeRow(probes[probe].id, list);
      summarize(probe, list);
      ++probe;
    }
  }

  OCTANT_INLINE void search(Index probe, List& list, LeafFeed::Scratch& scratch) const {
    const Vec3d own = probes[probe].position;
    const double wrapError = metric.wrapError();
    const auto lowerBound = [&](const PointNode& node) {
      const Vec3d gap = magnitudes(metric.between(own, node.center)) -
                        convert<double>(node.halfWidth) - Vec3d{wrapError, wrapError, wrapError};
      return squaredLength(greaterEach(gap, {0, 0, 0})) * (1 - 16 * doubleRoundoff);
    };
    const double rootBound = lowerBound(tree.nodes[0]);
    const auto testNode = [&](Index index) {
      const PointNode node = tree.nodes[index];
      const double bound = lowerBound(node);
      return bound <= list.cut().squaredDistance
                 ? Verdict{node.firstPoints(count + 1), Verdict::priorityOf(bound - rootBound)}
                 : Verdict::skip();
    };

    // Without a guess, the points beside it on the curve bound the search before the walk starts.
    const bool isBounded = list.cut().squaredDistance < infinity;
    const auto reach =
        static_cast<Index>(isBounded ? 0 : divideUp(count, lanes::width) * lanes::width);
    const Index near = placeNear<Answer::probesAreOwn>(probe);
    const Index window = near - reach;
    LeafFeed feed(scratch);
    feed.follow(tree.trailTo(near));
    for (Index taken = 0; !feed.isDone(); taken = lesser(taken + lanes::width, 2 * reach)) {
      const bool inWindow = taken < 2 * reach;
      const PerLane<Index> found =
          inWindow ? PerLane<Index>(noIndex) : feed.next<true>(oneByOne(testNode));
      PerLane<Neighbor> neighbors(Neighbor::none());
      lanes::each([&](int lane) {
        const Index other = inWindow ? window + taken + lane : found[lane];
        // Of a pile, the window takes no more than the walk would.
        if (other < tree.points.size() && (!Answer::probesAreOwn || other != probe) &&
            (inWindow ? other <= tree.runOf(other, tree.points[other]).first + count
                      : other - window >= 2 * reach)) {
          neighbors[lane] = {metric.squaredDistance(own, tree.points[other].position),
                             tree.points[other].id};
        }
      });
      list.offer(neighbors);
      if (list.isCrowded() || taken + lanes::width == 2 * reach || feed.isDone()) {
        list.trim();
      }
    }
  }

  OCTANT_INLINE void writeRow(std::size_t id, const List& list) const {
    lanes::eachBelow(answer.ids().empty() ? 0 : count, [&](int i) {
      answer.ids()[id * count + i] = i < list.size() ? static_cast<std::int32_t>(list[i].id) : -1;
    });
  }

  OCTANT_INLINE void summarize(Index probe, List& list) const {
    NeighborSummary summary{static_cast<Index>(list.size())};
    // From the farthest down, as a packet adds them: the sum must not depend on who finds it.
    for (int last = list.size() - 1; last >= 0 && answer.needsDistances(); last -= lanes::width) {
      PerLane<double> distances;
      lanes::each([&](int lane) {
        distances[lane] = lane <= last ? std::sqrt(list[last - lane].squaredDistance) : 0;
      });
      for (int lane = 0; lane < lanes::width && lane <= last; ++lane) {
        summary.distanceSum += lanes::from(distances, lane);
      }
    }
    summary.nearest = list.size() > 0 ? list[0] : Neighbor::none();
    list.replaceIds([&](Index id) { return answer.tagOf(id); });
    lanes::once([&] {
      const double radius = list.size() > 0 ? std::sqrt(list[list.size() - 1].squaredDistance) : 0;
      answer(probe, summary, radius, [&](int i) { return list[i].id; });
    });
  }
};

} // namespace octant
