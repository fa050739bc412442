// Sorting a lane group's scratch: pairs of a key and a value, by key and then by value.
//
// The pairs are dealt into as many bins of equal width, and each then counts those of its own bin
// that come before it. That takes linear time unless a bin is crowded.
#pragma once

#include "execution/lanes.h"

namespace octant::lanes {

/// The keys are neither negative nor NaN, and no two pairs are equal.
template <int Capacity>
struct Pairs {
  double keys[Capacity];
  Index values[Capacity];

  OCTANT_INLINE bool precedes(int i, double key, Index value) const {
    return (keys[i] < key) | ((keys[i] == key) & (values[i] < value));
  }
};

/// The working space of a sort.
template <int Capacity>
struct Bins {
  Pairs<Capacity> dealt;
  std::uint32_t starts[Capacity + 1];
};

namespace detail {

/// With more in one bin, counting costs more than a network.
constexpr std::uint32_t crowdedBin = 96;

/// A bitonic sort whose comparisons all point one way, so that a missing partner can be skipped.
template <int Capacity>
OCTANT_INLINE void sortByNetwork(Pairs<Capacity>& pairs, int size) {
  for (int run = 2; run / 2 < size; run *= 2) {
    for (int gap = run / 2; gap > 0; gap /= 2) {
      eachBelow((size + gap) / 2, [&](int pair) {
        const int low = 2 * pair - (pair & (gap - 1));
        const int high = low ^ (gap == run / 2 ? run - 1 : gap);
        if (high < size && pairs.precedes(high, pairs.keys[low], pairs.values[low])) {
          exchange(pairs.keys[low], pairs.keys[high]);
          exchange(pairs.values[low], pairs.values[high]);
        }
      });
    }
  }
}

template <int Capacity>
OCTANT_INLINE double largestKey(const Pairs<Capacity>& pairs, int size) {
  sync();
  const auto ofLane = [&](int lane) {
    double largest = 0;
    OCTANT_UNROLL_BY(1)
    for (int i = lane; i < size; i += width) {
      largest = greater(largest, pairs.keys[i]);
    }
    return largest;
  };
  return reduce(ofLane, [](double a, double b) { return greater(a, b); });
}

} // namespace detail

template <int Capacity>
OCTANT_INLINE void sort(Pairs<Capacity>& pairs, int size, Bins<Capacity>& bins) {
  const double lastBin = size - 1;
  const double binsPerUnit = lastBin / greater(detail::largestKey(pairs, size), 0x1p-1000);
  // An infinite key gives NaN, and so the last bin.
  const auto binOf = [&](double key) {
    return static_cast<int>(lesser(lastBin, key * binsPerUnit));
  };

  eachBelow(size + 1, [&](int bin) { bins.starts[bin] = 0; });
  eachBelow(size, [&](int i) { addTo(bins.starts[binOf(pairs.keys[i])], 1); });
  if (accumulate(bins.starts, size + 1) > detail::crowdedBin) {
    detail::sortByNetwork(pairs, size);
    return;
  }
  eachBelow(size, [&](int i) {
    const std::uint32_t place = addTo(bins.starts[binOf(pairs.keys[i])], -1);
    bins.dealt.keys[place] = pairs.keys[i];
    bins.dealt.values[place] = pairs.values[i];
  });
  eachBelow(size, [&](int i) {
    const double key = bins.dealt.keys[i];
    const Index value = bins.dealt.values[i];
    const std::uint32_t* bin = &bins.starts[binOf(key)];
    std::uint32_t place = bin[0];
    for (std::uint32_t other = bin[0]; other < bin[1]; ++other) {
      place += bins.dealt.precedes(static_cast<int>(other), key, value) ? 1 : 0;
    }
    pairs.keys[place] = key;
    pairs.values[place] = value;
  });
}

} // namespace octant::lanes
