// The lane group on the CPU. Include lanes.h.
#pragma once

#include <algorithm>
#include <array>

#include "execution/portable.h"

namespace octant {

template <class T>
class PerLane {
public:
  PerLane() = default;
  explicit PerLane(T value) {
    for (T& each : values_) {
      each = value;
    }
  }

  T& operator[](int lane) { return values_[lane]; }
  const T& operator[](int lane) const { return values_[lane]; }

private:
  alignas(64) T values_[lanes::width];
};

namespace lanes {

/// A table, because a loop that tests a shifted bit does not vectorise.
inline constexpr auto bits = [] {
  std::array<Mask, width> table{};
  for (int lane = 0; lane < width; ++lane) {
    table[lane] = 1U << lane;
  }
  return table;
}();

inline bool has(Mask mask, int lane) { return (mask & bits[lane]) != 0; }

template <class Body>
inline void each(Body body) {
  for (int lane = 0; lane < width; ++lane) {
    body(lane);
  }
}

template <class Body>
inline void eachOf(Mask mask, Body body) {
  for (; mask != 0; mask &= mask - 1) {
    body(lowestBit(mask));
  }
}

/// Shares the indices below `size` among the lanes, with a sync() before and after.
template <class Body>
inline void eachBelow(int size, Body body) {
  for (int i = 0; i < size; ++i) {
    body(i);
  }
}

/// Adds to a count in scratch that other lanes may be adding to, and returns the sum.
inline std::uint32_t addTo(std::uint32_t& count, int step) { return count += step; }

/// Adds to each count in scratch all those before it. Returns the largest that there was.
inline std::uint32_t accumulate(std::uint32_t* counts, int size) {
  std::uint32_t total = 0;
  std::uint32_t largest = 0;
  for (int i = 0; i < size; ++i) {
    largest = greater(largest, counts[i]);
    counts[i] = total += counts[i];
  }
  return largest;
}

/// Copies `length` values for each row that has its bit set. On the GPU, neighbouring lanes take
/// neighbouring values. `Capacity` is at least `length`, and divides the width.
template <int Capacity, class SourceOf, class TargetOf>
inline void copyRows(Mask rows, int length, SourceOf sourceOf, TargetOf targetOf) {
  eachOf(rows, [&](int row) { std::copy_n(sourceOf(row), length, targetOf(row)); });
}

inline void sync() {}

/// The value that lane `source` holds.
template <class T>
inline T from(const PerLane<T>& values, int source) {
  return values[source];
}

/// Makes `count` values quick for all lanes to read. The GPU copies them to `stage` in one load.
template <class T, std::size_t Capacity>
inline const T* staged(T (&/*stage*/)[Capacity], const T* values, Index /*count*/) {
  return values;
}

/// Gives each eight lanes one of four values.
template <class Word>
inline PerLane<std::uint32_t> spreadOverEights(Word wordOf) {
  const std::uint32_t words[] = {wordOf(0), wordOf(1), wordOf(2), wordOf(3)};
  PerLane<std::uint32_t> spread;
  each([&](int lane) {
    spread[lane] = lane < 16 ? (lane < 8 ? words[0] : words[1]) : (lane < 24 ? words[2] : words[3]);
  });
  return spread;
}

/// Each lane's predecessor's value. Lane 0 keeps its own.
template <class T>
inline PerLane<T> previous(const PerLane<T>& values) {
  PerLane<T> shifted;
  each([&](int lane) { shifted[lane] = values[greater(lane - 1, 0)]; });
  return shifted;
}

/// `merge` must be associative and commutative.
template <class Value, class Merge>
inline auto reduce(Value value, Merge merge) {
  auto result = value(0);
  for (int lane = 1; lane < width; ++lane) {
    result = merge(result, value(lane));
  }
  return result;
}

/// As reduce(), in the form that vectorises.
template <class Value, class Merge>
inline std::uint32_t fold(std::uint32_t result, Value value, Merge merge) {
  each([&](int lane) { result = merge(result, value(lane)); });
  return result;
}

template <class Value>
inline std::uint32_t min(Value value) {
  return fold(~0U, value, [](std::uint32_t a, std::uint32_t b) { return lesser(a, b); });
}

template <class Value>
inline std::uint32_t max(Value value) {
  return fold(0U, value, [](std::uint32_t a, std::uint32_t b) { return greater(a, b); });
}

template <class Value>
inline std::uint32_t sum(Value value) {
  return fold(0U, value, [](std::uint32_t a, std::uint32_t b) { return a + b; });
}

template <class Value>
inline std::uint32_t bitwiseOr(Value value) {
  return fold(0U, value, [](std::uint32_t a, std::uint32_t b) { return a | b; });
}

template <class Predicate>
inline Mask vote(Predicate holds) {
  return bitwiseOr([&](int lane) { return bits[lane] & (holds(lane) ? everyLane : 0); });
}

template <class Predicate, class Body>
inline void where(Predicate holds, Body body) {
  eachOf(vote(holds), body);
}

template <class Predicate>
inline bool any(Predicate holds) {
  return bitwiseOr([&](int lane) { return holds(lane) ? everyLane : 0; }) != 0;
}

} // namespace lanes
} // namespace octant
