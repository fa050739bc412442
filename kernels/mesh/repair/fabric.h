// A mesh while it is being repaired, and the steps of the repair in their order.
//
// Facets are in the order of the tree. Half-edge 3f + i runs from corner i of facet f to the
// next. Half-edges are on one edge if they join the same two vertices within one body.
// Of facets with the same corners in one body, only the first is in the edges' rings.
#pragma once

#include "execution/disjoint_sets.h"
#include "mesh/solids.h"

namespace octant::repair {

OCTANT_INLINE Index facetOf(Index halfEdge) { return halfEdge / 3; }

/// Two open half-edges that run along each other without sharing their ends, as at a T-junction.
struct Seam {
  Index first, second;
};

struct Kinship {
  /// The first facet with the same corners.
  Index original;
  /// On an original: it and its copies that face its way, less those that do not.
  int netCopies;
};

struct FabricView {
  Span<const Vec3d> vertices;
  Span<Facet> facets;
  /// By facet.
  Span<Index> bodies;
  /// By facet: 1 to keep its front, -1 to turn it over.
  Span<std::int8_t> turns;
  Span<const Kinship> kin;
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
  OCTANT_INLINE int direction(Index halfEdge) const {
    return tail(halfEdge) < head(halfEdge) ? 1 : -1;
  }

  OCTANT_INLINE Corners cornersOf(Index facet) const {
    return octant::cornersOf(vertices, facets[facet].corners);
  }
  /// Sewing has made two of its corners one. It is on no edge.
  OCTANT_INLINE bool isCollapsed(Index facet) const {
    const Triangle ids = facets[facet].corners;
    return ids.x == ids.y || ids.y == ids.z || ids.z == ids.x;
  }

  /// A turn of 0 idles the facet.
  OCTANT_INLINE void turn(Index facet, int way) const {
    if (way != 0) {
      turns[facet] = static_cast<std::int8_t>(way);
    } else {
      facets[facet].shellAndFlag |= Facet::idleFlag;
    }
  }

  OCTANT_INLINE bool isCopy(Index facet) const { return kin[facet].original != facet; }
  /// Its copies cancel it, as those of a face between two parts do.
  OCTANT_INLINE bool isTwoSided(Index facet) const { return kin[facet].netCopies == 0; }

  OCTANT_INLINE bool isOpen(Index halfEdge) const {
    return rings[halfEdge] == halfEdge && !isCollapsed(facetOf(halfEdge)) &&
           !isCopy(facetOf(halfEdge));
  }
  /// Three or more facets meet at its edge, or a plain one meets a two-sided one.
  OCTANT_INLINE bool isJunction(Index halfEdge) const {
    const Index next = rings[halfEdge];
    return rings[next] != halfEdge || isTwoSided(facetOf(next)) != isTwoSided(facetOf(halfEdge));
  }
};

struct Fabric {
  Span<const Vec3d> vertices;
  /// The tree's, by facet.
  Span<const TreeTriangle> triangles;
  /// The tree's, and by node how far an earlier sewing has moved facets out of them, if any has.
  const BoxTree* boxes = nullptr;
  Span<const float> margins;
  Buffer<Facet> facets;
  Buffer<Index> bodies;
  Index bodyCount = 0;
  /// By body, the one that it has been joined to. Empty if none has been.
  Buffer<Index> joinedBodies;
  Buffer<std::int8_t> turns;
  Buffer<Kinship> kin;
  Buffer<Index> edges, rings;
  /// The open half-edges, ascending.
  Buffer<Index> open;
  /// An entry whose `first` is noIndex is unused.
  Buffer<Seam> seams;
  /// By facet, the bits of a float: the widest gap that sewing closed there. Empty if it closed
  /// none.
  Buffer<std::uint32_t> gaps;

  Device& device() const { return facets.device(); }
  FabricView view() {
    return {vertices,   facets.span(), bodies.span(), turns.span(),
            kin.view(), edges.view(),  rings.view()};
  }
};

/// Makes coincident vertices one, and finds the edges.
Fabric weld(const TriangleTree& tree, const Bodies& bodies);

/// Finds the edges again, after vertices or bodies have been joined.
void findEdges(Fabric& fabric);

/// By edge: how many more of its active facets, once turned, run up it than down.
Buffer<int> netFlows(Fabric& fabric);

/// Joins the blocks that close each other, and then the open edges that nearly coincide in a body.
void sew(Fabric& fabric, const Bodies& bodies);

/// Sets the turns, and idles the facets that bound nothing. Returns the facets, joined by edges.
DisjointSets orient(Fabric& fabric);

/// Reverses the turns of each group in which they turn over the greater part of the area.
void followMajority(Fabric& fabric, Span<const Index> groups);

/// The part of orient() for a mesh with junctions. `patches` and `complexes` are by facet.
void resolveJunctions(Fabric& fabric, Span<const Index> junctions, Span<const Index> patches,
                      DisjointSets& sides, Span<const Index> complexes);

/// The part of findShells() that divides complexes into the parts that close by themselves.
DisjointSets separateParts(Fabric& fabric, Span<const Index> complexes);

/// Numbers the shells, and starts the list of bodies, telling sheets from solids.
void findShells(Fabric& fabric, DisjointSets connected, bool shellsAreBodies, Solids& solids);

/// Closes the holes and cracks of the solids, and counts the holes.
void capHoles(Fabric& fabric, Solids& solids);

/// Turns each outermost shell of a solid outward, and all that it encloses with it. Also finds
/// the bodies' bounds.
void nestShells(const TriangleTree& tree, Solids& solids);

/// Sums up the caps for each node of their tree, now that it is known which way they face.
void clusterCaps(Span<const Vec3d> vertices, Solids& solids);

/// By facet and then cap, the share of it that is not buried in other shells of its body; empty if
/// none can be. Marks the bodies whose shells cut each other.
Buffer<double> findExposedShares(const TriangleTree& tree, Solids& solids);

/// Completes the list of bodies with their volumes and ranks.
void measureBodies(const TriangleTree& tree, Solids& solids);

} // namespace octant::repair
