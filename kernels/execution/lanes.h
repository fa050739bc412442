// A lane group is 32 lanes that work in step: a warp on the GPU, and on the CPU one thread whose
// loops over the lanes the compiler can vectorise. Cooperative code is written once against it.
//
//  - Code outside a lambda that takes a `lane` is uniform: it acts as if run once for the group,
//    and may store to memory only through once().
//  - Code inside such a lambda may change only that lane's PerLane values and memory.
//  - sync() must come between a lane's store to scratch and another lane's access to it.
#pragma once

#include "execution/portable.h"

namespace octant::lanes {

constexpr int width = 32;

/// One bit per lane.
using Mask = std::uint32_t;
constexpr Mask everyLane = 0xffffffffU;

/// The lanes [0, count), for a count of up to `width`.
OCTANT_INLINE Mask firstLanes(int count) { return count < width ? (1U << count) - 1 : everyLane; }

/// How many lanes of `mask` come before `lane`.
OCTANT_INLINE int rank(Mask mask, int lane) { return countBits(mask & ((1U << lane) - 1)); }

} // namespace octant::lanes

#ifdef __CUDA_ARCH__
#include "execution/lanes_warp.h"
#else
#include "execution/lanes_loop.h"
#endif

namespace octant::lanes {

template <class Body>
OCTANT_INLINE void once(Body body) {
  eachOf(1, [&](int /*lane*/) { body(); });
}

} // namespace octant::lanes
