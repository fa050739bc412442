#pragma once

#include <utility>

#include "execution/portable.h"

namespace octant {
namespace detail {

template <class Body, int... Indices>
OCTANT_INLINE void callWithEach(Body& body, std::integer_sequence<int, Indices...> /*all*/) {
  (body(std::integral_constant<int, Indices>()), ...);
}

} // namespace detail

/// Calls `body(i)` for each i below `Count`, as a constant. A loop over the lanes vectorises only
/// if it holds no other loop, and GCC unrolls none but the shortest before it tries.
template <int Count, class Body>
OCTANT_INLINE void unrolled(Body body) {
  detail::callWithEach(body, std::make_integer_sequence<int, Count>());
}

} // namespace octant
