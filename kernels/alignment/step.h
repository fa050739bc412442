// The Gauss-Newton step of a fit, along only those directions that the data determines.
#pragma once

#include "alignment/matches.h"

namespace octant {

struct Step {
  /// Both are lengths: see `freedoms`.
  Vec3d turn{0, 0, 0}, shift{0, 0, 0};
  /// In standard errors of the pose.
  double significance = 0;
  /// About the share of the points that hold the pose in its loosest direction.
  double leastStiffness = 0;

  double size() const { return std::sqrt(dot(*this)); }
  double dot(const Step& other) const {
    return octant::dot(turn, other.turn) + octant::dot(shift, other.shift);
  }
};

Step solveStep(const FitSums& sums, double radius);

} // namespace octant
