#pragma once

#include "geometry/principal_axes.h"

namespace octant {

/// The moments of points on a fine grid, in integers, so that their order does not matter.
class ExactSpread {
public:
  /// The grid's step for coordinates up to `reach`: a power of two, so scaling rounds nothing. They
  /// then take 47 bits, which leaves 31 for the count in a sum of products.
  static double stepFor(double reach) { return std::ldexp(1., std::ilogb(reach) - 46); }

  /// `point` is in steps.
  OCTANT_INLINE void add(Vec3d point, Index count) {
    const Vec3<std::int64_t> at = convert<std::int64_t>(point);
    const Vec3<Wide> weighted{Wide{at.x} * count, Wide{at.y} * count, Wide{at.z} * count};
    count_ += count;
    sum_ = sum_ + weighted;
    squares_ = squares_ + Vec3<Wide>{weighted.x * at.x, weighted.y * at.y, weighted.z * at.z};
    products_ = products_ + Vec3<Wide>{weighted.y * at.z, weighted.z * at.x, weighted.x * at.y};
  }

  OCTANT_INLINE Spread rounded(double step) const {
    return {static_cast<double>(count_), rounded(sum_) * step, rounded(squares_) * squared(step),
            rounded(products_) * squared(step)};
  }

private:
  using Wide = __int128_t;

  /// By halves, which both backends convert alike.
  OCTANT_INLINE static double rounded(Wide value) {
    const auto low = static_cast<std::int64_t>(value);
    const auto high = static_cast<std::int64_t>((value - low) >> 64);
    return static_cast<double>(high) * 0x1p64 + static_cast<double>(low);
  }

  OCTANT_INLINE static Vec3d rounded(const Vec3<Wide>& values) {
    return {rounded(values.x), rounded(values.y), rounded(values.z)};
  }

  Vec3<Wide> sum_{0, 0, 0}, squares_{0, 0, 0}, products_{0, 0, 0};
  Index count_ = 0;
};

} // namespace octant
