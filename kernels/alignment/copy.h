#pragma once

#include <optional>

#include "alignment/pose.h"
#include "geometry/points.h"

namespace octant {

/// The motion that takes each of `points` to the one of the same id in `original`, if there is one
/// to within the rounding of floats. Shape alone cannot tell it where the data is symmetric.
/// It reads a sample, and gives nothing for points along a straight line.
std::optional<Pose> poseOfCopy(const PointSource& points, const PointSource& original);

} // namespace octant
