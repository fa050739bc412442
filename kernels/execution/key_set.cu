#include "execution/key_set.h"

#include "execution/select_in_runs.h"

namespace octant {
namespace {

Buffer<std::uint64_t> sortedKeysOf(Buffer<std::uint64_t> slotBuffer) {
  Device& device = slotBuffer.device();
  const auto slots = slotBuffer.view();
  Buffer<Index> usedBuffer = selectInRuns<8>(
      device, slots.size(), [=] OCTANT_HD(Index slot) { return slots[slot] != KeySet::vacant; });
  const auto used = usedBuffer.view();
  auto keys = tabulate<std::uint64_t>(device, used.size(),
                                      [=] OCTANT_HD(Index i) { return slots[used[i]]; });
  // The sort needs the room.
  slotBuffer = {};
  sortByKey(keys, usedBuffer, 64);
  return keys;
}

} // namespace

Buffer<std::uint64_t> collectKeys(Device& device, std::size_t expected,
                                  const std::function<void(const KeySet&)>& fill) {
  for (std::size_t size = 2 * expected + 64; size < noIndex; size *= 4) {
    auto slots = Buffer<std::uint64_t>::filled(device, size, 0xff);
    auto overflowed = Buffer<Index>::filled(device, 1, 0);
    fill({slots.span(), overflowed.span()});
    if (downloadOne(overflowed) == 0) {
      return sortedKeysOf(std::move(slots));
    }
  }
  throw Error("The meshes meet in over a billion places. Check fewer parts at a time.");
}

} // namespace octant
