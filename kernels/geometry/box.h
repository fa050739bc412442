#pragma once

#include "execution/atomic.h"
#include "geometry/vec3.h"

namespace octant {

/// An axis-aligned box.
struct Box {
  Vec3d low, high;

  OCTANT_INLINE static Box none() {
    return {{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}};
  }
  OCTANT_INLINE static Box at(Vec3d point) { return {point, point}; }

  OCTANT_INLINE Vec3d center() const { return (low + high) * 0.5; }
  OCTANT_INLINE Vec3d size() const { return high - low; }
  OCTANT_INLINE double area() const {
    const Vec3d sides = size();
    return 2 * (sides.x * sides.y + sides.y * sides.z + sides.z * sides.x);
  }
  OCTANT_INLINE bool isPoint() const { return low == high; }

  OCTANT_INLINE Box with(const Box& other) const {
    return {lesserEach(low, other.low), greaterEach(high, other.high)};
  }
  OCTANT_INLINE Box with(Vec3d point) const { return with(at(point)); }

  OCTANT_INLINE Box widened(double margin) const {
    const Vec3d step{margin, margin, margin};
    return {low - step, high + step};
  }

  OCTANT_INLINE bool overlaps(const Box& other) const {
    return low.x <= other.high.x && low.y <= other.high.y && low.z <= other.high.z &&
           other.low.x <= high.x && other.low.y <= high.y && other.low.z <= high.z;
  }

  OCTANT_INLINE bool contains(const Box& other) const {
    const Box both = with(other);
    return both.low == low && both.high == high;
  }
};

/// Whether the box has usable corners, the low one first.
OCTANT_INLINE bool isProper(const Box& box) {
  return isUsable(box.low) && isUsable(box.high) && box.contains(Box::at(box.low));
}

/// The reduction of boxes to the box around them: see reduce.h.
struct BoxUnion {
  using Value = Box;

  /// Keys of -low and high, so that both only rise. A group without terms reads as NaN.
  struct Total {
    Vec3<std::uint64_t> down, up;

    OCTANT_INLINE Box box() const { return {decode(down) * -1.0, decode(up)}; }
  };

  OCTANT_INLINE static Box identity() { return Box::none(); }
  OCTANT_INLINE static Box merge(const Box& a, const Box& b) { return a.with(b); }
  OCTANT_INLINE static void commit(Total& total, const Box& box) {
    raise(total.down, box.low * -1.0);
    raise(total.up, box.high);
  }

private:
  OCTANT_INLINE static Vec3d decode(Vec3<std::uint64_t> keys) {
    return {atomic::valueOf(keys.x), atomic::valueOf(keys.y), atomic::valueOf(keys.z)};
  }

  OCTANT_INLINE static void raise(Vec3<std::uint64_t>& keys, Vec3d point) {
    atomic::raise(keys.x, atomic::keyOf(point.x));
    atomic::raise(keys.y, atomic::keyOf(point.y));
    atomic::raise(keys.z, atomic::keyOf(point.z));
  }
};

} // namespace octant
