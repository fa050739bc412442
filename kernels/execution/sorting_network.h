// Fixed sequences of compare-exchanges, so that short arrays are sorted in registers.
// `order(i, j)`, with i < j, must leave the lesser of the two elements at i.
#pragma once

#include <utility>

#include "execution/portable.h"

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

template <int Size, int Number, class Order>
OCTANT_INLINE void applyComparator(Order& order) {
  constexpr Comparator comparator = batcherComparator(Size, Number);
  order(comparator.low, comparator.high);
}

template <int Size, class Order, int... Numbers>
OCTANT_INLINE void applyComparators(Order& order, std::integer_sequence<int, Numbers...> /*all*/) {
  (applyComparator<Size, Numbers>(order), ...);
}

} // namespace detail

/// `Size` is a power of two.
template <int Size, class Order>
OCTANT_INLINE void sortByNetwork(Order order) {
  constexpr int count = detail::batcherComparator(Size, -1).low;
  detail::applyComparators<Size>(order, std::make_integer_sequence<int, count>());
}

/// Exchanges neighbours until none moves, which `order` must report. It is short code, and quick
/// when no element is far from its place.
template <int Size, class Order>
OCTANT_INLINE void sortNearlySorted(Order order) {
  for (bool moving = true; moving;) {
    moving = false;
    OCTANT_UNROLL
    for (int high = 1; high < Size; high += 2) {
      order(high - 1, high);
    }
    OCTANT_UNROLL
    for (int high = 2; high < Size; high += 2) {
      moving |= order(high - 1, high);
    }
  }
}

/// Sorts a sequence that rises and then falls.
template <int Size, int Gap = Size / 2, class Order>
OCTANT_INLINE void mergeBitonic(Order order) {
  OCTANT_UNROLL
  for (int low = 0; low < Size; ++low) {
    if ((low & Gap) == 0) {
      order(low, low + Gap);
    }
  }
  if constexpr (Gap > 1) {
    mergeBitonic<Size, Gap / 2>(order);
  }
}

} // namespace octant
