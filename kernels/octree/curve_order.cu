#include "octree/curve_order.h"

namespace octant {
namespace {

/// Runs take their numbers and their members' numbers from one counter, the runs in its high
/// half, so that both ascend together.
struct CrowdList {
  Span<Crowds::Run> runs;
  Span<std::uint64_t> counter;

  /// Adds the run that starts at `index` of `keys` and at `place` in the curve, if it is a crowd.
  template <class Key>
  OCTANT_INLINE void offer(Span<const Key> keys, Index index, Index place, Index limit) const {
    const Key key = keys[index];
    const auto count = static_cast<Index>(keys.size());
    if (count - index <= limit || keys[index + limit] != key ||
        (index > 0 && keys[index - 1] == key)) {
      return;
    }
    const Index end = partitionPoint(index + limit, count, [&](Index i) { return keys[i] == key; });
    const std::uint64_t before = atomic::add(counter[0], std::uint64_t{1} << 32 | (end - index));
    runs[before >> 32] = {place, static_cast<Index>(before)};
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
    forEach(device, count, [=] OCTANT_HD(Index member) {
      const Crowds::Run run = runs[memberKeys[member] >> keyBits];
      list.offer(memberKeys, member, run.begin + (member - run.firstMember), limit);
    });
  } else {
    const auto allKeys = keys.view();
    forEach(device, count, [=] OCTANT_HD(Index place) {
      if (allKeys[place] != unusableKey) {
        list.offer(allKeys, place, place, limit);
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
