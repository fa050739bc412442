// Sorting items along a Hilbert curve, at any range of scales. Include it from .cu files only.
//
// Keys have 10 bits an axis, which sorts fast. Where too many items share a key, as all the others
// do next to one far stray, refine() keys just those again, within their own bounds.
#pragma once

#include "execution/reduce.h"
#include "geometry/lane_vec3.h"
#include "geometry/points.h"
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

struct PositionOfPoint {
  PointSpan points;

  OCTANT_INLINE Vec3d operator()(std::size_t id) const { return points[id]; }
};

template <class PositionOf>
struct Keyer {
  using Scratch = NoScratch;
  static constexpr int residentGroups = 64;
  static constexpr std::size_t itemsEach = 4 * lanes::width;

  PositionOf positionOf;
  Span<const KeyGrid> grid;
  Span<Index> ids;
  Span<std::uint32_t> keys;

  OCTANT_INLINE void operator()(Index group, Scratch& /*scratch*/) const {
    const KeyGrid cells = grid[0];
    const std::size_t end = lesser((group + std::size_t{1}) * itemsEach, keys.size());
    for (std::size_t first = group * itemsEach; first < end; first += lanes::width) {
      // The keys have a loop of their own, which the CPU vectorises.
      LaneVec3<std::uint32_t> places;
      PerLane<std::uint32_t> found;
      lanes::each([&](int lane) {
        const Vec3d position = positionOf(static_cast<Index>(lesser(first + lane, end - 1)));
        const bool usable = isUsable(position);
        places.set(lane, usable ? cells.cellOf(position) : Vec3<std::uint32_t>{});
        found[lane] = usable ? 0 : unusableKey;
      });
      lanes::each([&](int lane) { found[lane] = greater(found[lane], hilbertKey(places[lane])); });
      lanes::each([&](int lane) {
        if (first + lane < end) {
          ids[first + lane] = static_cast<Index>(first + lane);
          keys[first + lane] = found[lane];
        }
      });
    }
  }
};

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
    forEachGroup(device, divideUp(order.size(), Keyer<PositionOf>::itemsEach),
                 Keyer<PositionOf>{positionOf, gridBuffer.view(), order.span(), keys.span()});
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
