// One ray's walk of a tree, roughly from near to far. It is in float and offers every triangle that
// the ray can touch; geometry/ray.h decides.
#pragma once

#include "mesh/ray_tree/rough_ray.h"

namespace octant {

/// The walk is a series of steps without branches, so that a lane group can take those of one kind
/// together. `Eight` is a kind of octet.
template <class Eight>
class BasicRayWalk {
public:
  /// What is left to visit below a node.
  struct alignas(8) Family {
    Index first;
    /// The low byte has the slots that are pending, for an inner node in the ray's order. Above it
    /// is an inner node's slots in use, or a leaf's number of triangles.
    std::uint32_t contents;

    OCTANT_INLINE bool isPending() const { return (contents & 0xffU) != 0; }
  };

  /// Apart from the walk, so that the rest of it can stay in registers.
  struct Stack {
    Family families[maxOctreeDepth];
  };

  /// A walk that is over.
  BasicRayWalk() = default;

  /// The tree must not be empty.
  OCTANT_INLINE explicit BasicRayWalk(const RoughRay& ray)
      : ray_(ray),
        octant_((ray.slowness.x < 0 ? 1 : 0) | (ray.slowness.y < 0 ? 2 : 0) |
                (ray.slowness.z < 0 ? 4 : 0)),
        nodes_{0, ray.isWithinHorizon() ? 1U : 0U} {}

  OCTANT_INLINE BasicRayWalk(const RaySurface& surface, const Ray& ray, Interval range)
      : BasicRayWalk(RoughRay::of(surface.boxes.space, ray, range)) {}

  OCTANT_INLINE const RoughRay& ray() const { return ray_; }

  /// From here on, triangles beyond this time of ray() may be passed over.
  OCTANT_INLINE void shorten(float time) { ray_.far = rough::min(time, ray_.far); }

  OCTANT_INLINE void stop() { nodes_.contents = triangles_.contents = depth_ = 0; }

  OCTANT_INLINE bool hasTriangle() const { return triangles_.isPending(); }
  OCTANT_INLINE bool hasNode() const { return nodes_.isPending() & !hasTriangle(); }
  OCTANT_INLINE bool isOver() const { return !nodes_.isPending() & !hasTriangle(); }

  /// Needs hasNode().
  OCTANT_INLINE void enterNode(const RaySurface& surface, Stack& stack) {
    const Index index = takeNodeIf(~0U);
    const RayNode& node = surface.nodes[index];
    const std::uint32_t slots = slotsMet(node);
    if (slots != 0 && (!node.isLoose() || meetsOrientedBox(surface, index))) {
      const Family deferred = descend(node, slots);
      if (deferred.isPending()) {
        defer(deferred, stack);
      }
    }
    if (mustResume()) {
      resume(stack);
    }
  }

  /// Returns the next triangle's place in the tree and moves on, or if there is none, returns 0.
  OCTANT_INLINE Index takeTriangle() {
    const std::uint32_t pending = triangles_.contents & 0xffU;
    const Index slot = Eight::lowestOf(pending);
    const Index count = triangles_.contents >> 8;
    const Index rank = greater(taken_, RayNode::runStart(slot, count));
    taken_ = rank + 1;
    triangles_.contents ^=
        taken_ == RayNode::runStart(slot + 1, count) ? pending & (0U - pending) : 0;
    return pending != 0 ? triangles_.first + rank : 0;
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
  friend class GroupWalk;

  /// `wanted` is all ones, and then there must be a node, or it is 0 and gives the root.
  OCTANT_INLINE Index takeNodeIf(std::uint32_t wanted) {
    const int slot = (Eight::lowestOf(nodes_.contents) ^ octant_) & 7;
    const Index index = nodes_.first + Eight::countOf(nodes_.contents >> 8 & ((1U << slot) - 1));
    nodes_.contents &= nodes_.contents + wanted;
    return index & wanted;
  }

  OCTANT_INLINE std::uint32_t slotsMet(const RayNode& node) const {
    return ray_.template slotsMet<Eight>(node) & node.contents;
  }

  /// Goes on with those slots, if any. Returns the nodes that must wait for them.
  OCTANT_INLINE Family descend(const RayNode& node, std::uint32_t slots) {
    const bool toTriangles = (slots != 0) & node.isLeaf();
    const bool toNodes = (slots != 0) & !node.isLeaf();
    const Family deferred{nodes_.first, toNodes ? nodes_.contents : 0};
    const std::uint32_t ordered = node.contents << 8 | inRayOrder(slots);
    nodes_ = {toNodes ? node.first() : nodes_.first, toNodes ? ordered : nodes_.contents};
    triangles_ = {toTriangles ? node.first() : triangles_.first,
                  toTriangles ? (node.contents & ~0xffU) | slots : triangles_.contents};
    taken_ = toTriangles ? 0 : taken_;
    return deferred;
  }

  OCTANT_INLINE void defer(Family family, Stack& stack) { stack.families[depth_++] = family; }
  OCTANT_INLINE bool mustResume() const { return !nodes_.isPending() & (depth_ > 0); }
  OCTANT_INLINE void resume(const Stack& stack) { nodes_ = stack.families[--depth_]; }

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

using RayWalk = BasicRayWalk<Octet>;

} // namespace octant
