// The lane group on the CPU. Include lanes.h.
#pragma once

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
  T values_[lanes::width];
};

namespace lanes {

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
  return bitwiseOr([&](int lane) { return static_cast<Mask>(holds(lane)) << lane; });
}

template <class Predicate>
inline bool any(Predicate holds) {
  return bitwiseOr([&](int lane) { return static_cast<Mask>(holds(lane)); }) != 0;
}

} // namespace lanes
} // namespace octant
