#pragma once

#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "geometry/vec3.h"

namespace octant::test {

/// SplitMix64. Unlike <random>'s distributions it is the same with every standard library, and it
/// is cheap enough to start one stream per element of a parallel loop.
class Random {
public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(seed) {
    state_ = bits() ^ stream;
    state_ = bits();
  }

  std::uint64_t bits() {
    std::uint64_t word = state_ += 0x9e3779b97f4a7c15U;
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9U;
    word = (word ^ (word >> 27)) * 0x94d049bb133111ebU;
    return word ^ (word >> 31);
  }

  Index below(std::size_t limit) { return static_cast<Index>(bits() % limit); }

  /// In [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  double uniform(double low, double high) { return low + uniform() * (high - low); }
  double logUniform(double low, double high) { return low * std::pow(high / low, uniform()); }

  double gaussian() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * pi * uniform());
  }

  Vec3d gaussianVector() { return {gaussian(), gaussian(), gaussian()}; }
  Vec3d direction() { return normalized(gaussianVector()); }

  Vec3d inBox(Vec3d low, Vec3d high) {
    return {uniform(low.x, high.x), uniform(low.y, high.y), uniform(low.z, high.z)};
  }

  template <class T>
  void shuffle(std::vector<T>& values) {
    for (std::size_t left = values.size(); left > 1; --left) {
      std::swap(values[left - 1], values[below(left)]);
    }
  }

private:
  std::uint64_t state_;
};

} // namespace octant::test
