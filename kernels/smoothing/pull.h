// The weighted mean of the differences from a value to its neighbours'. Unlike a mean of the values
// themselves, it keeps a constant exactly.
#pragma once

#include <type_traits>

#include "execution/portable.h"

namespace octant {

template <class T, class Weight>
struct Pull {
  T sum{};
  Weight total{};

  /// A scalar that is not finite pulls on nothing. Positions always are finite.
  OCTANT_INLINE void add(const T& step, Weight weight) {
    if constexpr (std::is_same_v<T, double>) {
      if (!(std::fabs(step) < infinity)) {
        return;
      }
    }
    *this = with({step * static_cast<double>(weight), weight});
  }

  OCTANT_INLINE Pull with(const Pull& other) const {
    return {sum + other.sum, total + other.total};
  }

  /// That part of the mean, or 0 if nothing pulls.
  OCTANT_INLINE T times(double part) const { return sum * (part / (total > 0 ? total : 1)); }
};

} // namespace octant
