// Picking elements out of an array. Include it from .cu files only.
#pragma once

#include "execution/algorithms.h"

namespace octant {

namespace detail {

/// Not a lambda, since several files gather the same types: see launch.h.
template <class T, class Integer>
struct Gathered {
  Span<const T> values;
  Span<const Integer> indices;

  OCTANT_INLINE T operator()(std::size_t i) const { return values[indices[i]]; }
};

} // namespace detail

template <class T, class Integer>
Buffer<T> gather(Device& device, Span<const T> values, Span<const Integer> indices) {
  return tabulate<T>(device, indices.size(), detail::Gathered<T, Integer>{values, indices});
}

/// In [0, 1), and as good as random.
OCTANT_INLINE double scatteredFraction(std::uint64_t seed) {
  return static_cast<double>(stirred(stirred(stirred(seed + 1))) >> 32) * 0x1p-32;
}

/// `valueAt(i)` for one i from each of `count` equal runs below `size`; for all if there are fewer.
/// Along the curve, that represents every region in proportion to its points.
template <class T, class ValueAt>
Buffer<T> sampleEvenly(Device& device, std::size_t size, std::size_t count, ValueAt valueAt) {
  const std::size_t runs = lesser(count, size);
  return tabulate<T>(device, runs, [=] OCTANT_HD(std::size_t run) {
    const std::size_t first = run * size / runs;
    const std::size_t end = (run + 1) * size / runs;
    const auto length = static_cast<double>(end - first);
    // Always the first would keep in step with a lattice.
    return valueAt(static_cast<Index>(first) + static_cast<Index>(scatteredFraction(run) * length));
  });
}

} // namespace octant
