// The distances and reaches that the oracles for point sets share.
#pragma once

#include <algorithm>
#include <cmath>

#include "geometry/vec3.h"

namespace octant::test {

/// To the nearest image along each axis that has a period.
template <class T>
Vec3<T> stepBetween(Vec3d from, Vec3d to, Vec3d period) {
  const auto along = [&](int axis) {
    const T plain = T{to[axis]} - T{from[axis]};
    return period[axis] > 0 ? plain - period[axis] * std::rint(plain / period[axis]) : plain;
  };
  return {along(0), along(1), along(2)};
}

template <class T>
T squaredDistance(Vec3d a, Vec3d b, Vec3d period) {
  const auto [x, y, z] = stepBetween<T>(a, b, period);
  return x * x + y * y + z * z;
}

/// The most that a search around `center` may widen a radius to, for the rounding of its input.
inline double widestRadius(double radius, Vec3d center, Vec3d period, double pointRoundoff,
                           double radiusRoundoff) {
  const double rounding = pointRoundoff * (largestMagnitude(center) + radius) +
                          radiusRoundoff * radius + doubleRoundoff * largestMagnitude(period);
  return radius + std::min(16 * rounding, 1.000001e-3 * radius);
}

/// Taking a periodic image rounds at the size of the coordinates; a plain difference does not.
inline double distanceTolerance(double distance, Vec3d center, Vec3d period) {
  const double longest = largestMagnitude(period);
  return 1e-12 * distance + (longest > 0 ? 0x1p-49 * (longest + largestMagnitude(center)) : 0);
}

} // namespace octant::test
