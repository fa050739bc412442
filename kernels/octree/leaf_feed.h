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

  OCTANT_INLINE bool isDone() const { return size_ == 0 && walk_.isDone(); }
  /// The work done so far.
  OCTANT_INLINE int steps() const { return steps_; }

  /// An item or noIndex for each lane. `test` is as for WideWalk::step.
  template <bool Prioritized, class Test>
  OCTANT_INLINE PerLane<Index> next(Test test) {
    while (size_ < leavesAtOnce && !walk_.isDone()) {
      const PerLane<Link> found = walk_.step<Prioritized>(test);
      keep(lanes::vote([&](int lane) { return found[lane].isLeaf(); }),
           [&](int lane) { return found[lane]; });
    }
    const int taken = lesser(size_, +leavesAtOnce);
    size_ -= taken;
    PerLane<Link> parts;
    lanes::sync();
    lanes::each([&](int lane) { parts[lane] = leaves_[size_ + lane / 8]; });
    PerLane<Index> items;
    const lanes::Mask unfinished = lanes::vote([&](int lane) {
      const Index count = lane / 8 < taken ? parts[lane].count() : 0;
      const auto offset = static_cast<Index>(lane % 8);
      items[lane] = offset < count ? parts[lane].first + offset : noIndex;
      return (offset == 0) & (count > 8);
    });
    lanes::sync();
    keep(unfinished, [&](int lane) {
      return Link{parts[lane].first + 8, parts[lane].countAndFlag - 8};
    });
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
