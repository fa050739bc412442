// A struct for each lane. On the GPU it is in registers. On the CPU it is stored by member, so that
// loops over the lanes vectorise: those that have no branch, call or load by index.
#pragma once

#include "execution/lanes.h"
#ifndef __CUDA_ARCH__
#include "execution/transpose.h"
#endif

namespace octant::lanes {

#ifdef __CUDA_ARCH__

template <class T, int Doubles = 0>
class Columns {
public:
  OCTANT_INLINE T operator[](int /*lane*/) const { return value_; }
  OCTANT_INLINE void set(int /*lane*/, const T& value) { value_ = value; }

  template <class IndexOf>
  OCTANT_INLINE void gather(const T* values, IndexOf indexOf) {
    value_ = values[indexOf(self())];
  }

private:
  T value_;
};

#else

/// T starts with so many doubles, and its other members have 4 bytes.
template <class T, int Doubles = 0>
class Columns {
  static constexpr int words = sizeof(T) / 4 - 2 * Doubles;

public:
  T operator[](int lane) const {
    T value;
    auto* const bytes = reinterpret_cast<char*>(&value);
    unrolled<Doubles>([&](int i) { std::memcpy(bytes + 8 * i, &wide_[i][lane], 8); });
    unrolled<words>([&](int i) { std::memcpy(bytes + 8 * Doubles + 4 * i, &narrow_[i][lane], 4); });
    return value;
  }

  void set(int lane, const T& value) {
    const auto* const bytes = reinterpret_cast<const char*>(&value);
    unrolled<Doubles>([&](int i) { std::memcpy(&wide_[i][lane], bytes + 8 * i, 8); });
    unrolled<words>([&](int i) { std::memcpy(&narrow_[i][lane], bytes + 8 * Doubles + 4 * i, 4); });
  }

  /// `indexOf(lane)` must be within the array for every lane.
  template <class IndexOf>
  void gather(const T* values, IndexOf indexOf) {
    static_assert(sizeof(T) % detail::blockBytes == 0);
    // As integers, because a loop that stores pointers does not vectorise.
    PerLane<std::uintptr_t> addresses;
    each([&](int lane) {
      addresses[lane] = reinterpret_cast<std::uintptr_t>(values + indexOf(lane));
    });
    // Reading the addresses back is quicker than picking them out of registers.
    asm("" : "+m"(addresses));
    const auto block = [&](int number) {
      return [&, number](int lane) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        return reinterpret_cast<const char*>(addresses[lane]) + number * detail::blockBytes;
      };
    };
    constexpr int wideBlocks = (Doubles + 1) / 2;
    constexpr int strays = Doubles % 2 * 2;
    unrolled<wideBlocks>([&](int i) { detail::transpose(block(i), &wide_[2 * i]); });
    if constexpr (strays > 0) {
      each([&](int lane) {
        narrow_[0][lane] = static_cast<std::uint32_t>(wide_[Doubles][lane]);
        narrow_[1][lane] = static_cast<std::uint32_t>(wide_[Doubles][lane] >> 32);
      });
    }
    unrolled<words / 4>(
        [&](int i) { detail::transpose(block(wideBlocks + i), &narrow_[strays + 4 * i]); });
  }

private:
  /// The spare column is for two words that share their block with a double.
  PerLane<std::uint64_t> wide_[Doubles + 1];
  PerLane<std::uint32_t> narrow_[greater(words, 1)];
};

#endif

/// Each lane's own element of an array.
template <int Doubles = 0, class T, class IndexOf>
OCTANT_INLINE Columns<T, Doubles> gather(const T* values, IndexOf indexOf) {
  Columns<T, Doubles> columns;
  columns.gather(values, indexOf);
  return columns;
}

} // namespace octant::lanes
