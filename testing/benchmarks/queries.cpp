#include "queries.h"

#include <cmath>

namespace octant::test {

Lazy<Points> pointsNear(const Lazy<Mesh>& mesh, std::size_t count) {
  return lazily(
      [=] { return sampleSurface(mesh(), count, 0.005 * boundsOf(mesh().vertices).diagonal()); });
}

Lazy<RaySet> raysWithin(const Lazy<Mesh>& mesh, std::size_t count) {
  return lazily([=] { return randomRays(count, boundsOf(mesh().vertices)); });
}

Queries queriesFor(const Options& options, const Meshes& meshes) {
  const std::size_t size = options.scaled(1e7);
  const double shareInRadius = 32 / static_cast<double>(size);
  const auto gridAround = [side = options.scaledSide(256, 3)](const Lazy<Mesh>& mesh) {
    return lazily([=] { return gridOver(boundsOf(mesh().vertices).padded(0.05), side); });
  };
  const Lazy<Mesh>& scan = meshes.scan;
  return {pointsNear(scan, size),
          pointsNear(meshes.part, size),
          pointsNear(scan, options.scaled(1e6)),
          gridAround(scan),
          gridAround(meshes.part),
          raysWithin(scan, size),
          raysWithin(meshes.part, size),
          lazily([=] { return uniformCloud(size); }),
          lazily([=] { return sampleSurface(scan(), size, 0); }),
          lazily([=] { return clusteredCloud(size, 64); }),
          lazily([side = options.scaledSide(216, 3)] { return gridOver({}, side); }),
          lazily([=] { return std::cbrt(shareInRadius * 3 / (4 * pi)); }),
          lazily([=] { return std::sqrt(shareInRadius * areaOf(scan()) / pi); })};
}

} // namespace octant::test
