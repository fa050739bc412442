#include "support/rays.h"

#include <tbb/parallel_for.h>

#include "support/random.h"

namespace octant::test {

RaySet generateRays(std::size_t count, const std::function<Ray(std::size_t)>& make) {
  RaySet rays{Points(count), Points(count)};
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
    const Ray ray = make(i);
    rays.origins[i] = ray.origin;
    rays.directions[i] = ray.direction;
  });
  return rays;
}

Rays<PointSource> streamOf(std::size_t count, const std::function<Ray(std::size_t)>& rayAt) {
  const auto partOfEach = [&](Vec3d Ray::*part) {
    return Source<Vec3d>{count, [=](std::size_t first, std::size_t size, Vec3d* chunk) {
                           for (std::size_t i = 0; i < size; ++i) {
                             chunk[i] = rayAt(first + i).*part;
                           }
                         }};
  };
  return {partOfEach(&Ray::origin), partOfEach(&Ray::direction)};
}

RaySet randomRays(std::size_t count, const Bounds& bounds, std::uint64_t seed) {
  return generateRays(count, [&](std::size_t i) {
    Random random(seed, i);
    return Ray{random.inBox(bounds.low, bounds.high), random.direction()};
  });
}

RaySet raysAt(const Mesh& mesh, std::size_t count, std::uint64_t seed) {
  const Bounds bounds = boundsOf(mesh.vertices).padded(0.3);
  return generateRays(count, [&](std::size_t i) {
    Random random(seed, i);
    const auto [a, b, c] = mesh.corners(random.below(mesh.triangles.size()));
    const Vec3d onFarEdge = b + (c - b) * random.uniform();
    const Vec3d target = a + (onFarEdge - a) * random.uniform();
    const Vec3d origin = random.inBox(bounds.low, bounds.high);
    return Ray{origin, target - origin};
  });
}

RaySet latticeRays(const Mesh& mesh, std::size_t count, std::uint64_t seed) {
  return generateRays(count, [&](std::size_t i) {
    Random random(seed, i);
    const auto step = [&](double reach) {
      return snapped(random.inBox({-reach, -reach, -reach}, {reach, reach, reach}), 1);
    };
    Vec3d direction{0, 0, 0};
    while (direction == Vec3d{0, 0, 0}) {
      direction = step(i % 2 == 0 ? 0.9 : 3.4);
    }
    const Vec3d vertex = mesh.corners(random.below(mesh.triangles.size()))[random.below(3)];
    const Vec3d through = i % 3 == 0 ? vertex + step(1.4) : vertex;
    return Ray{through - direction * std::round(random.uniform(-2, 9)), direction};
  });
}

Ray rayAtAnEdge(const Mesh& mesh, const Bounds& core, std::size_t id) {
  Random random(11, id);
  const auto corners = mesh.corners(random.below(mesh.triangles.size()));
  const Index first = random.below(3);
  const double along = id % 4 < 2 ? 0 : random.below(64) / 64.0;
  const Vec3d target = corners[first] + (corners[(first + 1) % 3] - corners[first]) * along;
  const Vec3d anywhere = random.inBox(core.low, core.high);
  const Vec3d origin =
      id % 2 == 0 ? anywhere : core.low + snapped(anywhere - core.low, core.extent().x / 64);
  return {origin, target - origin};
}

} // namespace octant::test
