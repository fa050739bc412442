// A tree's nodes in plain terms, for display and for tests.
#pragma once

#include <array>

#include "execution/buffer.h"
#include "geometry/vec3.h"

namespace octant {

class PointTree;
class TriangleTree;

struct OutlineNode {
  /// The tight axis-aligned box of all that is below the node.
  Vec3d center;
  Vec3d halfWidth;
  int level;
  /// Points or triangles below the node.
  Index count;
  /// Padded with -1.
  std::array<std::int32_t, 8> children;
};

/// The nodes in breadth-first order, which is the same on every backend. Empty for an empty tree.
Buffer<OutlineNode> outline(const PointTree& tree);
Buffer<OutlineNode> outline(const TriangleTree& tree);

} // namespace octant
