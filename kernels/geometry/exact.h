// Determinants of coordinates without rounding, for the signs that double cannot settle.
#pragma once

#include "geometry/vec3.h"

namespace octant {

/// A sum kept as doubles whose bits do not overlap, in ascending order (Shewchuk, "Adaptive
/// Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates", 1997).
class ExactSum {
public:
  static constexpr int mostDeterminants = 4;

  OCTANT_INLINE void addDeterminant(Vec3d a, Vec3d b, Vec3d c) {
    const Vec3d rows[] = {a, b, c};
    OCTANT_UNROLL_BY(1)
    for (int term = 0; term < 6; ++term) {
      const int step = term < 3 ? 1 : 2;
      const double x = rows[term % 3].x;
      addProduct(term < 3 ? x : -x, rows[(term + step) % 3].y, rows[(term + 2 * step) % 3].z);
    }
  }

  /// Within a few roundoffs, and with the exact sign.
  OCTANT_INLINE double value() const {
    double sum = 0;
    for (int i = 0; i < size_; ++i) {
      sum += parts_[i];
    }
    return sum;
  }

private:
  OCTANT_INLINE void addProduct(double x, double y, double z) {
    const double high = x * y;
    const double low = std::fma(x, y, -high);
    const double terms[] = {std::fma(low, z, -(low * z)), low * z, std::fma(high, z, -(high * z)),
                            high * z};
    OCTANT_UNROLL_BY(1)
    for (const double term : terms) {
      if (term != 0) {
        add(term);
      }
    }
  }

  OCTANT_INLINE void add(double carry) {
    int kept = 0;
    OCTANT_UNROLL_BY(1)
    for (int i = 0; i < size_; ++i) {
      const double part = parts_[i];
      const double sum = carry + part;
      const double absorbed = sum - carry;
      const double lost = (carry - (sum - absorbed)) + (part - absorbed);
      parts_[kept] = lost;
      kept += lost != 0 ? 1 : 0;
      carry = sum;
    }
    parts_[kept] = carry;
    size_ = kept + (carry != 0 ? 1 : 0);
  }

  /// A term adds at most one part.
  double parts_[mostDeterminants * 6 * 4];
  int size_ = 0;
};

/// The determinant of b - a, c - a and d - a, within a few roundoffs of itself. The last
/// `directions` arguments, up to 2, are directions: `a` is not taken from them.
OCTANT_RARE double exactVolume(Vec3d a, Vec3d b, Vec3d c, Vec3d d, int directions = 0) {
  const Vec3d rows[] = {b, c, d};
  ExactSum sum;
  // Expanded along the column of homogeneous weights, in which a direction has 0.
  OCTANT_UNROLL_BY(1)
  for (int replaced = -1; replaced < 3 - directions; ++replaced) {
    const Vec3d back = a * -1.0;
    sum.addDeterminant(replaced == 0 ? back : rows[0], replaced == 1 ? back : rows[1],
                       replaced == 2 ? back : rows[2]);
  }
  return sum.value();
}

OCTANT_INLINE int signOf(double value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

/// Bounds the error of a determinant of rounded differences, per unit of the product of its rows'
/// sums of magnitudes. A term takes 3 roundoffs from the differences and 5 from the arithmetic.
constexpr double determinantRoundoff = 9 * doubleRoundoff;

/// Exactly: 1 if `d` is in front of the triangle a, b, c, -1 if behind it, and 0 in its plane.
OCTANT_INLINE int sideOfPlane(Vec3d a, Vec3d b, Vec3d c, Vec3d d) {
  const double volume = dot(cross(b - a, c - a), d - a);
  const double error = determinantRoundoff * sumOfMagnitudes(b - a) * sumOfMagnitudes(c - a) *
                       sumOfMagnitudes(d - a);
  return signOf(std::fabs(volume) > error ? volume : exactVolume(a, b, c, d));
}

} // namespace octant
