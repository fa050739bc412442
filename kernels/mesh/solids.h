// What a mesh encloses: its triangles welded, sewn, oriented and grouped into bodies.
#pragma once

#include "execution/transfer.h"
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
  /// With its holes capped; 0 unless it is a solid.
  double volume;
  Kind kind;
  /// The lowest of the blocks that it has become one body with, and else itself.
  Index joinedTo;
  /// Its lowest triangle id, or noIndex.
  Index firstTriangle;
  /// Cracks that count as joined are not holes.
  Index holeCount;
};

/// A triangle on welded vertices, counterclockwise seen from the front of its shell.
struct alignas(16) Facet {
  /// Marks a facet that bounds nothing: a wall between two cells, a fin, or one sewn flat.
  static constexpr std::uint32_t idleFlag = 0x80000000U;

  Triangle corners;
  std::uint32_t shellAndFlag;

  OCTANT_INLINE Index shell() const { return shellAndFlag & ~idleFlag; }
  OCTANT_INLINE bool idle() const { return (shellAndFlag & idleFlag) != 0; }
};

struct Shell {
  Index body;
  /// The farthest that sewing moved one of its vertices, or reached across one of its cracks.
  float sewingGap;
  /// 1 if the facets face the right way, else -1.
  std::int8_t facing;
  bool inSheet;
  /// The body's winding number cannot be summed with others': with holes it is not whole, and
  /// with cavities it can be negative.
  bool inLoneBody;
};

/// The caps in a node, as seen from afar. Areas are in the units of the caps' tree.
struct CapCluster {
  /// In the axes of the node's box.
  Vec3f vectorArea;
  float area;
  /// noIndex if they are of several.
  Index body;
};

/// Triangles that close the holes of all shells.
struct CapsView {
  BoxTreeView boxes;
  Span<const Facet> facets;
  /// By node.
  Span<const CapCluster> clusters;
};

struct SolidsView {
  /// In the order of the tree's triangles.
  Span<const Facet> facets;
  Span<const Shell> shells;
  /// By body.
  Span<const Box> bounds;
  CapsView caps;
  /// By node of the tree, how far sewing moved its facets, in the units of the tree's space.
  /// Empty if the mesh had no open edge.
  Span<const float> sewingGaps;
};

struct Caps {
  BoxTree boxes;
  Buffer<Facet> facets;
  Buffer<CapCluster> clusters;

  CapsView view() const { return {boxes.view(), facets.view(), clusters.view()}; }
  std::size_t bytes() const { return boxes.bytes() + facets.bytes() + clusters.bytes(); }
};

/// Goes with the tree that it was made from, but does not refer to it.
struct Solids {
  Buffer<Facet> facets;
  Buffer<Shell> shells;
  Buffer<Box> bounds;
  Buffer<Body> bodies;
  Caps caps;
  Buffer<float> sewingGaps;
  /// Bodies that have an area, by kind.
  Index solidCount = 0;
  Index sheetCount = 0;

  SolidsView view() const {
    return {facets.view(), shells.view(), bounds.view(), caps.view(), sewingGaps.view()};
  }
  std::size_t bytes() const {
    return facets.bytes() + shells.bytes() + bounds.bytes() + caps.bytes() + sewingGaps.bytes();
  }
};

Solids findSolids(const TriangleTree& tree, const Bodies& bodies = {});

/// By triangle id. -1 for a triangle that the tree left out.
Buffer<std::int32_t> bodiesOfTriangles(const TriangleTree& tree, const Solids& solids);

} // namespace octant
