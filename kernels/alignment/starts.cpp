#include "alignment/starts.h"

#include "execution/quantile.h"
#include "points/samples.h"

namespace octant {

Bulk::Bulk(const std::vector<Vec3d>& points) {
  const Vec3d middle = middleOf(points);
  const auto distanceOf = [&](Vec3d point) { return length(point - middle); };
  const double usual = quantileOf(points, 0.75, distanceOf);
  const double reach = usual > 0 ? 3 * usual : infinity;

  Spread spread;
  Vec3d sum{0, 0, 0};
  double squares = 0;
  double count = 0;
  for (const Vec3d point : points) {
    if (distanceOf(point) <= reach) {
      spread.add(point - middle, 1);
      sum = sum + (point - middle);
      squares += squaredLength(point - middle);
      count += 1;
    }
  }
  const Vec3d mean = sum * (1 / count);
  center = middle + mean;
  radius = std::sqrt(greater(squares / count - squaredLength(mean), 0.));
  const Axes<double> axes = spread.principalAxes();
  frame = {{axes.u, axes.v, cross(axes.u, axes.v)}};
}

std::vector<Pose> guessStarts(const Bulk& points, const Bulk& target) {
  // About as far as a fit turns by itself.
  constexpr double tilt = pi / 4;
  std::vector<Pose> starts;
  // From the frame of the points to `frame`.
  const auto add = [&](const Rotation& frame, Vec3d turn) {
    starts.push_back({points.center,
                      frame.after(Rotation::about(turn)).after(points.frame.inverse()),
                      target.center - points.center});
  };
  add(points.frame, {0, 0, 0});
  add(target.frame, {0, 0, 0});
  for (const Vec3d axis : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}, Vec3d{0, 0, 1}}) {
    add(points.frame, axis * tilt);
    add(points.frame, axis * -tilt);
    add(target.frame, axis * pi);
  }
  return starts;
}

} // namespace octant
