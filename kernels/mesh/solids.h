// What a mesh encloses: its triangles welded, sewn, oriented and grouped into bodies.
#pragma once

#include "execution/transfer.h"
#include "geometry/triangle.h"
#include "mesh/ray_tree/nodes.h"
#include "mesh/triangle_tree.h"

namespace octant {

struct Bodies {
  enum class From {
    /// Each label is a body.
    Labels,
    /// As Labels, but those that close each other's open edges are one body.
    Blocks,
    /// Each shell is a body, and the labels are not read.
    Shells
  };

  From from = From::Labels;
  /// By triangle id, each below `count`. Empty puts every triangle in body 0.
  Source<Index> labels;
  Index count = 1;
  /// For Blocks, by label: only labels of one family can become one body. Empty makes all one.
  std::vector<Index> families;
};

/// A body's number is its label. Shells are numbered in the order of their lowest triangles.
struct Body {
  enum class Kind : Index {
    /// It has no area, or has been joined to another.
    Nothing,
    Solid,
    Sheet
  };

  Box bounds;
  double area;
  /// With its holes capped and its shells united; 0 unless it is a solid.
  double volume;
  Kind kind;
  /// The lowest of the blocks that it has become one body with, and else itself.
  Index joinedTo;
  /// Its lowest triangle id, or noIndex.
  Index firstTriangle;
  /// Cracks that count as joined are not holes.
  Index holeCount;
  /// Of the bodies that hold a point, the one of lowest rank owns it.
  Index rank;
  /// Not 0 if its shells cut each other. Its volume is then sampled, to about 0.1%.
  Index hasCutShells;
};

struct Shell {
  Index body;
  /// The farthest that sewing moved one of its vertices, or reached across one of its cracks.
  float sewingGap;
  /// 1 if the facets face the right way, else -1.
  std::int8_t facing;
  bool inSheet;
};

/// The caps in a node, as seen from afar. Areas are in the units of the caps' tree.
struct CapCluster {
  /// In the axes of the node's box.
  Vec3f vectorArea;
  float area;
  /// noIndex if they are of several.
  Index body;
};

/// Triangles that close the holes and cracks of all solids.
struct CapsView {
  RaySurface surface;
  /// By node.
  Span<const CapCluster> clusters;
  /// By cap, a number for the boundary loop that it closes.
  Span<const Index> loops;
};

struct SolidsView {
  Span<const Vec3d> vertices;
  /// The facets are in the order of the tree's triangles. The margins are how far sewing moved
  /// them.
  RaySurface surface;
  CapsView caps;
  Span<const Shell> shells;
  Span<const Body> bodies;
  Box bounds;

  /// Of the triangle at `place` in the tree.
  OCTANT_INLINE Shell shellAt(Index place) const { return shells[surface.facets[place].shell()]; }
  /// The normal of the repaired surface there, twice as long as the facet's area.
  OCTANT_INLINE Vec3d frontAt(Index place) const { return frontOf(surface.facets[place]); }
  OCTANT_INLINE Vec3d frontOf(const Facet& facet) const {
    return cornersOf(vertices, facet.corners).normal() *
           static_cast<double>(shells[facet.shell()].facing);
  }
  OCTANT_INLINE Index facetsAndCaps() const {
    return static_cast<Index>(surface.facets.size() + caps.surface.facets.size());
  }
  /// The caps follow the facets.
  OCTANT_INLINE bool isCap(Index i) const { return i >= surface.facets.size(); }
  OCTANT_INLINE Facet facetOrCap(Index i) const {
    return isCap(i) ? caps.surface.facets[i - surface.facets.size()] : surface.facets[i];
  }
  OCTANT_INLINE Index loopOfCap(Index i) const { return caps.loops[i - surface.facets.size()]; }
  /// The signed volume between `apex` and a facet as it is stored; 0 unless it bounds a solid.
  OCTANT_INLINE double coneVolume(const Facet& facet, Vec3d apex) const {
    return facet.idle() || shells[facet.shell()].inSheet
               ? 0
               : cornersOf(vertices, facet.corners).relativeTo(apex).determinant() / 6;
  }
  OCTANT_INLINE bool hasCaps() const { return !caps.surface.facets.empty(); }
};

struct Caps {
  BoxTree boxes;
  RayTree rayTree;
  Buffer<Facet> facets;
  Buffer<CapCluster> clusters;
  Buffer<Index> loops;

  CapsView view() const {
    return {rayTree.over(boxes, facets.view()), clusters.view(), loops.view()};
  }

  template <class Self>
  static auto parts(Self& caps) {
    return std::tie(caps.boxes, caps.rayTree, caps.facets, caps.clusters, caps.loops);
  }
};

/// Goes with the tree that it was made from, but does not refer to it.
struct Solids {
  Buffer<Facet> facets;
  RayTree rayTree;
  Buffer<RoughVertex> roughVertices;
  /// By node of the tree, in the units of its space. Empty if no open edges were joined.
  Buffer<float> sewingGaps;
  Caps caps;
  Buffer<Shell> shells;
  Buffer<Body> bodies;
  Box bounds = Box::none();
  /// Bodies that have an area, by kind.
  Index solidCount = 0;
  Index sheetCount = 0;

  SolidsView view(const TriangleTree& tree) const {
    return {tree.view().vertices, rayTree.over(tree.boxes(), facets.view(), sewingGaps.view()),
            caps.view(),          shells.view(),
            bodies.view(),        bounds};
  }
  std::size_t bytes() const { return bytesOfParts(*this) + roughVertices.bytes(); }

  /// The rough vertices are quicker made than read.
  template <class Self>
  static auto parts(Self& solids) {
    return std::tie(solids.facets, solids.rayTree, solids.sewingGaps, solids.caps, solids.shells,
                    solids.bodies, solids.bounds, solids.solidCount, solids.sheetCount);
  }
};

/// Throws Error if there are several labels, and the tree has left out copies.
Solids findSolids(const TriangleTree& tree, const Bodies& bodies = {});

/// Those that were saved with the tree, for so many labels. Throws Unsound.
Solids loadSolids(const TriangleTree& tree, Index bodyCount, Loader& loader);

/// By triangle id. -1 for a triangle that the tree left out.
Buffer<std::int32_t> bodiesOfTriangles(const TriangleTree& tree, const Solids& solids);

} // namespace octant
