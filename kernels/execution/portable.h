// What code that runs on both backends is written with.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

#include "execution/instruction_set.h"

#ifdef __CUDACC__
#define OCTANT_HD __host__ __device__
#ifdef __CUDA_ARCH__
#define OCTANT_INLINE __host__ __device__ __forceinline__
#else
// GCC would not flatten what a function calls that is forced inline.
#define OCTANT_INLINE __host__ __device__ inline
#endif
#define OCTANT_RARE __host__ __device__ __noinline__ inline
#else
#define OCTANT_HD
#define OCTANT_INLINE inline
/// For code that seldom runs, and would crowd the hot loop that calls it.
#define OCTANT_RARE __attribute__((noinline)) inline
#endif

// An array stays in GPU registers only if every loop over it is unrolled. Other loops are held
// back where the code would outgrow the instruction cache.
#ifdef __CUDA_ARCH__
#define OCTANT_PRAGMA(words) _Pragma(#words)
#define OCTANT_UNROLL OCTANT_PRAGMA(unroll)
#define OCTANT_UNROLL_BY(count) OCTANT_PRAGMA(unroll count)
#else
#define OCTANT_UNROLL
#define OCTANT_UNROLL_BY(count)
#endif

namespace octant {

/// Numbers points, triangles and nodes. Sizes in bytes and counts of pairs are std::size_t.
using Index = std::uint32_t;
constexpr Index noIndex = 0xffffffffU;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr float floatInfinity = std::numeric_limits<float>::infinity();
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
constexpr double pi = 3.14159265358979323846;

/// The largest relative error of one rounded operation.
constexpr float floatRoundoff = 0x1p-24F;
constexpr double doubleRoundoff = 0x1p-53;

template <class To, class From>
OCTANT_INLINE To bitCast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof(To));
  return to;
}

template <class T>
OCTANT_INLINE constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
OCTANT_INLINE constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

template <class T>
OCTANT_INLINE void exchange(T& a, T& b) {
  const T kept = a;
  a = b;
  b = kept;
}

template <class T>
OCTANT_INLINE constexpr T squared(T a) {
  return a * a;
}

OCTANT_INLINE constexpr std::size_t divideUp(std::size_t count, std::size_t step) {
  return (count + step - 1) / step;
}

OCTANT_INLINE int countBits(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __popc(bits);
#else
  return __builtin_popcount(bits);
#endif
}

/// The position of the highest set bit, or -1.
OCTANT_INLINE int highestBit(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  int position = 0;
  asm("bfind.u32 %0, %1;" : "=r"(position) : "r"(bits));
  return position;
#else
  return bits != 0 ? 31 - __builtin_clz(bits) : -1;
#endif
}

/// The position of the lowest set bit; `bits` is not 0.
OCTANT_INLINE int lowestBit(std::uint32_t bits) { return highestBit(bits & (0U - bits)); }

/// As lowestBit, in a form that the CPU's loops over the lanes vectorise. 0 gives -1.
OCTANT_INLINE int lowestBitInLanes(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  return lowestBit(bits);
#else
  // AVX2 cannot count zeros, but it converts to float.
  const auto bit = static_cast<std::int32_t>(bits & (0U - bits));
  return greater(
      static_cast<int>(bitCast<std::uint32_t>(static_cast<float>(bit)) >> 23 & 0xff) - 127, -1);
#endif
}

/// A step of a hash: the high bits of the result depend on all of `bits`.
OCTANT_INLINE std::uint64_t stirred(std::uint64_t bits) {
  return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U;
}

/// The exponent field of a double that is not negative: its logarithm, as an integer.
OCTANT_INLINE std::uint32_t biasedExponent(double value) {
  return static_cast<std::uint32_t>(bitCast<std::uint64_t>(value) >> 52);
}

/// The power of two that scales numbers of that biased exponent to [1, 2).
OCTANT_INLINE double inverseOfExponent(int biased) {
  return bitCast<double>(static_cast<std::uint64_t>(2046 - biased) << 52);
}

/// The bits that a number below `limit` can use.
inline int bitsFor(std::size_t limit) {
  return limit > 1 ? highestBit(static_cast<std::uint32_t>(limit - 1)) + 1 : 1;
}

/// The first index in [begin, end) at which `holds` fails. It must hold on a prefix only.
template <class Predicate>
OCTANT_INLINE Index partitionPoint(Index begin, Index end, Predicate holds) {
  while (begin < end) {
    const Index middle = begin + (end - begin) / 2;
    if (holds(middle)) {
      begin = middle + 1;
    } else {
      end = middle;
    }
  }
  return begin;
}

/// Asks a CPU to fetch a value that will soon be read. A GPU has other threads to run meanwhile.
template <class T>
OCTANT_INLINE void prefetch([[maybe_unused]] const T& value) {
#ifndef __CUDA_ARCH__
  // GCC would drop a loop that does nothing else.
  asm volatile("");
  __builtin_prefetch(&value);
  if constexpr (sizeof(T) > 2 * alignof(T)) {
    __builtin_prefetch(reinterpret_cast<const char*>(&value) + sizeof(T) - 1);
  }
#endif
}

/// Float arithmetic that may round differently on each backend. It prunes, and never decides.
namespace rough {

OCTANT_INLINE float mulAdd(float a, float b, float c) {
#ifdef __CUDA_ARCH__
  return fmaf(a, b, c);
#else
  // Elsewhere it would be a call of the C library.
  return isCompiledFor<InstructionSet::Avx2>() ? std::fma(a, b, c) : a * b + c;
#endif
}

/// `b` is not NaN, and is the result when `a` is.
OCTANT_INLINE float min(float a, float b) {
#ifdef __CUDA_ARCH__
  return fminf(a, b);
#else
  return a < b ? a : b;
#endif
}

/// `b` is not NaN, and is the result when `a` is.
OCTANT_INLINE float max(float a, float b) {
#ifdef __CUDA_ARCH__
  return fmaxf(a, b);
#else
  return a > b ? a : b;
#endif
}

/// Clamps to [0, 1]; NaN gives 0.
OCTANT_INLINE float saturate(float a) {
#ifdef __CUDA_ARCH__
  return __saturatef(a);
#else
  // Floats that are not negative compare as their bits do, which is one instruction.
  return bitCast<float>(lesser(bitCast<std::int32_t>(max(a, 0.F)), bitCast<std::int32_t>(1.F)));
#endif
}

/// Within 2 roundoffs.
OCTANT_INLINE float sqrt(float a) {
#ifdef __CUDA_ARCH__
  asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(a));
  return a;
#else
  return std::sqrt(a);
#endif
}

/// Within 2 roundoffs.
OCTANT_INLINE float reciprocal(float a) {
#ifdef __CUDA_ARCH__
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(a));
  return a;
#else
  return 1.F / a;
#endif
}

} // namespace rough
} // namespace octant
