// One ray's walk of a tree, roughly from near to far. It is in float and offers every triangle that
// the ray can touch; geometry/ray.h decides.
#pragma once

#include "mesh/ray_tree/rough_ray.h"

namespace octant {

/// The walk is a series of steps, so that a lane group can take those of one kind together.
class RayWalk {
  /// What is left to visit below a node.
  struct alignas(8) Family {
    Index first;
    /// The low byte has the slots that are pending, for an inner node in the ray's order. Above it
    /// is an inner node's slots in use, or a leaf's number of triangles.
    std::uint32_t contents;

    OCTANT_INLINE bool isPending() const { return (contents & 0xffU) != 0; }
  };

public:
  /// Apart from the walk, so that the rest of it can stay in registers.
  struct Stack {
    Family families[maxOctreeDepth];
  };

  /// A walk that is over.
  RayWalk() = default;

  /// The tree must not be empty.
  OCTANT_INLINE explicit RayWalk(const RoughRay& ray)
      : ray_(ray),
        octant_((ray.slowness.x < 0 ? 1 : 0) | (ray.slowness.y < 0 ? 2 : 0) |
                (ray.slowness.z < 0 ? 4 : 0)),
        nodes_{0, ray.isWithinHorizon() ? 1U : 0U} {}

  OCTANT_INLINE RayWalk(const RaySurface& surface, const Ray& ray, Interval range)
      : RayWalk(RoughRay::of(surface.boxes.space, ray, range)) {}

  OCTANT_INLINE const RoughRay& ray() const { return ray_; }

  /// From here on, triangles beyond this time of ray() may be passed over.
  OCTANT_INLINE void shorten(float time) { ray_.far = rough::min(time, ray_.far); }

  OCTANT_INLINE void stop() { nodes_.contents = triangles_.contents = 0; }

  OCTANT_INLINE bool hasTriangle() const { return triangles_.isPending(); }
  OCTANT_INLINE bool hasNode() const { return nodes_.isPending() && !hasTriangle(); }
  OCTANT_INLINE bool isOver() const { return !nodes_.isPending() && !hasTriangle(); }

  /// Needs hasNode().
  OCTANT_INLINE void enterNode(const RaySurface& surface, Stack& stack) {
    const Index index = nextNode();
    nodes_.contents &= nodes_.contents - 1;

    const RayNode& node = surface.nodes[index];
    std::uint32_t slots = ray_.slotsMet(node) & node.contents;
    if ((node.firstAndFlags & RayNode::looseFlag) != 0 && !meetsOrientedBox(surface, index)) {
      slots = 0;
    }
    const Index first = node.firstAndFlags & ~(RayNode::leafFlag | RayNode::looseFlag);
    if ((node.firstAndFlags & RayNode::leafFlag) != 0) {
      triangles_ = {first, (node.contents & ~0xffU) | slots};
      taken_ = 0;
    } else if (slots != 0) {
      if (nodes_.isPending()) {
        stack.families[depth_++] = nodes_;
      }
      nodes_ = {first, node.contents << 8 | inRayOrder(slots)};
    }
    if (!nodes_.isPending() && depth_ > 0) {
      nodes_ = stack.families[--depth_];
    }
    if (nodes_.isPending()) {
      prefetch(surface.nodes[nextNode()]);
    }
    if (hasTriangle()) {
      prefetch(surface.facets[nextTriangle()]);
    }
  }

  /// Needs hasTriangle(). The triangle's place in the tree.
  OCTANT_INLINE Index nextTriangle() const {
    return triangles_.first + greater(taken_, RayNode::runStart(lowestBit(triangles_.contents),
                                                                triangles_.contents >> 8));
  }

  /// Returns nextTriangle(), and moves on.
  OCTANT_INLINE Index takeTriangle() {
    const Index slot = lowestBit(triangles_.contents);
    const Index count = triangles_.contents >> 8;
    const Index place = nextTriangle();
    taken_ = place - triangles_.first + 1;
    triangles_.contents ^= taken_ == RayNode::runStart(slot + 1, count) ? 1U << slot : 0;
    return place;
  }

  /// The whole walk, calling `visit(place)` on each triangle.
  template <class Visit>
  OCTANT_INLINE void run(const RaySurface& surface, Visit visit) {
    Stack stack;
    // Nodes and triangles have a loop each, so that neighbouring GPU threads are in the same one.
    while (!isOver()) {
      while (hasNode()) {
        enterNode(surface, stack);
      }
      while (hasTriangle()) {
        visit(takeTriangle());
      }
    }
  }

private:
  OCTANT_INLINE Index nextNode() const {
    const int slot = lowestBit(nodes_.contents) ^ octant_;
    return nodes_.first + countBits(nodes_.contents >> 8 & ((1U << slot) - 1));
  }

  /// Moves bit i to bit i ^ octant.
  OCTANT_INLINE std::uint32_t inRayOrder(std::uint32_t slots) const {
    const auto swapped = [&](std::uint32_t lower, int shift) {
      return (slots & lower) << shift | (slots & ~lower) >> shift;
    };
    slots = swapped(0x55U, octant_ & 1);
    slots = swapped(0x33U, octant_ & 2);
    return swapped(0x0fU, octant_ & 4);
  }

  OCTANT_INLINE bool meetsOrientedBox(const RaySurface& surface, Index index) const {
    const Index box = surface.enclosing[index];
    const float margin = surface.margins.empty() ? 0 : surface.margins[box];
    return ray_.meets(surface.boxes.nodes[box], margin + 2 * surface.leastPadding);
  }

  RoughRay ray_{};
  int octant_ = 0;
  Family nodes_{}, triangles_{};
  /// The leaf's triangles before this one are done.
  Index taken_ = 0;
  int depth_ = 0;
};

} // namespace octant
