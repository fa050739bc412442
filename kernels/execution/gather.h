// Picking elements out of an array. Include it from .cu files only.
#pragma once

#include "execution/algorithms.h"
#include "execution/sampling.h"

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

/// `valueAt(i)` for an EvenSample. Along the curve, that represents every region in proportion to
/// its points.
template <class T, class ValueAt>
Buffer<T> sampleEvenly(Device& device, std::size_t size, std::size_t count, ValueAt valueAt) {
  const EvenSample sample(size, count);
  return tabulate<T>(device, sample.size(), [=] OCTANT_HD(std::size_t run) {
    return valueAt(static_cast<Index>(sample[run]));
  });
}

} // namespace octant
