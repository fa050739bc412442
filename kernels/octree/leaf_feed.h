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
      keep(walk_.step<Prioritized>(test));
    }
    const int taken = lesser(size_, +leavesAtOnce);
    size_ -= taken;
    PerLane<Index> items;
    PerLane<Link> rests;
    lanes::sync();
    lanes::each([&](int lane) {
      const Link leaf = lane / 8 < taken ? leaves_[size_ + lane / 8] : Link{0, 0};
      const auto offset = static_cast<Index>(lane % 8);
      items[lane] = offset < leaf.count() ? leaf.first + offset : noIndex;
      rests[lane] = offset == 0 && leaf.count() > 8 ? Link{leaf.first + 8, leaf.countAndFlag - 8}
                                                    : Link{0, 0};
    });
    lanes::sync();
    keep(rests);
    return items;
  }

private:
  OCTANT_INLINE void keep(const PerLane<Link>& leaves) {
    const lanes::Mask found = lanes::vote([&](int lane) { return leaves[lane].isLeaf(); });
    lanes::eachOf(found,
                  [&](int lane) { leaves_[size_ + lanes::rank(found, lane)] = leaves[lane]; });
    size_ += countBits(found);
    ++steps_;
  }

  WideWalk walk_;
  Link* leaves_;
  int size_ = 0;
  int steps_ = 0;
};

} // namespace octant
