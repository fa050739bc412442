// Four doubles that one thread works on alike: four instructions on the GPU, one on the CPU. Both
// backends round them as they do single ones.
#pragma once

#include "geometry/vec3.h"

namespace octant {

class Quartet {
public:
  static constexpr int size = 4;

  Quartet() = default;
  OCTANT_INLINE explicit Quartet(double value) : values_{value, value, value, value} {}

  template <class Value>
  OCTANT_INLINE static Quartet of(Value value) {
    return {value(0), value(1), value(2), value(3)};
  }

  OCTANT_INLINE double operator[](int i) const { return values_[i]; }
  OCTANT_INLINE void set(int i, double value) { values_[i] = value; }

#ifdef __CUDA_ARCH__
  OCTANT_INLINE Quartet operator+(const Quartet& other) const {
    return of([&](int i) { return values_[i] + other[i]; });
  }
  OCTANT_INLINE Quartet operator-(const Quartet& other) const {
    return of([&](int i) { return values_[i] - other[i]; });
  }
  OCTANT_INLINE Quartet operator-(double other) const { return *this - Quartet(other); }
  OCTANT_INLINE Quartet operator*(const Quartet& other) const {
    return of([&](int i) { return values_[i] * other[i]; });
  }
  OCTANT_INLINE Quartet operator/(const Quartet& other) const {
    return of([&](int i) { return values_[i] / other[i]; });
  }
  /// The values where `test` is finite, and else 0.
  OCTANT_INLINE Quartet whereFinite(const Quartet& test) const {
    return of([&](int i) { return std::fabs(test[i]) < infinity ? values_[i] : 0; });
  }

private:
  using Values = double[size];
#else
  Quartet operator+(const Quartet& other) const { return Quartet(values_ + other.values_); }
  Quartet operator-(const Quartet& other) const { return Quartet(values_ - other.values_); }
  Quartet operator-(double other) const { return Quartet(values_ - other); }
  Quartet operator*(const Quartet& other) const { return Quartet(values_ * other.values_); }
  Quartet operator/(const Quartet& other) const { return Quartet(values_ / other.values_); }
  Quartet whereFinite(const Quartet& test) const {
    return Quartet(test.values_ * 0 == 0 ? values_ : Values{});
  }

private:
  using Values = double __attribute__((vector_size(32)));

  explicit Quartet(const Values& values) : values_(values) {}
#endif

  friend class Membership;

  OCTANT_INLINE Quartet(double a, double b, double c, double d) : values_{a, b, c, d} {}

  Values values_;
};

/// Four vectors, stored by coordinate.
struct VectorQuartet {
  Quartet x, y, z;

  template <class Value>
  OCTANT_INLINE static VectorQuartet of(Value value) {
    const Vec3d each[] = {value(0), value(1), value(2), value(3)};
    return {Quartet::of([&](int i) { return each[i].x; }),
            Quartet::of([&](int i) { return each[i].y; }),
            Quartet::of([&](int i) { return each[i].z; })};
  }

  /// For a long calculation. The CPU's compiler vectorises it if it has no branch.
  template <class Value>
  OCTANT_INLINE static VectorQuartet computed(Value value) {
    VectorQuartet result{};
#ifdef __CUDA_ARCH__
#pragma unroll
#else
#ifdef __CUDACC__
#pragma nv_diag_suppress unrecognized_gcc_pragma
#endif
#pragma GCC unroll 1
#endif
    for (int i = 0; i < Quartet::size; ++i) {
      const Vec3d each = value(i);
      result.x.set(i, each.x);
      result.y.set(i, each.y);
      result.z.set(i, each.z);
    }
    return result;
  }

  OCTANT_INLINE Vec3d operator[](int i) const { return {x[i], y[i], z[i]}; }

  OCTANT_INLINE VectorQuartet operator+(const VectorQuartet& other) const {
    return {x + other.x, y + other.y, z + other.z};
  }
  /// Less four vectors, or each less one.
  template <class Vector>
  OCTANT_INLINE VectorQuartet operator-(const Vector& other) const {
    return {x - other.x, y - other.y, z - other.z};
  }
  /// Coordinate by coordinate.
  OCTANT_INLINE VectorQuartet operator*(const VectorQuartet& other) const {
    return {x * other.x, y * other.y, z * other.z};
  }

  OCTANT_INLINE Quartet squaredLengths() const { return x * x + y * y + z * z; }
};

/// Who is among the nearest of four points: any other that does not come after the last, in the
/// order of squared distance and then of id.
class Membership {
public:
  Membership() = default;

  template <class OwnIdOf, class LastIdOf>
  OCTANT_INLINE Membership(const Quartet& squaredRadii, OwnIdOf ownIdOf, LastIdOf lastIdOf)
      : squaredRadii_(squaredRadii) {
    OCTANT_UNROLL
    for (int i = 0; i < Quartet::size; ++i) {
      ownIds_[2 * i] = ownIds_[2 * i + 1] = static_cast<std::int32_t>(ownIdOf(i));
      lastIds_[2 * i] = lastIds_[2 * i + 1] = static_cast<std::int32_t>(lastIdOf(i));
    }
  }

  /// The values for the points that have this one among their nearest, and 0 for the others.
  OCTANT_INLINE Quartet keep(const Quartet& values, const Quartet& squaredDistances,
                             Index point) const {
    const auto id = static_cast<std::int32_t>(point);
#ifdef __CUDA_ARCH__
    return Quartet::of([&](int i) {
      const bool isIn = id > lastIds_[2 * i] ? squaredDistances[i] < squaredRadii_[i]
                                             : squaredDistances[i] <= squaredRadii_[i];
      return isIn && id != ownIds_[2 * i] ? values[i] : 0;
    });
#else
    // A true comparison is -1. Added, it gives the double before; alone, it is a NaN.
    using Bits = std::int64_t __attribute__((vector_size(32)));
    const Bits limits =
        (reinterpret_cast<Bits>(squaredRadii_.values_) + reinterpret_cast<Bits>(id > lastIds_)) |
        reinterpret_cast<Bits>(id == ownIds_);
    return Quartet(squaredDistances.values_ <= reinterpret_cast<Quartet::Values>(limits)
                       ? values.values_
                       : Quartet::Values{});
#endif
  }

private:
#ifdef __CUDA_ARCH__
  using Ids = std::int32_t[2 * Quartet::size];
#else
  using Ids = std::int32_t __attribute__((vector_size(32)));
#endif

  Quartet squaredRadii_;
  /// Each twice, so that comparing them gives masks as wide as a double.
  Ids ownIds_, lastIds_;
};

} // namespace octant
