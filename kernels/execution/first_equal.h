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

/// For each item, the lowest item with the same `keyOf(item)`.
template <class KeyOf>
Buffer<Index> firstEqual(Device& device, std::size_t count, KeyOf keyOf) {
  auto tableBuffer = Buffer<Index>::filled(device, count + count / 2 + 1, 0xff);
  const auto table = tableBuffer.span();
  auto firstBuffer = tabulate<Index>(device, count, [=] OCTANT_HD(Index item) {
    const GroupKey key = keyOf(item);
    if (!key.valid) {
      return noIndex;
    }
    // A slot keeps the key that claimed it, so equal items all stop at the same one.
    auto slot = static_cast<Index>(key.hash() * table.size() >> 32);
    while (true) {
      Index holder = atomic::load(table[slot]);
      holder = holder != noIndex ? holder : atomic::replaceIf(table[slot], noIndex, item);
      if (holder == noIndex || keyOf(holder) == key) {
        atomic::lower(table[slot], item);
        return slot;
      }
      slot = slot + 1 < table.size() ? slot + 1 : 0;
    }
  });
  const auto firsts = firstBuffer.span();
  forEach(device, count, [=] OCTANT_HD(Index item) {
    firsts[item] = firsts[item] != noIndex ? table[firsts[item]] : item;
  });
  return firstBuffer;
}

} // namespace octant
