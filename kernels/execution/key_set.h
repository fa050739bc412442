// A set that many threads fill at once, for results whose number is not known beforehand.
#pragma once

#include <functional>

#include "execution/atomic.h"
#include "execution/buffer.h"

namespace octant {

/// Holds any key but the one with all bits set.
struct KeySet {
  static constexpr std::uint64_t vacant = ~std::uint64_t{0};

  Span<std::uint64_t> slots;
  Span<Index> overflowed;

  OCTANT_INLINE void insert(std::uint64_t key) const {
    const bool stops = atomic::load(overflowed[0]) != 0 || probe(key, [&](std::uint64_t& slot) {
                         std::uint64_t held = atomic::load(slot);
                         held = held != vacant ? held : atomic::replaceIf(slot, +vacant, key);
                         return held == vacant || held == key;
                       });
    if (!stops) {
      atomic::store(overflowed[0], 1U);
    }
  }

  /// For a key that no thread of this launch inserts.
  OCTANT_INLINE bool contains(std::uint64_t key) const {
    std::uint64_t held = vacant;
    probe(key, [&](const std::uint64_t& slot) {
      held = atomic::load(slot);
      return held == vacant || held == key;
    });
    return held == key;
  }

private:
  template <class StopsAt>
  OCTANT_INLINE bool probe(std::uint64_t key, StopsAt stopsAt) const {
    constexpr int mostProbes = 256;
    std::size_t slot = (stirred(stirred(key)) >> 32) * slots.size() >> 32;
    for (int step = 0; step < mostProbes; ++step) {
      if (stopsAt(slots[slot])) {
        return true;
      }
      slot = slot + 1 < slots.size() ? slot + 1 : 0;
    }
    return false;
  }
};

/// In ascending order, the keys that the launches of `fill` insert. If they are far more than
/// `expected`, it is called again with a larger set.
Buffer<std::uint64_t> collectKeys(Device& device, std::size_t expected,
                                  const std::function<void(const KeySet&)>& fill);

OCTANT_INLINE std::uint64_t keyOfPair(Index high, Index low) {
  return std::uint64_t{high} << 32 | low;
}
OCTANT_INLINE Index highOfKey(std::uint64_t key) { return static_cast<Index>(key >> 32); }
OCTANT_INLINE Index lowOfKey(std::uint64_t key) { return static_cast<Index>(key); }

} // namespace octant
