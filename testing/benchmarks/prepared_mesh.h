// The steps before a query of a mesh, with their time and memory.
#pragma once

#include "harness.h"
#include "mesh/solids.h"
#include "support/mesh.h"

namespace octant::test {

/// A mesh that is already on the device.
class ResidentMesh {
public:
  ResidentMesh(Device& device, const Mesh& mesh);

  TriangleTree build() const { return {vertices_.device(), vertices_.view(), triangles_.view()}; }

private:
  Buffer<Vec3d> vertices_;
  Buffer<Triangle> triangles_;
};

struct PreparedMesh {
  /// Each label is a body.
  PreparedMesh(Device& device, const Mesh& mesh);

  /// The row of a query that took this long. Its peak is of all that was on the device since the
  /// mesh: the tree, the solids, and the query with its inputs and results.
  Measurement row(double milliseconds, const std::string& fault) const;

  ResidentMesh resident;
  MemoryWatch memory;
  double buildTime;
  TriangleTree tree;
  double solidsTime;
  Solids solids;
  double peakPerTriangle;
};

} // namespace octant::test
