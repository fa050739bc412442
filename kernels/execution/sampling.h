#pragma once

#include "execution/portable.h"

namespace octant {

/// In [0, 1), and as good as random.
OCTANT_INLINE double scatteredFraction(std::uint64_t seed) {
  return static_cast<double>(stirred(stirred(stirred(seed + 1))) >> 32) * 0x1p-32;
}

/// One index from each of `count` equal runs below `size`; all if there are fewer.
class EvenSample {
public:
  EvenSample(std::size_t size, std::size_t count) : size_(size), runs_(lesser(count, size)) {}

  std::size_t size() const { return runs_; }

  OCTANT_INLINE std::size_t operator[](std::size_t run) const {
    const std::size_t first = run * size_ / runs_;
    const std::size_t end = (run + 1) * size_ / runs_;
    const auto length = static_cast<double>(end - first);
    // Always the first would keep in step with a lattice.
    return first + static_cast<std::size_t>(scatteredFraction(run) * length);
  }

private:
  std::size_t size_, runs_;
};

} // namespace octant
