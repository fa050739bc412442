#include "support/clouds.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>

#include "support/random.h"

namespace octant::test {
namespace {

Vec3d latticeSite(std::size_t index, Vec3<Index> counts) {
  const std::size_t row = index / counts.x;
  return convert<double>(Vec3<std::size_t>{index % counts.x, row % counts.y, row / counts.y});
}

} // namespace

Bounds boundsOf(const Points& points) {
  Bounds bounds{{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}};
  for (const Vec3d& point : points) {
    if (isUsable(point)) {
      bounds = {lesserEach(bounds.low, point), greaterEach(bounds.high, point)};
    }
  }
  return bounds;
}

Points generatePoints(std::size_t count, const std::function<Vec3d(std::size_t)>& make) {
  Points points(count);
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) { points[i] = make(i); });
  return points;
}

Points uniformCloud(std::size_t count, const Bounds& bounds, std::uint64_t seed) {
  return generatePoints(
      count, [&](std::size_t i) { return Random(seed, i).inBox(bounds.low, bounds.high); });
}

Points drawnCloud(std::size_t count, const std::function<Vec3d(Random&)>& draw,
                  std::uint64_t seed) {
  return generatePoints(count, [&](std::size_t i) {
    Random random(seed, i);
    return draw(random);
  });
}

Points onSphere(std::size_t count, double noise, std::uint64_t seed) {
  const auto draw = [=](Random& random) {
    const Vec3d direction = random.direction();
    return direction * (1 + noise * random.gaussian());
  };
  return drawnCloud(count, draw, seed);
}

Points clusteredCloud(std::size_t count, std::size_t clusters, std::uint64_t seed) {
  return generatePoints(count, [&](std::size_t i) {
    Random member(seed, i);
    Random cluster(~seed, member.below(clusters));
    const Vec3d center = cluster.inBox({0, 0, 0}, {1, 1, 1});
    return center + member.gaussianVector() * cluster.logUniform(0.005, 0.05);
  });
}

Points lattice(Vec3<Index> counts, double step) {
  return generatePoints(std::size_t{counts.x} * counts.y * counts.z,
                        [&](std::size_t i) { return latticeSite(i, counts) * step; });
}

Points gridOver(const Bounds& bounds, Index side) {
  const Vec3d step = bounds.extent() * (1.0 / (side - 1));
  return generatePoints(std::size_t{side} * side * side, [&](std::size_t i) {
    const Vec3d site = latticeSite(i, {side, side, side});
    return bounds.low + Vec3d{site.x * step.x, site.y * step.y, site.z * step.z};
  });
}

Points faceCenteredLattice(Index cells) {
  const std::array<Vec3d, 4> basis{{{0, 0, 0}, {0.5, 0.5, 0}, {0.5, 0, 0.5}, {0, 0.5, 0.5}}};
  return generatePoints(basis.size() * cells * cells * cells, [&](std::size_t i) {
    return latticeSite(i / basis.size(), {cells, cells, cells}) + basis[i % basis.size()];
  });
}

Points concatenated(std::initializer_list<Points> parts) {
  Points points;
  for (const Points& part : parts) {
    points.insert(points.end(), part.begin(), part.end());
  }
  return points;
}

Points mapped(Points points, const PointMap& map) {
  std::transform(points.begin(), points.end(), points.begin(), map);
  return points;
}

Points shuffled(Points points, std::uint64_t seed) {
  Random(seed).shuffle(points);
  return points;
}

std::vector<Vec3f> narrowed(const Points& points) {
  std::vector<Vec3f> result(points.size());
  std::transform(points.begin(), points.end(), result.begin(), convert<float, double>);
  return result;
}

Points widened(const std::vector<Vec3f>& points) {
  Points result(points.size());
  std::transform(points.begin(), points.end(), result.begin(), convert<double, float>);
  return result;
}

Vec3d snapped(Vec3d point, double step) {
  return Vec3d{std::round(point.x / step), std::round(point.y / step), std::round(point.z / step)} *
         step;
}

Vec3d tilt(Vec3d point) {
  return Vec3d{dot({2, 3, 6}, point), dot({3, -6, 2}, point), dot({6, 2, -3}, point)} * (1.0 / 7);
}

} // namespace octant::test
