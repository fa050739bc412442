// Sorting a lane group's scratch: pairs of a key and a value, by key and then by value.
#pragma once

#include "execution/lanes.h"

namespace octant::lanes {

/// The keys are neither negative nor NaN.
template <int Capacity>
struct Pairs {
  double keys[Capacity];
  Index values[Capacity];
};

#ifdef __CUDA_ARCH__

/// A bitonic sort whose comparisons all point one way, so that a missing partner can be skipped.
template <int Capacity>
OCTANT_INLINE void sort(Pairs<Capacity>& pairs, int size) {
  for (int run = 2; run / 2 < size; run *= 2) {
    for (int gap = run / 2; gap > 0; gap /= 2) {
      const auto lowOf = [gap](int pair) { return 2 * pair - (pair & (gap - 1)); };
      sync();
      for (int pair = self(); lowOf(pair) < size; pair += width) {
        const int low = lowOf(pair);
        const int high = low ^ (gap == run / 2 ? run - 1 : gap);
        if (high < size &&
            ((pairs.keys[high] < pairs.keys[low]) |
             ((pairs.keys[high] == pairs.keys[low]) & (pairs.values[high] < pairs.values[low])))) {
          exchange(pairs.keys[low], pairs.keys[high]);
          exchange(pairs.values[low], pairs.values[high]);
        }
      }
    }
  }
  sync();
}

#else

namespace detail {

constexpr int mostPairs = 2048;
void sortPairs(double* keys, Index* values, int size);

} // namespace detail

template <int Capacity>
inline void sort(Pairs<Capacity>& pairs, int size) {
  static_assert(Capacity <= detail::mostPairs);
  detail::sortPairs(pairs.keys, pairs.values, size);
}

#endif

} // namespace octant::lanes
