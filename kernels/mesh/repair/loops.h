// The boundary of a shell is a set of loops.
#pragma once

#include "mesh/repair/fabric.h"

namespace octant::repair {

/// It runs as it does in the facets that it bounds, once they are turned.
struct BoundaryEdge {
  Index tail, head, shell, halfEdge;
  bool isOnSeam;

  OCTANT_INLINE Vec3d facetNormal(const FabricView& mesh) const {
    return normalized(cornersOf(mesh.vertices, {tail, head, mesh.opposite(halfEdge)}).normal());
  }
};

/// Each loop's edges backward from its lowest, which is the way that its cap must run.
struct Loops {
  struct Extent {
    Index first, count;
  };

  Buffer<BoundaryEdge> edges;
  /// By edge, those of its loop.
  Buffer<Extent> extents;
};

/// Those of the shells that are solids. They depend on the order of the user's triangles, and not
/// on where a part lies or on what else is in the tree.
Loops findLoops(Fabric& fabric, Span<const Shell> shells);

} // namespace octant::repair
