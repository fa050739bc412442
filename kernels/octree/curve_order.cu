#include "octree/curve_order.h"

namespace octant {
namespace {

/// Runs take their numbers and their members' numbers from one counter, the runs in its high
/// half, so that both ascend together.
struct CrowdList {
  Span<Crowds::Run> runs;
  Span<std::uint64_t> counter;

  /// A crowd covers a multiple of `limit`. Adds the one for which `index` is the first such.
  /// `placeOf` gives an index's place along the curve.
  template <class Key, class PlaceOf>
  OCTANT_INLINE void offer(Span<const Key> keys, Index index, Index limit, PlaceOf placeOf) const {
    const Key key = keys[index];
    if (index > 0 && keys[index - limit] == key) {
      return;
    }
    const auto count = static_cast<Index>(keys.size());
    const Index begin = partitionPoint(index - lesser(index, limit), index,
                                       [&](Index i) { return keys[i] != key; });
    if (count - begin <= limit || keys[begin + limit] != key) {
      return;
    }
    const Index end = partitionPoint(begin + limit, count, [&](Index i) { return keys[i] == key; });
    const std::uint64_t before = atomic::add(counter[0], std::uint64_t{1} << 32 | (end - begin));
    runs[before >> 32] = {placeOf(begin), static_cast<Index>(before)};
  }
};

} // namespace

Crowds findCrowds(const Buffer<std::uint32_t>& keys, const Crowds& earlier, Index limit) {
  Device& device = keys.device();
  const std::size_t count = earlier.runCount > 0 ? earlier.memberCount : keys.size();
  Crowds crowds;
  crowds.runs = Buffer<Crowds::Run>(device, count / (limit + 1));
  auto counter = Buffer<std::uint64_t>::filled(device, 1, 0);
  const CrowdList list{crowds.runs.span(), counter.span()};
  if (earlier.runCount > 0) {
    const auto memberKeys = earlier.keys.view();
    const auto runs = earlier.runs.view();
    forEach(device, divideUp(count, limit), [=] OCTANT_HD(Index i) {
      list.offer(memberKeys, i * limit, limit, [&](Index member) {
        const Crowds::Run run = runs[memberKeys[member] >> keyBits];
        return run.begin + (member - run.firstMember);
      });
    });
  } else {
    const auto allKeys = keys.view();
    forEach(device, divideUp(count, limit), [=] OCTANT_HD(Index i) {
      const Index place = i * limit;
      if (allKeys[place] != unusableKey) {
        list.offer(allKeys, place, limit, [](Index same) { return same; });
      }
    });
  }
  const std::uint64_t totals = downloadOne(counter);
  crowds.runCount = static_cast<Index>(totals >> 32);
  crowds.memberCount = static_cast<Index>(totals);
  return crowds;
}

Buffer<Index> runsOfMembers(const Crowds& crowds) {
  const auto runs = crowds.runs.view();
  const Index runCount = crowds.runCount;
  return tabulate<Index>(crowds.runs.device(), crowds.memberCount, [=] OCTANT_HD(Index member) {
    return partitionPoint(1, runCount, [&](Index run) { return runs[run].firstMember <= member; }) -
           1;
  });
}

} // namespace octant
