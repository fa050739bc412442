#pragma once

#include "geometry/vec3.h"

namespace octant {

/// A triangle on welded vertices, counterclockwise seen from the front of its shell.
struct alignas(16) Facet {
  /// Marks a facet that bounds nothing: a wall between two cells, a fin, or one sewn flat.
  static constexpr std::uint32_t idleFlag = 0x80000000U;
  /// Marks a cap that fills a crack between edges that count as joined, and not a hole.
  static constexpr std::uint32_t crackFlag = 0x40000000U;

  Vec3<Index> corners;
  std::uint32_t shellAndFlag;

  OCTANT_INLINE Index shell() const { return shellAndFlag & ~(idleFlag | crackFlag); }
  OCTANT_INLINE bool idle() const { return (shellAndFlag & idleFlag) != 0; }
  OCTANT_INLINE bool fillsCrack() const { return (shellAndFlag & crackFlag) != 0; }
};

template <class Vertices>
OCTANT_INLINE void prefetchCorners(const Vertices& vertices, const Facet& facet) {
  prefetch(vertices[facet.corners.x]);
  prefetch(vertices[facet.corners.y]);
  prefetch(vertices[facet.corners.z]);
}

} // namespace octant
