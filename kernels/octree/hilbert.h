// Positions along a Hilbert curve. Each three bits of a key name an octant of the cell that the
// bits before them name, and consecutive cells touch, so a run of keys is compact.
#pragma once

#include "execution/unrolled.h"
#include "geometry/box.h"

namespace octant {

constexpr int keyLevels = 10;
constexpr int keyBits = 3 * keyLevels;

namespace detail {

/// Moves bit i of a 10-bit number to bit 3i.
OCTANT_INLINE std::uint32_t everyThirdBit(std::uint32_t bits) {
  bits = bits * 0x00010001U & 0xff0000ffU;
  bits = bits * 0x00000101U & 0x0f00f00fU;
  bits = bits * 0x00000011U & 0xc30c30c3U;
  return bits * 0x00000005U & 0x49249249U;
}

/// Turns the finer bits into the frame of the octant that `axis` selects at `level`: either
/// mirrors `x`, or trades it for `axis`.
OCTANT_INLINE void enterOctant(std::uint32_t& x, std::uint32_t& axis, int level) {
  const std::uint32_t finer = (1U << level) - 1;
  const std::uint32_t mirrored = (0U - (axis >> level & 1U)) & finer;
  const std::uint32_t traded = (x ^ axis) & finer & ~mirrored;
  axis ^= traded;
  x ^= mirrored | traded;
}

} // namespace detail

/// The key of a cell, by the method of Skilling, "Programming the Hilbert curve", 2004.
OCTANT_INLINE std::uint32_t hilbertKey(Vec3<std::uint32_t> cell) {
  std::uint32_t x = cell.x;
  std::uint32_t y = cell.y;
  std::uint32_t z = cell.z;
  unrolled<keyLevels - 1>([&](int depth) {
    const int level = keyLevels - 1 - depth;
    detail::enterOctant(x, x, level);
    detail::enterOctant(x, y, level);
    detail::enterOctant(x, z, level);
  });
  // Interleaved, the coordinates are now the Gray code of the key.
  std::uint32_t key =
      detail::everyThirdBit(x) << 2 | detail::everyThirdBit(y) << 1 | detail::everyThirdBit(z);
  static_assert(keyBits <= 1 << 5);
  unrolled<5>([&](int step) { key ^= key >> (1 << step); });
  return key;
}

/// The cube of cells over a box.
struct KeyGrid {
  Vec3d corner;
  /// 0 if the box is too small to divide.
  double cellsPerUnit;

  OCTANT_INLINE static KeyGrid over(const Box& box) {
    const double density = ((1 << keyLevels) - 0x1p-10) / largestMagnitude(box.size());
    return {box.low, density < infinity ? density : 0};
  }

  OCTANT_INLINE Vec3<std::uint32_t> cellOf(Vec3d point) const {
    return convert<std::uint32_t>((point - corner) * cellsPerUnit);
  }
  OCTANT_INLINE std::uint32_t keyOf(Vec3d point) const { return hilbertKey(cellOf(point)); }
};

} // namespace octant
