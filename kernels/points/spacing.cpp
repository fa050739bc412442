#include "points/spacing.h"

#include "execution/quantile.h"
#include "points/samples.h"
#include "points/search/setup.h"

namespace octant {
namespace {

/// The distance from `middle` past which points are strays.
double reachOfBulk(const std::vector<Vec3d>& sketch, Vec3d middle) {
  std::vector<double> distances(sketch.size());
  std::transform(sketch.begin(), sketch.end(), distances.begin(),
                 [=](Vec3d point) { return length(point - middle); });
  std::sort(distances.begin(), distances.end());
  // From three quarters of the points, the bulk grows while twice its radius holds 1% more.
  std::size_t last = (distances.size() - 1) * 3 / 4;
  while (true) {
    const auto end = std::upper_bound(distances.begin(), distances.end(), 2 * distances[last]);
    const auto further = static_cast<std::size_t>(end - distances.begin()) - 1;
    if (100 * (further - last) < distances.size()) {
      return distances[last] > 0 ? 3 * distances[last] : infinity;
    }
    last = further;
  }
}

/// The radii that hold `count` neighbours of a few points, except for those with so many copies.
std::vector<double> sampleRadii(const Population& points, int count, Vec3d period) {
  constexpr std::size_t mostSamples = 255;
  const std::size_t size = points.size();
  if (size == 0) {
    return {};
  }
  std::vector<std::size_t> places(lesser(size, mostSamples));
  for (std::size_t i = 0; i < places.size(); ++i) {
    places[i] = (2 * i + 1) * size / (2 * places.size());
  }
  std::vector<Ball> balls;
  for (const Vec3d position : points.pointsAt(places)) {
    balls.push_back({position, infinity});
  }
  points.shrinkToNearest(period, count + 1, balls);
  std::vector<double> radii;
  for (const Ball& ball : balls) {
    if (ball.radius > 0) {
      radii.push_back(ball.radius);
    }
  }
  return radii;
}

double radiusOf(const Population& points, int count, Vec3d period) {
  const std::vector<double> radii = sampleRadii(points, count, period);
  if (radii.empty()) {
    const double width = bulkDiagonal(points) / std::sqrt(3.);
    return width > 0 ? width / std::cbrt(points.size()) : 1;
  }
  // A dense clump must not make the search quadratic.
  return lesser(quantileOf(radii, 0.5), 4 * quantileOf(radii, 0.05));
}

} // namespace

double bulkDiagonal(const Population& points) {
  if (points.size() == 0) {
    return 0;
  }
  const std::vector<Vec3d> sketch = points.sketch();
  const Vec3d middle = middleOf(sketch);
  return length(points.boundsWithin({middle, reachOfBulk(sketch, middle)}).size());
}

double typicalRadius(const Population& points, int count, Vec3d period) {
  checkCount(count);
  checkPeriod(period);
  return lesser(radiusOf(points, count, period), Metric(period).clearance({0, 0, 0}));
}

} // namespace octant
