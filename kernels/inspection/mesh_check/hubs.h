// A hub is a vertex that many facets share, as at the tip of a cone or amid a disc.
#pragma once

#include "inspection/target.h"

namespace octant::mesh_check {

/// Vertices, or noIndex.
struct Hubs {
  /// The busiest of the facet's hubs.
  Buffer<Index> byFacet;
  /// The one that all facets below the node have.
  Buffer<Index> byNode;
};

Hubs findHubs(const TriangleTree& tree, const TargetView& target);

} // namespace octant::mesh_check
