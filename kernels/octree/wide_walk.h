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

class WideWalk {
public:
  /// A step takes four nodes only while there is slack, and one node adds at most 7 a level.
  static constexpr int slack = 80;
  struct Stack {
    std::uint32_t families[slack + lanes::width + 7 * maxOctreeDepth];
  };

  OCTANT_INLINE explicit WideWalk(Stack& stack) : families_(stack.families) {
    lanes::sync();
    lanes::once([&] { families_[0] = pack(Link::toNodes(0, 1)); });
  }

  OCTANT_INLINE bool isDone() const { return size_ == 0; }

  /// Calls `test(node)` on up to 32 nodes, and returns their verdicts' links: the leaves among them
  /// are the caller's to visit.
  template <bool Prioritized, class Test>
  OCTANT_INLINE PerLane<Link> step(Test test) {
    const int taken = size_ > slack ? 1 : lesser(size_, lanes::width / 8);
    size_ -= taken;
    PerLane<std::uint32_t> families;
    lanes::sync();
    lanes::each([&](int lane) { families[lane] = families_[size_ + lane / 8]; });
    const lanes::Mask children = lanes::vote([&](int lane) {
      return (lane / 8 < taken) & (static_cast<std::uint32_t>(lane % 8) <= families[lane] % 8);
    });
    PerLane<Link> links({0, 0});
    PerLane<std::uint32_t> priorities(0);
    lanes::eachOf(children, [&](int lane) {
      const Verdict verdict = test(families[lane] / 8 + lane % 8);
      links[lane] = verdict.link;
      priorities[lane] = verdict.priority;
    });
    lanes::sync();

    const auto isInner = [&](int lane) {
      return static_cast<std::int32_t>(links[lane].countAndFlag) > 0;
    };
    lanes::Mask inner = lanes::vote(isInner);
    lanes::Mask best = 0;
    if (Prioritized && inner != 0) {
      const std::uint32_t key = lanes::min([&](int lane) {
        return isInner(lane) ? priorities[lane] / lanes::width * lanes::width + lane : ~0U;
      });
      best = 1U << key % lanes::width;
      inner ^= best;
    }
    lanes::eachOf(inner | best, [&](int lane) {
      const int place = lanes::has(best, lane) ? countBits(inner) : lanes::rank(inner, lane);
      families_[size_ + place] = pack(links[lane]);
    });
    size_ += countBits(inner | best);
    return links;
  }

private:
  OCTANT_INLINE static std::uint32_t pack(Link link) { return link.first * 8 + link.count() - 1; }

  std::uint32_t* families_;
  int size_ = 1;
};

} // namespace octant
