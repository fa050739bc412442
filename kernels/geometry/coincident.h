// Include it from .cu files only.
#pragma once

#include "execution/first_equal.h"
#include "geometry/vec3.h"

namespace octant {

/// For each i below `count`, the first with the same `positionOf(i)`, if that is usable.
template <class PositionOf>
Buffer<Index> firstCoincident(Device& device, std::size_t count, PositionOf positionOf) {
  return firstEqual(device, count, [=] OCTANT_HD(Index i) {
    // Adding 0 makes -0 the same as +0.
    const Vec3d at = positionOf(i) + Vec3d{0, 0, 0};
    return GroupKey{bitCast<std::uint64_t>(at.x), bitCast<std::uint64_t>(at.y),
                    bitCast<std::uint64_t>(at.z), isUsable(at)};
  });
}

} // namespace octant
