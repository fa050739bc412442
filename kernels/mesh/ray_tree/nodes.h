// A box tree regrouped for rays, over the same triangles. Each node holds eight axis-aligned boxes,
// quantised to bytes (after Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs
// Through Compressed Wide BVHs", 2017).
//
// Invariants:
//  - Node 0 is the root. Coordinates are in the box tree's space.
//  - An inner node's children are consecutive, in the order of their slots.
//  - Bit k of a slot's number is set if the child lies toward the high end of axis k, so a ray's
//    octant gives an order from near to far.
//  - A leaf's slots hold its triangles, in eight even runs.
//  - Boxes are padded for all the rounding of a RoughRay, in proportion to their coordinates.
#pragma once

#include "execution/octet.h"
#include "mesh/box_tree.h"
#include "mesh/facet.h"

namespace octant {

struct alignas(16) RayNode {
  static constexpr std::uint32_t leafFlag = 0x80000000U;
  /// The oriented box around the node is far smaller than its axis-aligned one, as over slanting
  /// slivers.
  static constexpr std::uint32_t looseFlag = 0x40000000U;
  /// Boxes end here, so that no product in a walk overflows. It is 10^36 typical triangles away.
  static constexpr float horizon = 0x1p90F;

  Vec3f origin;
  /// The first child or triangle.
  std::uint32_t firstAndFlags;
  Vec3f step;
  /// The low byte marks the slots in use. Above it a leaf has its number of triangles.
  std::uint32_t contents;
  /// The low and the high end of each slot. Byte b stands for origin + (bias + b) * step.
  ByteRows x, y, z;

  OCTANT_INLINE bool isLeaf() const { return static_cast<std::int32_t>(firstAndFlags) < 0; }
  OCTANT_INLINE bool isLoose() const { return static_cast<std::int32_t>(firstAndFlags << 1) < 0; }
  OCTANT_INLINE Index first() const { return firstAndFlags & ~(leafFlag | looseFlag); }

  /// Where the triangles of a leaf's slot start, counted from the leaf's first.
  OCTANT_INLINE static Index runStart(Index slot, Index count) { return slot * count / 8; }

  OCTANT_INLINE static std::uint32_t contentsOfLeaf(Index count) {
    std::uint32_t contents = count << 8;
    for (Index slot = 0; slot < 8; ++slot) {
      contents |= runStart(slot, count) < runStart(slot + 1, count) ? 1U << slot : 0;
    }
    return contents;
  }
};

/// The least padding of a box, in the tree's space. It covers the doubles on the way into that
/// space, for rays that start within 10^14 typical triangles.
OCTANT_INLINE double leastRayPadding(const TreeSpace& space) {
  return 0x1p-52 + 0x1p-48 * largestMagnitude(space.origin) * space.scale;
}

/// Facets, and the tree to trace rays against them. It has no nodes if there are none.
struct RaySurface {
  BoxTreeView boxes;
  Span<const RayNode> nodes;
  /// By node, the node of `boxes` around it.
  Span<const Index> enclosing;
  Span<const Facet> facets;
  /// By node of `boxes`, how far its facets can lie outside its oriented box. Empty if they cannot.
  Span<const float> margins;
  float leastPadding;
};

/// A vertex in the tree's space.
struct alignas(16) RoughVertex {
  Vec3f position;
};

struct RayTree {
  Buffer<RayNode> nodes;
  Buffer<Index> enclosing;

  RaySurface over(const BoxTree& boxes, Span<const Facet> facets,
                  Span<const float> margins = {}) const {
    return {boxes.view(), nodes.view(), enclosing.view(),
            facets,       margins,      static_cast<float>(leastRayPadding(boxes.space))};
  }

  template <class Self>
  static auto parts(Self& tree) {
    return std::tie(tree.nodes, tree.enclosing);
  }
};

/// The boxes hold both the tree's triangles and `facets`, which are those after sewing.
RayTree buildRayTree(const BoxTree& tree, Span<const Vec3d> vertices, Span<const Facet> facets);

Buffer<RoughVertex> roughenVertices(Device& device, const TreeSpace& space,
                                    Span<const Vec3d> vertices);

} // namespace octant
