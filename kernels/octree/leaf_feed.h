// The items of the leaves that a wide walk accepts, dealt out to the lanes.
#pragma once

#include "octree/wide_walk.h"

namespace octant {

/// Leaves are mostly far from full, so each turn takes eight items from each of four.
class LeafFeed {
  static constexpr int leavesAtOnce = lanes::width / 8;

public:
  struct Scratch {
    WideWalk::Stack stack;
    Link leaves[leavesAtOnce + lanes::width];
  };

  OCTANT_INLINE explicit LeafFeed(Scratch& scratch)
      : walk_(scratch.stack), leaves_(scratch.leaves) {}

  /// Only before the first call of next().
  OCTANT_INLINE void follow(const Trail& trail) { walk_.follow(trail); }

  OCTANT_INLINE bool isDone() const { return size_ == 0 && walk_.isDone(); }
  /// The work done so far.
  OCTANT_INLINE int steps() const { return steps_; }

  /// An item or noIndex for each lane. `judge` is as for WideWalk::step.
  template <bool Prioritized, class Judge>
  OCTANT_INLINE PerLane<Index> next(Judge judge) {
    while (size_ < leavesAtOnce && !walk_.isDone()) {
      Verdicts found;
      walk_.step<Prioritized>(judge, found);
      keep(lanes::vote([&](int lane) { return found.link(lane).isLeaf(); }),
           [&](int lane) { return found.link(lane); });
    }
    const int taken = lesser(size_, +leavesAtOnce);
    size_ -= taken;
    lanes::sync();
    const auto firsts = lanes::spreadOverEights([&](int i) { return leaves_[size_ + i].first; });
    const auto counts =
        lanes::spreadOverEights([&](int i) { return i < taken ? leaves_[size_ + i].count() : 0; });
    PerLane<Index> items;
    const lanes::Mask unfinished = lanes::vote([&](int lane) {
      const auto offset = static_cast<Index>(lane) % 8;
      items[lane] = offset < counts[lane] ? firsts[lane] + offset : noIndex;
      return counts[lane] > 8;
    });
    lanes::sync();
    keep(unfinished & 0x01010101U,
         [&](int lane) { return Link::toItems(firsts[lane] + 8, counts[lane] - 8); });
    return items;
  }

private:
  template <class LeafOf>
  OCTANT_INLINE void keep(lanes::Mask found, LeafOf leafOf) {
    lanes::eachOf(found,
                  [&](int lane) { leaves_[size_ + lanes::rank(found, lane)] = leafOf(lane); });
    size_ += countBits(found);
    ++steps_;
  }

  WideWalk walk_;
  Link* leaves_;
  int size_ = 0;
  int steps_ = 0;
};

} // namespace octant
