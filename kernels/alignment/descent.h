#pragma once

#include "alignment/step.h"

namespace octant {

/// Of the radius of the points: a misfit below it is no reason to prefer another pose.
constexpr double negligibleShare = 1e-6;

/// The iterations from one start.
///
/// Without slack it heeds only the points that fit best, and so keeps a good pose whatever the rest
/// are. But those may be a plane that fits anywhere. With slack it first heeds nearly all points,
/// and narrows down only as fast as they come to rest.
class Descent {
public:
  explicit Descent(const Trial& start) : trial_(start) {}

  const Trial& trial() const { return trial_; }
  const Pose& pose() const { return trial_.pose; }
  /// As last assessed.
  const Fit& fit() const { return fit_; }
  double leastStiffness() const { return step_.leastStiffness; }
  bool hasConverged() const { return hasConverged_; }

  /// Takes in the fit of trial().
  void assess(const Fit& fit, const FitSettings& settings);

  /// Takes the step that the last fit calls for.
  void advance(const FitSettings& settings);

private:
  Trial trial_;
  Fit fit_{};
  Step step_;
  /// The share of a step that is taken.
  double stride_ = 1;
  bool hasConverged_ = false;
};

} // namespace octant
