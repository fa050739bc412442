#include "alignment/descent.h"

#include <algorithm>

namespace octant {
namespace {

/// Steps that turn back are hopping between two sets of matches. Steps that keep their direction
/// are held back by the matches, which change with each.
double nextStride(double stride, const Step& last, const Step& next, double radius) {
  const double sizes = last.size() * next.size();
  const double cosine = sizes > 0 ? last.dot(next) / sizes : 0;
  if (cosine < 0) {
    return lesser(stride / 2, 1.);
  }
  if (cosine > 0.9 && stride >= 1) {
    return std::clamp(0.1 * radius / next.size(), 1., lesser(1.5 * stride, 16.));
  }
  return lesser(1.25 * stride, 1.);
}

} // namespace

void Descent::assess(const Fit& fit, const FitSettings& settings) {
  const Step next = solveStep(fit.sums, settings.radius);
  stride_ = nextStride(stride_, step_, next, settings.radius);
  fit_ = fit;
  step_ = next;
  const bool isAtRest =
      stride_ * step_.significance <= 0.5 || stride_ * step_.size() <= settings.resolution;
  hasConverged_ = isAtRest && trial_.slack <= fit.scatter;
}

void Descent::advance(const FitSettings& settings) {
  Pose& pose = trial_.pose;
  pose.rotation = Rotation::about(step_.turn * (stride_ / settings.radius)).after(pose.rotation);
  pose.shift = pose.shift + step_.shift * stride_;

  const double slack = std::clamp(20 * step_.size(), trial_.slack / 4, trial_.slack * 0.75);
  trial_.slack = slack > negligibleShare * settings.radius ? slack : 0;
}

} // namespace octant
