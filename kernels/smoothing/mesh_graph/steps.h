// The steps that build a MeshGraph once its points are welded. They work entry by entry, so that no
// thread is left alone with the long row of a fan's centre.
#pragma once

#include "smoothing/mesh_graph.h"

namespace octant {

/// Until the rules are applied, an entry of a row holds the kind of its edge above the vertex.
enum class EdgeKind : Index {
  Plain,
  Crease,
  /// The side of just one polygon.
  Rim,
  /// A segment that is the side of none.
  Line
};

constexpr int vertexBits = 30;
static_assert(MeshGraph::maxSize == std::size_t{1} << vertexBits);

OCTANT_INLINE Index entryOf(Index vertex, EdgeKind kind) {
  return vertex | static_cast<Index>(kind) << vertexBits;
}
OCTANT_INLINE Index vertexIn(Index entry) { return entry & ((1U << vertexBits) - 1); }
OCTANT_INLINE EdgeKind kindIn(Index entry) { return static_cast<EdgeKind>(entry >> vertexBits); }

/// The margin keeps rounding from deciding about an angle that was typed exactly.
inline double creaseCosineOf(const GraphRules& rules) { return std::cos(rules.creaseAngle) - 1e-6; }

/// Lists each edge in the rows of both its vertices. Returns by entry the vertex of its row.
Buffer<Index> listEdges(MeshGraph& graph, const Polygons& polygons, const GraphRules& rules);

/// Cuts each row down to the neighbours that its vertex follows, and finds the coarseness.
void applyRules(MeshGraph& graph, const Buffer<Index>& ownerBuffer, const GraphRules& rules);

} // namespace octant
