// The points and rays of the rows that have peers, which get the very same ones.
#pragma once

#include "meshes.h"
#include "support/clouds.h"
#include "support/rays.h"

namespace octant::test {

struct Queries {
  /// Peers count the point itself among its 16 nearest.
  static constexpr int otherNeighbors = 15;

  Lazy<Points> nearScan, nearPart, fewNearScan, scanGrid, partGrid;
  Lazy<RaySet> inScan, inPart;
  Lazy<Points> uniform, surface, clusters, lattice;
  /// These hold about 32 points of `uniform` and of `surface`.
  Lazy<double> ballRadius, discRadius;
};

Queries queriesFor(const Options& options, const Meshes& meshes);

/// With a deviation of 0.5% of the mesh's diagonal.
Lazy<Points> pointsNear(const Lazy<Mesh>& mesh, std::size_t count);

/// In random directions, from random points of the mesh's box.
Lazy<RaySet> raysWithin(const Lazy<Mesh>& mesh, std::size_t count);

} // namespace octant::test
