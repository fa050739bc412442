// The walks of a lane group's rays, which take each step together.
#pragma once

#include "execution/columns.h"
#include "mesh/ray_tree/walk.h"

namespace octant {

class GroupWalk {
public:
  using Walk = BasicRayWalk<ScalarOctet>;
  using Stacks = PerLane<Walk::Stack>;

  /// All the walks are over.
  OCTANT_INLINE GroupWalk() {
    lanes::each([&](int lane) { walks_.set(lane, {}); });
  }

  OCTANT_INLINE Walk operator[](int lane) const { return walks_[lane]; }

  template <class Change>
  OCTANT_INLINE void change(int lane, Change change) {
    Walk walk = walks_[lane];
    change(walk);
    walks_.set(lane, walk);
  }

  /// Walk::enterNode for each lane that has one. Its parts have a loop each, so that on the CPU
  /// only the stacks stay scalar.
  OCTANT_INLINE void enterNodes(const RaySurface& surface, Stacks& stacks) {
    PerLane<Index> indices;
    PerLane<std::uint32_t> slots;
    lanes::each([&](int lane) {
      slots[lane] = walks_[lane].hasNode() ? ~0U : 0;
      change(lane, [&](Walk& walk) { indices[lane] = walk.takeNodeIf(slots[lane]); });
    });
    lanes::each([&](int lane) { prefetch(surface.nodes[indices[lane]]); });
    const auto nodes = lanes::gather(surface.nodes.data(), [&](int lane) { return indices[lane]; });
    lanes::each([&](int lane) { slots[lane] &= walks_[lane].slotsMet(nodes[lane]); });
    lanes::where([&](int lane) { return nodes[lane].isLoose() & (slots[lane] != 0); },
                 [&](int lane) {
                   slots[lane] =
                       walks_[lane].meetsOrientedBox(surface, indices[lane]) ? slots[lane] : 0;
                 });

    lanes::Columns<Walk::Family> deferred;
    lanes::each([&](int lane) {
      change(lane, [&](Walk& walk) { deferred.set(lane, walk.descend(nodes[lane], slots[lane])); });
    });
    lanes::where([&](int lane) { return deferred[lane].isPending(); },
                 [&](int lane) {
                   change(lane, [&](Walk& walk) { walk.defer(deferred[lane], stacks[lane]); });
                 });
    lanes::where([&](int lane) { return walks_[lane].mustResume(); },
                 [&](int lane) { change(lane, [&](Walk& walk) { walk.resume(stacks[lane]); }); });
  }

private:
  lanes::Columns<Walk> walks_;
};

} // namespace octant
