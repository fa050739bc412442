#pragma once

#include <algorithm>
#include <vector>

namespace octant {

/// The value that has this share, which is below 1, of the values before it. There are some values.
inline double quantileOf(std::vector<double> values, double share) {
  const auto at =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

/// The same, of `valueOf(item)`.
template <class T, class ValueOf>
double quantileOf(const std::vector<T>& items, double share, ValueOf valueOf) {
  std::vector<double> values(items.size());
  std::transform(items.begin(), items.end(), values.begin(), valueOf);
  return quantileOf(std::move(values), share);
}

} // namespace octant
