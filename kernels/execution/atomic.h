// Relaxed integer atomics on device memory. There are no floating-point ones, because their
// results would depend on the order of the threads.
#pragma once

#include <type_traits>

#include "execution/portable.h"

namespace octant::atomic {

#ifdef __CUDA_ARCH__
/// The spelling of T that CUDA's overloads take.
template <class T>
using Native = std::conditional_t<sizeof(T) == 8, unsigned long long, T>;

template <class T>
OCTANT_INLINE Native<T>* native(T& target) {
  return reinterpret_cast<Native<T>*>(&target);
}
#endif

template <class T>
OCTANT_INLINE T load(const T& source) {
#ifdef __CUDA_ARCH__
  return *static_cast<const volatile T*>(&source);
#else
  return __atomic_load_n(&source, __ATOMIC_RELAXED);
#endif
}

template <class T>
OCTANT_INLINE void store(T& target, T value) {
#ifdef __CUDA_ARCH__
  *static_cast<volatile T*>(&target) = value;
#else
  __atomic_store_n(&target, value, __ATOMIC_RELAXED);
#endif
}

// These three return the value found.

template <class T>
OCTANT_INLINE T add(T& target, T value) {
#ifdef __CUDA_ARCH__
  return atomicAdd(native(target), value);
#else
  return __atomic_fetch_add(&target, value, __ATOMIC_RELAXED);
#endif
}

template <class T>
OCTANT_INLINE T replace(T& target, T value) {
#ifdef __CUDA_ARCH__
  return atomicExch(native(target), value);
#else
  return __atomic_exchange_n(&target, value, __ATOMIC_RELAXED);
#endif
}

template <class T>
OCTANT_INLINE T replaceIf(T& target, T expected, T value) {
#ifdef __CUDA_ARCH__
  return atomicCAS(native(target), expected, value);
#else
  __atomic_compare_exchange_n(&target, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
#endif
}

// These three look first: most candidates lose, and reads do not queue up behind each other.

template <class T>
OCTANT_INLINE void lower(T& target, T value) {
  static_assert(std::is_unsigned_v<T>);
  while (value < load(target)) {
#ifdef __CUDA_ARCH__
    atomicMin(native(target), value);
    return;
#else
    replaceIf(target, greater(load(target), value), value);
#endif
  }
}

template <class T>
OCTANT_INLINE void raise(T& target, T value) {
  static_assert(std::is_unsigned_v<T>);
  while (value > load(target)) {
#ifdef __CUDA_ARCH__
    atomicMax(native(target), value);
    return;
#else
    replaceIf(target, lesser(load(target), value), value);
#endif
  }
}

OCTANT_INLINE void setBits(std::uint32_t& target, std::uint32_t bits) {
  if ((bits & ~load(target)) != 0) {
#ifdef __CUDA_ARCH__
    atomicOr(&target, bits);
#else
    __atomic_fetch_or(&target, bits, __ATOMIC_RELAXED);
#endif
  }
}

/// Keys that are ordered as their doubles are, for lower() and raise().
OCTANT_INLINE std::uint64_t keyOf(double value) {
  const auto bits = bitCast<std::uint64_t>(value);
  return (bits >> 63) != 0 ? ~bits : bits | std::uint64_t{1} << 63;
}

OCTANT_INLINE double valueOf(std::uint64_t key) {
  return bitCast<double>((key >> 63) != 0 ? key ^ std::uint64_t{1} << 63 : ~key);
}

} // namespace octant::atomic
