// Generated rays. They depend on their arguments alone, whatever the number of threads.
#pragma once

#include "rays/rays.h"
#include "support/mesh.h"

namespace octant::test {

struct Ray {
  Vec3d origin, direction;
};

struct RaySet {
  Points origins, directions;

  std::size_t size() const { return origins.size(); }
  Ray operator[](std::size_t id) const { return {origins[id], directions[id]}; }
};

/// Calls `make` from many threads.
RaySet generateRays(std::size_t count, const std::function<Ray(std::size_t)>& make);
/// Rays that are made as they are read, and never stored.
Rays<PointSource> streamOf(std::size_t count, const std::function<Ray(std::size_t)>& rayAt);

/// From anywhere within the bounds, in any direction.
RaySet randomRays(std::size_t count, const Bounds& bounds, std::uint64_t seed = 1);

/// From the mesh's padded box toward points of its triangles, so that few miss.
RaySet raysAt(const Mesh& mesh, std::size_t count, std::uint64_t seed = 1);

/// With origins and directions of small integers. Most pass through a vertex of the mesh, whose
/// coordinates must be integers too.
RaySet latticeRays(const Mesh& mesh, std::size_t count, std::uint64_t seed = 1);

/// Ray `id` of an endless series from within `core`, whose origin plus direction is a vertex or a
/// point of an edge. If the vertices are floats of about 1, half of the rays meet it exactly.
Ray rayAtAnEdge(const Mesh& mesh, const Bounds& core, std::size_t id);

} // namespace octant::test
