// Which parts of a box tree become the nodes of its ray tree.
//
// An octree's node on a surface has about four children, and testing eight costs a ray no more. So
// each node of the ray tree cuts its part of the octree into eight, the largest pieces first.
#pragma once

#include "geometry/box.h"
#include "mesh/box_tree.h"

namespace octant {

/// What is below a node of the box tree.
struct Subtree {
  /// In the tree's space, and padded.
  Box bounds;
  Index firstTriangle, triangleCount;
  /// As RayNode::looseFlag. Its children stay apart, since each needs its own oriented box.
  bool isLoose;
};

/// Consecutive children of one node of the box tree, or just one node.
struct Siblings {
  Index first, count;
  /// The lowest node that holds them all.
  Index enclosing;

  OCTANT_INLINE Subtree joined(Span<const Subtree> subtrees) const {
    Subtree all = subtrees[first];
    for (Index node = first + 1; node < first + count; ++node) {
      all.bounds = all.bounds.with(subtrees[node].bounds);
      all.triangleCount += subtrees[node].triangleCount;
    }
    return all;
  }
};

struct RayNodePlan {
  Siblings part;
  Index firstChild;
  /// A bit for each slot that has a child; 0 for a leaf.
  std::uint32_t slots;
};

struct RayTreeShape {
  /// May be longer than the tree.
  Buffer<RayNodePlan> plans;
  Index nodeCount;
};

/// The tree is no deeper than maxOctreeDepth.
RayTreeShape shapeRayTree(const BoxTree& tree, Span<const Subtree> subtrees);

} // namespace octant
