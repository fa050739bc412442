// Grouping equal items through a hash table. Include it from .cu files only.
#pragma once

#include "execution/algorithms.h"

namespace octant {

/// Three words to group by. An item whose key is not `valid` equals no other.
struct GroupKey {
  std::uint64_t a, b, c;
  bool valid;

  OCTANT_INLINE bool operator==(const GroupKey& other) const {
    return a == other.a && b == other.b && c == other.c;
  }

  OCTANT_INLINE std::uint32_t hash() const {
    return static_cast<std::uint32_t>(stirred(stirred(stirred(stirred(a) + b) + c)) >> 32);
  }
};

namespace detail {

/// A slot holds an item, and in the bits that it leaves free a tag from its hash. So most items
/// that only collide are told apart without their keys.
struct ItemTable {
  Span<Index> slots;
  int tagBits;

  OCTANT_INLINE Index homeOf(std::uint32_t hash) const {
    return static_cast<Index>(hash * slots.size() >> 32);
  }

  /// Returns the slot that the item shares with its equals. A slot keeps the key that claimed it,
  /// so they all stop at the same one.
  template <class IsEqual>
  OCTANT_INLINE Index enter(Index item, std::uint32_t hash, IsEqual isEqual) const {
    const Index tagMask = (1U << tagBits) - 1;
    const Index entry = item << tagBits | (hash & tagMask);
    for (Index slot = homeOf(hash);; slot = slot + 1 < slots.size() ? slot + 1 : 0) {
      Index held = atomic::load(slots[slot]);
      held = held != noIndex ? held : atomic::replaceIf(slots[slot], noIndex, entry);
      if (held == noIndex) {
        return slot;
      }
      if (((held ^ entry) & tagMask) == 0 && isEqual(held >> tagBits)) {
        atomic::lower(slots[slot], entry);
        return slot;
      }
    }
  }

  OCTANT_INLINE Index lowestIn(Index slot) const { return slots[slot] >> tagBits; }
};

} // namespace detail

/// For each item, the lowest item with the same `keyOf(item)`.
template <class KeyOf>
Buffer<Index> firstEqual(Device& device, std::size_t count, KeyOf keyOf) {
  auto slots = Buffer<Index>::filled(device, count + count / 2 + 1, 0xff);
  const detail::ItemTable table{slots.span(), 32 - bitsFor(count + 1)};
  // Each item's word holds its hash, then its slot, and last its answer.
  auto wordBuffer = tabulate<Index>(device, count, [=] OCTANT_HD(Index item) {
    const GroupKey key = keyOf(item);
    return key.valid ? lesser(key.hash(), noIndex - 1) : noIndex;
  });
  const auto words = wordBuffer.span();
  forEach(device, count, [=] OCTANT_HD(Index item) {
    // Hashing first lets a CPU fetch the slots ahead of their turn.
    constexpr std::size_t lookAhead = 24;
    prefetch(table.slots[table.homeOf(atomic::load(words[lesser(item + lookAhead, count - 1)]))]);
    if (const std::uint32_t hash = words[item]; hash != noIndex) {
      const auto isEqual = [&](Index other) { return keyOf(other) == keyOf(item); };
      atomic::store(words[item], table.enter(item, hash, isEqual));
    }
  });
  forEach(device, count, [=] OCTANT_HD(Index item) {
    words[item] = words[item] != noIndex ? table.lowestIn(words[item]) : item;
  });
  return wordBuffer;
}

} // namespace octant
