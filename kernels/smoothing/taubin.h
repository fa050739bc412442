// An iteration of Taubin's smoothing moves each point part of the way to the mean of its
// neighbours, and then as far away from their new mean. With a part s, a wave that the mean
// flattens by k keeps 1 - (s k)^2 of its height. So noise fades, large shapes hardly shrink, and
// unlike with a longer second step nothing ever grows.
#pragma once

#include "execution/portable.h"

namespace octant {

/// The part that removes the shortest waves, of k = 2, at once. Diffusion takes the same.
constexpr double fullStrength = 0.5;

/// A shape's coarseness is the k of the shape itself. This is that of a ball with such edges.
OCTANT_INLINE double coarsenessOf(double meanSquaredEdge, double squaredDiagonal) {
  return squaredDiagonal > 0 ? 6 * meanSquaredEdge / squaredDiagonal : 0;
}

/// A shape of few points is as short a wave as noise is. It gets the part with which all the
/// iterations together take about `shrinkage` of its size.
class Strength {
public:
  static constexpr double shrinkage = 0.003;

  explicit Strength(int iterations) : limit_(std::sqrt(shrinkage / greater(iterations, 1))) {}

  OCTANT_INLINE double operator()(double coarseness) const {
    return fullStrength * coarseness > limit_ ? limit_ / coarseness : fullStrength;
  }

private:
  double limit_;
};

} // namespace octant
