// The nearest neighbours of one probe, by a whole lane group and all in double: for large counts,
// and for the probes that their packet could not settle.
#pragma once

#include "execution/lanes_sort.h"
#include "octree/leaf_feed.h"
#include "points/search/nearest_question.h"
#include "points/search/summary.h"

namespace octant {

/// The `count` nearest of the neighbours offered. `Capacity` is a power of two, at least twice
/// that.
template <int Capacity>
class NearestList {
public:
  /// Squared distances, and ids.
  using Scratch = lanes::Pairs<Capacity>;

  OCTANT_INLINE NearestList(int count, Scratch& scratch) : count_(count), scratch_(scratch) {}

  /// Nothing after this one can enter.
  OCTANT_INLINE const Neighbor& cut() const { return cut_; }
  OCTANT_INLINE int size() const { return size_; }
  OCTANT_INLINE Neighbor operator[](int i) const { return {scratch_.keys[i], scratch_.values[i]}; }

  OCTANT_INLINE void offer(const PerLane<Neighbor>& neighbors) {
    const lanes::Mask entering = lanes::vote([&](int lane) { return neighbors[lane] < cut_; });
    lanes::eachOf(entering,
                  [&](int lane) { put(size_ + lanes::rank(entering, lane), neighbors[lane]); });
    size_ += countBits(entering);
  }

  OCTANT_INLINE bool isCrowded() const { return size_ + lanes::width > Capacity; }

  /// Sorts the list and drops all but the nearest.
  OCTANT_INLINE void trim() {
    lanes::sort(scratch_, size_);
    if (size_ >= count_) {
      size_ = count_;
      cut_ = (*this)[count_ - 1];
    }
  }

  template <class TagOf>
  OCTANT_INLINE void replaceIds(TagOf tagOf) {
    lanes::sync();
    lanes::each([&](int lane) {
      for (int i = lane; i < size_; i += lanes::width) {
        scratch_.values[i] = tagOf(scratch_.values[i]);
      }
    });
    lanes::sync();
  }

private:
  OCTANT_INLINE void put(int i, const Neighbor& neighbor) {
    scratch_.keys[i] = neighbor.squaredDistance;
    scratch_.values[i] = neighbor.id;
  }

  int count_;
  Scratch& scratch_;
  int size_ = 0;
  Neighbor cut_ = Neighbor::none();
};

/// `Answer` is as in nearest.h.
template <int Capacity, class Answer>
struct NearestSoloKernel : NearestQuestion {
  using List = NearestList<Capacity>;
  static constexpr int residentGroups = Capacity <= 512 ? 24 : 8;

  struct Scratch {
    typename List::Scratch list;
    LeafFeed::Scratch feed;
  };

  Answer answer;
  /// Group i takes the probe chosen[i], or if there are none, begin + i.
  Span<const Index> chosen;
  Index begin;

  OCTANT_INLINE void operator()(Index group, Scratch& scratch) const {
    const Index probe = chosen.empty() ? begin + group : chosen[group];
    List list(count, scratch.list);
    search(probe, list, scratch.feed);
    writeRow(probes[probe].id, list);
    summarize(probe, list);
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

    // The points beside it on the curve bound the search before the walk starts.
    const auto reach = static_cast<Index>(divideUp(count, lanes::width) * lanes::width);
    const Index window = placeNear<Answer::probesAreOwn>(probe) - reach;
    LeafFeed feed(scratch);
    for (Index taken = 0; !feed.isDone(); taken = lesser(taken + lanes::width, 2 * reach)) {
      const bool inWindow = taken < 2 * reach;
      const PerLane<Index> found =
          inWindow ? PerLane<Index>(noIndex) : feed.next<true>(oneByOne(testNode));
      PerLane<Neighbor> neighbors(Neighbor::none());
      lanes::each([&](int lane) {
        const Index other = inWindow ? window + taken + lane : found[lane];
        if (other < tree.points.size() && (!Answer::probesAreOwn || other != probe) &&
            (inWindow || other - window >= 2 * reach)) {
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
    lanes::each([&](int lane) {
      for (int i = lane; i < count && !answer.ids().empty(); i += lanes::width) {
        answer.ids()[id * count + i] = i < list.size() ? static_cast<std::int32_t>(list[i].id) : -1;
      }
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
