// Determinants of coordinates without rounding, for the signs that double cannot settle.
#pragma once

#include "geometry/vec3.h"

namespace octant {

/// What rounding takes from a + b.
OCTANT_INLINE double errorOfSum(double a, double b) {
  const double sum = a + b;
  const double absorbed = sum - a;
  return (a - (sum - absorbed)) + (b - absorbed);
}

/// A sum kept as doubles whose bits do not overlap, in ascending order (Shewchuk, "Adaptive
/// Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates", 1997).
class ExactSum {
public:
  static constexpr int mostDeterminants = 4;

  /// `sign` is 1 or -1.
  OCTANT_INLINE void addDeterminant(const Vec3d* a, const Vec3d* b, const Vec3d* c, double sign) {
    OCTANT_UNROLL_BY(1)
    for (int term = 0; term < 6; ++term) {
      addProduct(sign * a->x, b->y, c->z);
      // Swapping these two pairs in turn goes through all six orders.
      if (term % 2 == 0) {
        exchange(b, c);
      } else {
        exchange(a, b);
      }
      sign = -sign;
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
    OCTANT_UNROLL_BY(1)
    for (int quarter = 0; quarter < 4; ++quarter) {
      const double term = halfOfProduct(halfOfProduct(x, y, quarter % 2 != 0), z, quarter / 2 != 0);
      if (term != 0) {
        add(term);
      }
    }
  }

  /// The rounded product, or what rounding it loses.
  OCTANT_INLINE static double halfOfProduct(double a, double b, bool rounded) {
    return rounded ? a * b : std::fma(a, b, -(a * b));
  }

  OCTANT_INLINE void add(double carry) {
    int kept = 0;
    OCTANT_UNROLL_BY(1)
    for (int i = 0; i < size_; ++i) {
      const double part = parts_[i];
      const double lost = errorOfSum(carry, part);
      parts_[kept] = lost;
      kept += lost != 0 ? 1 : 0;
      carry += part;
    }
    parts_[kept] = carry;
    size_ = kept + (carry != 0 ? 1 : 0);
  }

  /// A term adds at most one part.
  double parts_[mostDeterminants * 6 * 4];
  int size_ = 0;
};

/// As below, and overwrites `rows`. It works from memory, to leave the registers to the kernel that
/// calls it.
OCTANT_RARE double exactVolume(Vec3d (&rows)[4], int directions) {
  // Nearby points mostly have exact differences, and then one determinant does.
  bool areNear = true;
  OCTANT_UNROLL_BY(1)
  for (int row = 1; row < 4 - directions; ++row) {
    areNear = areNear && errorOfSum(rows[row].x, -rows[0].x) == 0 &&
              errorOfSum(rows[row].y, -rows[0].y) == 0 && errorOfSum(rows[row].z, -rows[0].z) == 0;
  }
  OCTANT_UNROLL_BY(1)
  for (int row = 1; areNear && row < 4 - directions; ++row) {
    rows[row] = rows[row] - rows[0];
  }
  ExactSum sum;
  // Expanded along the column of homogeneous weights, in which a direction has 0.
  OCTANT_UNROLL_BY(1)
  for (int omitted = 0; omitted < (areNear ? 1 : 4 - directions); ++omitted) {
    sum.addDeterminant(&rows[omitted > 0 ? 0 : 1], &rows[omitted > 1 ? 1 : 2],
                       &rows[omitted > 2 ? 2 : 3], omitted % 2 == 0 ? 1 : -1);
  }
  return sum.value();
}

/// The determinant of b - a, c - a and d - a, within a few roundoffs of itself. The last
/// `directions` arguments, up to 2, are directions: `a` is not taken from them.
OCTANT_INLINE double exactVolume(Vec3d a, Vec3d b, Vec3d c, Vec3d d, int directions = 0) {
  Vec3d rows[] = {a, b, c, d};
  return exactVolume(rows, directions);
}

OCTANT_INLINE int signOf(double value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

/// Bounds the error of a determinant of rounded differences, per unit of the product of its rows'
/// sums of magnitudes. A term takes 3 roundoffs from the differences and 5 from the arithmetic.
constexpr double determinantRoundoff = 9 * doubleRoundoff;

} // namespace octant
