// The rows: M for meshes and P for points, then the hard cases, each after its clean case.
#pragma once

#include "harness.h"
#include "support/mesh.h"

namespace octant::test {

/// `scan` is curved and irregular; `part` has flat faces along the axes, and sharp edges.
void addMeshRows(const Options& options, const Lazy<Mesh>& scan, const Lazy<Mesh>& part);
void addPointRows(const Options& options, const Lazy<Mesh>& scan);

} // namespace octant::test
