// Comparison sorts mispredict half their branches. So the pairs are dealt into twice as many bins
// of equal width, which leaves few to compare. Only a crowded bin needs such a sort.
#include "execution/lanes_sort.h"

#include <algorithm>
#include <numeric>

namespace octant::lanes::detail {
namespace {

struct Pair {
  double key;
  Index value;

  bool operator<(const Pair& other) const {
    return key < other.key || (key == other.key && value < other.value);
  }
};

constexpr int crowdedBin = 16;

} // namespace

void sortPairs(double* keys, Index* values, int size) {
  if (size < 2) {
    return;
  }
  const int binCount = 2 * size;
  const double largest = std::accumulate(keys, keys + size, 0., greater<double>);
  const double lastBin = binCount - 1;
  const double binsPerUnit = lastBin / greater(largest, 0x1p-1000);
  // An infinite key gives NaN, and so the last bin.
  const auto binOf = [&](int i) {
    return static_cast<int>(lesser(lastBin, keys[i] * binsPerUnit));
  };

  int starts[2 * mostPairs + 1];
  std::fill_n(starts, binCount + 1, 0);
  int fullest = 0;
  for (int i = 0; i < size; ++i) {
    fullest = greater(fullest, ++starts[binOf(i)]);
  }
  std::partial_sum(starts, starts + binCount + 1, starts);
  Pair dealt[mostPairs];
  for (int i = size; i-- > 0;) {
    dealt[--starts[binOf(i)]] = {keys[i], values[i]};
  }
  for (int bin = 0; fullest > crowdedBin && bin < binCount; ++bin) {
    if (starts[bin + 1] - starts[bin] > crowdedBin) {
      std::sort(dealt + starts[bin], dealt + starts[bin + 1]);
    }
  }

  for (int i = 0; i < size; ++i) {
    int place = i;
    for (; place > 0 && dealt[i] < Pair{keys[place - 1], values[place - 1]}; --place) {
      keys[place] = keys[place - 1];
      values[place] = values[place - 1];
    }
    keys[place] = dealt[i].key;
    values[place] = dealt[i].value;
  }
}

} // namespace octant::lanes::detail
