// A mesh while it is being repaired, and the steps of the repair in their order.
//
// Facets are in the order of the tree. Half-edge 3f + i runs from corner i of facet f to the
// next. Half-edges are on one edge if they join the same two vertices within one body.
#pragma once

#include "execution/disjoint_sets.h"
#include "mesh/solids.h"

namespace octant::repair {

OCTANT_INLINE Index facetOf(Index halfEdge) { return halfEdge / 3; }

/// Two open half-edges that run along each other without sharing their ends, as at a T-junction.
struct Seam {
  Index first, second;
};

struct FabricView {
  Span<const Vec3d> vertices;
  Span<Facet> facets;
  /// By facet.
  Span<Index> bodies;
  /// By facet: 1 to keep its front, -1 to turn it over.
  Span<std::int8_t> turns;
  /// By half-edge: the lowest on its edge, and the next in a ring of them all.
  Span<const Index> edges, rings;

  OCTANT_INLINE Index corner(Index halfEdge, Index step) const {
    return facets[facetOf(halfEdge)].corners[static_cast<int>((halfEdge % 3 + step) % 3)];
  }
  OCTANT_INLINE Index tail(Index halfEdge) const { return corner(halfEdge, 0); }
  OCTANT_INLINE Index head(Index halfEdge) const { return corner(halfEdge, 1); }
  OCTANT_INLINE Index opposite(Index halfEdge) const { return corner(halfEdge, 2); }
  OCTANT_INLINE Vec3d along(Index halfEdge) const {
    return vertices[head(halfEdge)] - vertices[tail(halfEdge)];
  }
  /// 1 if it runs from its lower vertex to its higher, else -1.
  OCTANT_INLINE int direction(Index halfEdge) const { return tail(halfEdge) < head(halfEdge) ? 1 : -1; }

  OCTANT_INLINE Corners cornersOf(Index facet) const {
    return octant::cornersOf(vertices, facets[facet].corners);
  }
  /// Sewing has made two of its corners one. It is on no edge.
  OCTANT_INLINE bool isCollapsed(Index facet) const {
    const Triangle ids = facets[facet].corners;
    return ids.x == ids.y || ids.y == ids.z || ids.z == ids.x;
  }

  OCTANT_INLINE bool isOpen(Index halfEdge) const {
    return rings[halfEdge] == halfEdge && !isCollapsed(facetOf(halfEdge));
  }
  /// Three or more facets meet at its edge.
  OCTANT_INLINE bool isJunction(Index halfEdge) const { return rings[rings[halfEdge]] != halfEdge; }
};

struct Fabric {
  Span<const Vec3d> vertices;
  Buffer<Facet> facets;
  Buffer<Index> bodies;
  Index bodyCount = 0;
  Buffer<std::int8_t> turns;
  Buffer<Index> edges, rings;
  /// The open half-edges, ascending.
  Buffer<Index> open;
  /// An entry whose `first` is noIndex is unused.
  Buffer<Seam> seams;

  Device& device() const { return facets.device(); }
  FabricView view() {
    return {vertices, facets.span(), bodies.span(), turns.span(), edges.view(), rings.view()};
  }
};

/// Makes coincident vertices one, and finds the edges.
Fabric weld(const TriangleTree& tree, const Bodies& bodies);

/// Finds the edges again, after vertices or bodies have been joined.
void findEdges(Fabric& fabric);

/// By edge: how many more of its active facets, once turned, run up it than down.
Buffer<int> netFlows(Fabric& fabric);

/// Joins open edges that nearly coincide. Returns the widest gap that it closed.
double sew(Fabric& fabric, bool joinsBodies);

/// Sets the turns, and idles the facets that bound nothing. Returns the facets, joined by edges.
DisjointSets orient(Fabric& fabric);

/// Numbers the shells, and tells sheets from solids.
void findShells(Fabric& fabric, DisjointSets connected, bool shellsAreBodies, Solids& solids);

/// Closes the holes of the solids.
void capHoles(Fabric& fabric, Solids& solids);

/// Turns each outermost shell of a solid outward, and all that it encloses with it. Then lists
/// the lone bodies.
void nestShells(const TriangleTree& tree, Index bodyCount, Solids& solids);

} // namespace octant::repair
