#pragma once

#include "execution/portable.h"

namespace octant {

template <class T>
struct Vec3 {
  T x, y, z;

  OCTANT_INLINE T operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
};

using Vec3f = Vec3<float>;
using Vec3d = Vec3<double>;

template <class To, class From>
OCTANT_INLINE Vec3<To> convert(Vec3<From> a) {
  return {static_cast<To>(a.x), static_cast<To>(a.y), static_cast<To>(a.z)};
}

template <class T>
OCTANT_INLINE Vec3<T> operator+(Vec3<T> a, Vec3<T> b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class T>
OCTANT_INLINE Vec3<T> operator-(Vec3<T> a, Vec3<T> b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T>
OCTANT_INLINE Vec3<T> operator*(Vec3<T> a, T factor) {
  return {a.x * factor, a.y * factor, a.z * factor};
}

template <class T>
OCTANT_INLINE bool operator==(Vec3<T> a, Vec3<T> b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

/// Lexicographic.
template <class T>
OCTANT_INLINE bool precedes(Vec3<T> a, Vec3<T> b) {
  return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

template <class T>
OCTANT_INLINE T dot(Vec3<T> a, Vec3<T> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
OCTANT_INLINE Vec3<T> cross(Vec3<T> a, Vec3<T> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
OCTANT_INLINE T squaredLength(Vec3<T> a) {
  return dot(a, a);
}

template <class T>
OCTANT_INLINE T length(Vec3<T> a) {
  return std::sqrt(dot(a, a));
}

template <class T>
OCTANT_INLINE Vec3<T> normalized(Vec3<T> a) {
  return a * (1 / length(a));
}

template <class T>
OCTANT_INLINE Vec3<T> magnitudes(Vec3<T> a) {
  return {std::fabs(a.x), std::fabs(a.y), std::fabs(a.z)};
}

template <class T>
OCTANT_INLINE Vec3<T> lesserEach(Vec3<T> a, Vec3<T> b) {
  return {lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

template <class T>
OCTANT_INLINE Vec3<T> greaterEach(Vec3<T> a, Vec3<T> b) {
  return {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

template <class T>
OCTANT_INLINE T largestMagnitude(Vec3<T> a) {
  return greater(std::fabs(a.x), greater(std::fabs(a.y), std::fabs(a.z)));
}

template <class T>
OCTANT_INLINE T sumOfMagnitudes(Vec3<T> a) {
  return std::fabs(a.x) + std::fabs(a.y) + std::fabs(a.z);
}

/// Coordinates beyond this are treated like infinite ones: their fourth powers, which areas and
/// normals need, would overflow.
constexpr double largestCoordinate = 1e60;

/// False for a point that is skipped, and gets no answer.
OCTANT_INLINE bool isUsable(Vec3d a) {
  return (std::fabs(a.x) <= largestCoordinate) & (std::fabs(a.y) <= largestCoordinate) &
         (std::fabs(a.z) <= largestCoordinate);
}

namespace rough {

/// a . b + c
OCTANT_INLINE float dotAdd(Vec3f a, Vec3f b, float c) {
  return mulAdd(a.x, b.x, mulAdd(a.y, b.y, mulAdd(a.z, b.z, c)));
}

OCTANT_INLINE float largestMagnitude(Vec3f a) {
  return max(max(std::fabs(a.x), std::fabs(a.y)), std::fabs(a.z));
}

OCTANT_INLINE Vec3f cross(Vec3f a, Vec3f b) {
  return {mulAdd(a.y, b.z, -a.z * b.y), mulAdd(a.z, b.x, -a.x * b.z), mulAdd(a.x, b.y, -a.y * b.x)};
}

OCTANT_INLINE float squaredLength(Vec3f a) { return mulAdd(a.x, a.x, mulAdd(a.y, a.y, a.z * a.z)); }

/// The squared distance from `point` to the box of these half widths about the origin.
OCTANT_INLINE float squaredGap(Vec3f point, Vec3f half) {
  const Vec3f gap = magnitudes(point) - half;
  return squaredLength({max(gap.x, 0.F), max(gap.y, 0.F), max(gap.z, 0.F)});
}

} // namespace rough
} // namespace octant
