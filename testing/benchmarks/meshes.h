// The meshes that the rows share. They face outward.
#pragma once

#include "harness.h"
#include "support/mesh.h"

namespace octant::test {

struct Meshes {
  /// Curved and irregular, with a hole.
  Lazy<Mesh> scan;
  /// With flat faces along the axes, and sharp edges.
  Lazy<Mesh> part;
  /// One tilted cylinder: in even triangles, and in as many that run its whole length.
  Lazy<Mesh> cylinder, slivers;
  /// Of radius 0.01: alone, and above a slab 2,000 wide.
  Lazy<Mesh> smallBall, ballOverSlab;
  /// Of 1M triangles each. The phantom has 20 bodies that nest and touch.
  Lazy<Mesh> ball, phantom;
};

Meshes meshesFor(const Options& options);

} // namespace octant::test
