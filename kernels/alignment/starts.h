// Poses to start from, for points that may lie anywhere.
#pragma once

#include <vector>

#include "alignment/pose.h"

namespace octant {

/// Where some points lie, strays aside.
struct Bulk {
  /// There are some points.
  explicit Bulk(const std::vector<Vec3d>& points);

  Vec3d center;
  /// The root mean square distance from the centre.
  double radius;
  /// Takes x, y and z to the principal axes, the widest first.
  Rotation frame;
};

/// Poses that put the centre of `points` on that of `target`: as they are turned, tilted a little
/// each way, and with their principal axes on the target's.
std::vector<Pose> guessStarts(const Bulk& points, const Bulk& target);

} // namespace octant
