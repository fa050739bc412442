// A lane group's walk for one region, with a lane for each child of four nodes at a time.
#pragma once

#include "execution/atomic.h"
#include "execution/lanes.h"
#include "octree/octree.h"

namespace octant {

/// What a walk's test says of a node.
struct Verdict {
  /// Empty if the walk may skip the node.
  Link link;
  /// The walk goes on with the lowest first.
  std::uint32_t priority;

  OCTANT_INLINE static Verdict skip() { return {{0, 0}, 0}; }

  /// Callers count a bound from the root's, which keeps the digits that tell far nodes apart.
  OCTANT_INLINE static std::uint32_t priorityOf(double bound) {
    return static_cast<std::uint32_t>(atomic::keyOf(bound) >> 32);
  }
};

/// A verdict for each lane, stored by member so that the CPU's loops over the lanes vectorise.
class Verdicts {
public:
  OCTANT_INLINE Link link(int lane) const { return {firsts_[lane], countsAndFlags_[lane]}; }
  OCTANT_INLINE std::uint32_t priority(int lane) const { return priorities_[lane]; }

  OCTANT_INLINE void set(int lane, Verdict verdict) {
    firsts_[lane] = verdict.link.first;
    countsAndFlags_[lane] = verdict.link.countAndFlag;
    priorities_[lane] = verdict.priority;
  }

private:
  PerLane<std::uint32_t> firsts_, countsAndFlags_, priorities_;
};

/// The judge for a walk that asks `test(node)` for each Verdict.
template <class Test>
OCTANT_INLINE auto oneByOne(Test test) {
  return [=](lanes::Mask asking, const PerLane<Index>& nodes, Verdicts& verdicts) {
    lanes::each([&](int lane) { verdicts.set(lane, Verdict::skip()); });
    lanes::eachOf(asking, [&](int lane) { verdicts.set(lane, test(nodes[lane])); });
  };
}

class WideWalk {
public:
  /// A step takes four nodes only while there is slack, and one node adds at most 7 a level.
  static constexpr int slack = 80;
  struct Stack {
    /// After a floor: the root's family, which no link names.
    std::uint32_t families[1 + slack + lanes::width + 7 * maxOctreeDepth];
  };

  OCTANT_INLINE explicit WideWalk(Stack& stack) : families_(stack.families + 1) {
    lanes::sync();
    lanes::once([&] { stack.families[0] = stack.families[1] = Link::toNodes(0, 1).asFamily(); });
  }

  /// Only before the first step. The trail's nodes are then open whatever the judge says of
  /// them, so a verdict must never be more than a way to save work.
  OCTANT_INLINE void follow(const Trail& trail) {
    size_ = static_cast<int>(trail.length);
    lanes::sync();
    lanes::eachOf(lanes::firstLanes(Trail::capacity),
                  [&](int lane) { families_[lane] = trail.families[lane]; });
  }

  OCTANT_INLINE bool isDone() const { return size_ == 0; }

  /// Calls `judge(asking, nodes, verdicts)` on up to 32 nodes. The lanes that do not ask hold the
  /// root, and must get an empty link. The leaves among the verdicts are the caller's to visit.
  template <bool Prioritized, class Judge>
  OCTANT_INLINE void step(Judge judge, Verdicts& verdicts) {
    const int taken = size_ > slack ? 1 : lesser(size_, lanes::width / 8);
    size_ -= taken;
    lanes::sync();
    const auto families = lanes::spreadOverEights([&](int i) { return families_[size_ + i]; });
    const auto beneath = lanes::spreadOverEights([&](int i) { return families_[size_ + i - 1]; });
    PerLane<Index> nodes;
    const lanes::Mask children = lanes::vote([&](int lane) {
      const auto child = static_cast<Index>(lane) % 8;
      const bool exists = (lane < 8 * taken) & (child <= families[lane] % 8);
      nodes[lane] = exists ? families[lane] / 8 + child : 0;
      return exists;
    });
    judge(children, nodes, verdicts);
    lanes::sync();

    // The family of a node on a trail is on the stack already, right beneath the node's own.
    const auto isInner = [&](int lane) {
      const Link link = verdicts.link(lane);
      return (static_cast<std::int32_t>(link.countAndFlag) > 0) &
             (link.asFamily() != beneath[lane]);
    };
    lanes::Mask inner = lanes::vote(isInner);
    lanes::Mask best = 0;
    if (Prioritized && inner != 0) {
      const std::uint32_t key = lanes::min([&](int lane) {
        return isInner(lane) ? verdicts.priority(lane) / lanes::width * lanes::width + lane : ~0U;
      });
      best = 1U << key % lanes::width;
      inner ^= best;
    }
    lanes::eachOf(inner | best, [&](int lane) {
      const int place = lanes::has(best, lane) ? countBits(inner) : lanes::rank(inner, lane);
      families_[size_ + place] = verdicts.link(lane).asFamily();
    });
    size_ += countBits(inner | best);
  }

private:
  std::uint32_t* families_;
  int size_ = 1;
};

} // namespace octant
