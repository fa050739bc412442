// Sorting items along a Hilbert curve, at any range of scales. Include it from .cu files only.
//
// Keys have 10 bits an axis, which sorts fast. Where too many items share a key, as all the others
// do next to one far stray, refine() keys just those again, within their own bounds.
#pragma once

#include "execution/reduce.h"
#include "octree/hilbert.h"

namespace octant {

/// The key of an item without a usable position. Such items come last.
constexpr std::uint32_t unusableKey = 1U << keyBits;

/// Runs of items that share a key and are too many. Together they form one list of `members`.
struct Crowds {
  struct Run {
    /// Where the run starts in the curve's order, and among the members.
    Index begin, firstMember;
  };

  Buffer<Run> runs;
  Index runCount = 0;
  Index memberCount = 0;
  /// By member: its run in the high bits, and below that its key.
  Buffer<std::uint64_t> keys;
};

/// Finds the runs of over `limit` equal keys: among the members of `earlier`, if it has any.
Crowds findCrowds(const Buffer<std::uint32_t>& keys, const Crowds& earlier, Index limit);

/// The run of each member.
Buffer<Index> runsOfMembers(const Crowds& crowds);

/// `positionOf(id)` gives an item's position on the device.
template <class PositionOf>
class CurveOrder {
public:
  CurveOrder(Device& device, std::size_t count, PositionOf positionOf)
      : order(device, count), keys(device, count), positionOf_(positionOf) {
    sortAll();
  }

  /// Sorts each run of over `limit` equal keys further, and gives it keys that compare only within
  /// the run. Items that coincide stay in the order of their ids and share a
  /// key with at most `limit` others. False if there was no such run.
  bool refine(Index limit) {
    crowds_ = findCrowds(keys, crowds_, limit);
    if (crowds_.runCount > 0) {
      sortCrowds(limit);
    }
    return crowds_.runCount > 0;
  }

  void refineFully(Index limit) {
    while (refine(limit)) {
    }
  }

  /// Item ids along the curve, and their keys.
  Buffer<Index> order;
  Buffer<std::uint32_t> keys;

  // Public only because nvcc refuses device lambdas in private members.

  void sortAll() {
    Device& device = order.device();
    const PositionOf positionOf = positionOf_;
    const auto bounds = reduceByGroup<BoxUnion>(device, order.size(), 1, [=] OCTANT_HD(Index id) {
      const Vec3d position = positionOf(id);
      return Term<Box>{isUsable(position) ? 0 : noIndex, Box::at(position)};
    });
    const auto box = bounds.view();
    const auto gridBuffer =
        tabulate<KeyGrid>(device, 1, [=] OCTANT_HD(Index) { return KeyGrid::over(box[0].box()); });
    const auto grid = gridBuffer.view();
    const auto ids = order.span();
    const auto idKeys = keys.span();
    forEach(device, order.size(), [=] OCTANT_HD(Index id) {
      const Vec3d position = positionOf(id);
      ids[id] = id;
      idKeys[id] = isUsable(position) ? grid[0].keyOf(position) : unusableKey;
    });
    sortByKey(keys, order, keyBits + 1);
  }

  void sortCrowds(Index limit) {
    Device& device = order.device();
    const PositionOf positionOf = positionOf_;
    const Index count = crowds_.memberCount;
    const Buffer<Index> runBuffer = runsOfMembers(crowds_);
    const auto runOf = runBuffer.view();
    const auto runs = crowds_.runs.view();
    const auto ids = order.span();
    const auto placeOf = [=] OCTANT_HD(Index member) {
      return runs[runOf[member]].begin + (member - runs[runOf[member]].firstMember);
    };

    auto members = tabulate<Index>(device, count,
                                   [=] OCTANT_HD(Index member) { return ids[placeOf(member)]; });
    const auto unsorted = members.view();
    const auto boxBuffer =
        reduceByGroup<BoxUnion>(device, count, crowds_.runCount, [=] OCTANT_HD(Index member) {
          return Term<Box>{runOf[member], Box::at(positionOf(unsorted[member]))};
        });
    const auto boxes = boxBuffer.view();
    crowds_.keys = tabulate<std::uint64_t>(device, count, [=] OCTANT_HD(Index member) {
      const Index run = runOf[member];
      const KeyGrid grid = KeyGrid::over(boxes[run].box());
      const Index rank = member - runs[run].firstMember;
      const std::uint32_t key = grid.cellsPerUnit == 0 ? rank / limit % unusableKey
                                                       : grid.keyOf(positionOf(unsorted[member]));
      return std::uint64_t{run} << keyBits | key;
    });
    sortByKey(crowds_.keys, members, keyBits + bitsFor(crowds_.runCount));

    const auto sorted = members.view();
    const auto memberKeys = crowds_.keys.view();
    const auto idKeys = keys.span();
    forEach(device, count, [=] OCTANT_HD(Index member) {
      ids[placeOf(member)] = sorted[member];
      idKeys[placeOf(member)] = memberKeys[member] % unusableKey;
    });
  }

private:
  PositionOf positionOf_;
  Crowds crowds_;
};

} // namespace octant
