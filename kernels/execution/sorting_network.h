// Fixed sequences of compare-exchanges, so that short arrays are sorted in registers.
// `order(i, j)`, with i < j, must leave the lesser of the two elements at i.
#pragma once

#include "execution/unrolled.h"

namespace octant {
namespace detail {

struct Comparator {
  int low, high;
};

/// Comparator number `wanted` of Batcher's odd-even merge sort; past the last, {their count, 0}.
OCTANT_HD constexpr Comparator batcherComparator(int size, int wanted) {
  int count = 0;
  for (int run = 1; run < size; run *= 2) {
    for (int gap = run; gap > 0; gap /= 2) {
      for (int low = gap % run; low + gap < size; ++low) {
        const bool leads = (low - gap % run) / gap % 2 == 0;
        if (leads && low / (2 * run) == (low + gap) / (2 * run) && count++ == wanted) {
          return {low, low + gap};
        }
      }
    }
  }
  return {count, 0};
}

} // namespace detail

/// `Size` is a power of two.
template <int Size, class Order>
OCTANT_INLINE void sortByNetwork(Order order) {
  constexpr int count = detail::batcherComparator(Size, -1).low;
  unrolled<count>([&](auto number) {
    constexpr detail::Comparator comparator =
        detail::batcherComparator(Size, decltype(number)::value);
    order(comparator.low, comparator.high);
  });
}

/// Orders each pair of neighbours, and returns whether another round is needed, for which `order`
/// must report its exchanges. It is short code, and quick when no element is far from its place.
template <int Size, class Order>
OCTANT_INLINE bool orderNeighbors(Order order) {
  unrolled<Size / 2>([&](int pair) { order(2 * pair, 2 * pair + 1); });
  std::uint32_t moved = 0;
  unrolled<Size / 2 - 1>([&](int pair) { moved |= order(2 * pair + 1, 2 * pair + 2) ? ~0U : 0; });
  return moved != 0;
}

/// Sorts a sequence that rises and then falls.
template <int Size, int Gap = Size / 2, class Order>
OCTANT_INLINE void mergeBitonic(Order order) {
  unrolled<Size / 2>([&](int pair) {
    const int low = 2 * pair - pair % Gap;
    order(low, low + Gap);
  });
  if constexpr (Gap > 1) {
    mergeBitonic<Size, Gap / 2>(order);
  }
}

} // namespace octant
