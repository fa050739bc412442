// The lane group on the GPU. Include lanes.h; lanes_loop.h describes the operations.
#pragma once

#include "execution/portable.h"

namespace octant {

template <class T>
class PerLane {
public:
  PerLane() = default;
  OCTANT_INLINE explicit PerLane(T value) : value_(value) {}

  OCTANT_INLINE T& operator[](int /*lane*/) { return value_; }
  OCTANT_INLINE const T& operator[](int /*lane*/) const { return value_; }

private:
  T value_;
};

namespace lanes {

OCTANT_INLINE int self() { return static_cast<int>(threadIdx.x % width); }

OCTANT_INLINE bool has(Mask mask, int lane) { return (mask >> lane & 1U) != 0; }

/// Applies a shuffle to each word of a value.
template <class T, class Shuffle>
OCTANT_INLINE T shuffled(const T& value, Shuffle shuffle) {
  struct Words {
    std::uint32_t at[sizeof(T) / 4];
  };
  auto words = bitCast<Words>(value);
  OCTANT_UNROLL
  for (std::uint32_t& word : words.at) {
    word = shuffle(word);
  }
  return bitCast<T>(words);
}

template <class Body>
OCTANT_INLINE void each(Body body) {
  body(self());
}

template <class Body>
OCTANT_INLINE void eachOf(Mask mask, Body body) {
  if (has(mask, self())) {
    body(self());
  }
}

template <int Capacity, class SourceOf, class TargetOf>
OCTANT_INLINE void copyRows(Mask rows, int length, SourceOf sourceOf, TargetOf targetOf) {
  OCTANT_UNROLL_BY(2)
  for (int firstRow = 0; firstRow < width; firstRow += width / Capacity) {
    const int row = firstRow + self() / Capacity;
    const int column = self() % Capacity;
    if (column < length && has(rows, row)) {
      targetOf(row)[column] = sourceOf(row)[column];
    }
  }
}

OCTANT_INLINE void sync() { __syncwarp(); }

template <class Body>
OCTANT_INLINE void eachBelow(int size, Body body) {
  sync();
  OCTANT_UNROLL_BY(1)
  for (int i = self(); i < size; i += width) {
    body(i);
  }
  sync();
}

OCTANT_INLINE std::uint32_t addTo(std::uint32_t& count, int step) {
  return atomicAdd(&count, step) + step;
}

template <class T>
OCTANT_INLINE T from(const PerLane<T>& values, int source) {
  return shuffled(values[0],
                  [=](std::uint32_t word) { return __shfl_sync(everyLane, word, source); });
}

template <class T, std::size_t Capacity>
OCTANT_INLINE const T* staged(T (&stage)[Capacity], const T* values, Index count) {
  static_assert(alignof(T) >= sizeof(uint4));
  constexpr Index wordsEach = sizeof(T) / sizeof(uint4);
  sync();
  OCTANT_UNROLL
  for (Index first = 0; first < Capacity * wordsEach; first += width) {
    const Index word = first + self();
    if (word < count * wordsEach) {
      reinterpret_cast<uint4*>(stage)[word] = __ldg(reinterpret_cast<const uint4*>(values) + word);
    }
  }
  sync();
  return stage;
}

template <class Word>
OCTANT_INLINE PerLane<std::uint32_t> spreadOverEights(Word wordOf) {
  return PerLane<std::uint32_t>(wordOf(self() / 8));
}

template <class T>
OCTANT_INLINE PerLane<T> previous(const PerLane<T>& values) {
  return PerLane<T>(
      shuffled(values[0], [](std::uint32_t word) { return __shfl_up_sync(everyLane, word, 1); }));
}

template <class Value, class Merge>
OCTANT_INLINE auto reduce(Value value, Merge merge) {
  auto result = value(self());
  OCTANT_UNROLL
  for (int step = 1; step < width; step *= 2) {
    result = merge(result, shuffled(result, [=](std::uint32_t word) {
                     return __shfl_xor_sync(everyLane, word, step);
                   }));
  }
  return result;
}

// From Ampere on, a reduction of words is one instruction.
#if __CUDA_ARCH__ >= 800
#define OCTANT_WARP_REDUCTION(name, instruction, merged)         \
  template <class Value>                                         \
  OCTANT_INLINE std::uint32_t name(Value value) {                \
    return instruction(everyLane, std::uint32_t(value(self()))); \
  }
#else
#define OCTANT_WARP_REDUCTION(name, instruction, merged)                    \
  template <class Value>                                                    \
  OCTANT_INLINE std::uint32_t name(Value value) {                           \
    return reduce([&](int lane) { return std::uint32_t(value(lane)); },     \
                  [](std::uint32_t a, std::uint32_t b) { return merged; }); \
  }
#endif
OCTANT_WARP_REDUCTION(min, __reduce_min_sync, lesser(a, b))
OCTANT_WARP_REDUCTION(max, __reduce_max_sync, greater(a, b))
OCTANT_WARP_REDUCTION(sum, __reduce_add_sync, a + b)
OCTANT_WARP_REDUCTION(bitwiseOr, __reduce_or_sync, a | b)
#undef OCTANT_WARP_REDUCTION

OCTANT_INLINE std::uint32_t accumulate(std::uint32_t* counts, int size) {
  // Each lane has a stretch of its own. An odd length spreads them over the banks.
  const int length = (size / width + 1) | 1;
  const int end = lesser((self() + 1) * length, size);
  std::uint32_t own = 0;
  std::uint32_t largest = 0;
  sync();
  OCTANT_UNROLL_BY(1)
  for (int i = self() * length; i < end; ++i) {
    largest = greater(largest, counts[i]);
    own += counts[i];
  }
  std::uint32_t total = own;
  OCTANT_UNROLL
  for (int step = 1; step < width; step *= 2) {
    const std::uint32_t before = __shfl_up_sync(everyLane, total, step);
    total += self() >= step ? before : 0;
  }
  total -= own;
  OCTANT_UNROLL_BY(1)
  for (int i = self() * length; i < end; ++i) {
    counts[i] = total += counts[i];
  }
  sync();
  return max([&](int /*lane*/) { return largest; });
}

template <class Predicate>
OCTANT_INLINE Mask vote(Predicate holds) {
  return __ballot_sync(everyLane, holds(self()));
}

template <class Predicate, class Body>
OCTANT_INLINE void where(Predicate holds, Body body) {
  if (holds(self())) {
    body(self());
  }
}

template <class Predicate>
OCTANT_INLINE bool any(Predicate holds) {
  return __any_sync(everyLane, holds(self())) != 0;
}

} // namespace lanes
} // namespace octant
