// One ray's walk of a tree, roughly from near to far. It is in float and offers every triangle that
// the ray can touch; geometry/ray.h decides.
#pragma once

#include "geometry/ray.h"
#include "mesh/ray_nodes.h"

namespace octant {

/// The walk is a series of steps, so that a lane group can take those of one kind together.
class RayWalk {
  /// What is left to visit below a node.
  struct alignas(8) Family {
    Index first;
    /// As RayNode::contents, with the slots still pending in the low byte.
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

  OCTANT_INLINE RayWalk(const RaySurface& surface, const Ray& ray, Interval range) {
    // Float is finest near the space's origin, so the walk counts from where the ray passes that.
    const TreeSpace& space = surface.boxes.space;
    start_ = dot(space.origin - ray.origin, ray.direction) / squaredLength(ray.direction);
    origin_ = convert<float>(space.map(ray.at(start_)));
    const auto slownessOf = [](double component) {
      const auto speed = static_cast<float>(component);
      return rough::reciprocal(std::copysign(rough::max(std::fabs(speed), 0x1p-26F), speed));
    };
    slowness_ = {slownessOf(ray.direction.x), slownessOf(ray.direction.y),
                 slownessOf(ray.direction.z)};
    octant_ = (slowness_.x < 0 ? 1 : 0) | (slowness_.y < 0 ? 2 : 0) | (slowness_.z < 0 ? 4 : 0);
    near_ = static_cast<float>((range.from - 2 * ray.blurAt(range.from) - start_) * space.scale);
    shorten(surface, ray, range.to);
    const bool mayHit = !surface.nodes.empty() && sumOfMagnitudes(origin_) < 8 * RayNode::horizon;
    nodes_ = {0, mayHit ? 1U : 0U};
  }

  /// From here on, triangles beyond `t` may be passed over.
  OCTANT_INLINE void shorten(const RaySurface& surface, const Ray& ray, double t) {
    far_ = static_cast<float>((t + 2 * ray.blurAt(t) - start_) * surface.boxes.space.scale);
  }

  OCTANT_INLINE void stop() { nodes_.contents = triangles_.contents = 0; }

  OCTANT_INLINE bool hasTriangle() const { return triangles_.isPending(); }
  OCTANT_INLINE bool hasNode() const { return nodes_.isPending() && !hasTriangle(); }
  OCTANT_INLINE bool isOver() const { return !nodes_.isPending() && !hasTriangle(); }

  /// Needs hasNode().
  OCTANT_INLINE void enterNode(const RaySurface& surface, Stack& stack) {
    // The pending bits of an inner node are in the ray's order.
    const int slot = lowestBit(nodes_.contents) ^ octant_;
    const Index index = nodes_.first + (nodes_.contents >> (8 + 3 * slot) & 7);
    nodes_.contents &= nodes_.contents - 1;

    const RayNode node = surface.nodes[index];
    std::uint32_t slots = slotsMet(node) & node.contents;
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
      nodes_ = {first, (node.contents & ~0xffU) | inRayOrder(slots)};
    }
    if (!nodes_.isPending() && depth_ > 0) {
      nodes_ = stack.families[--depth_];
    }
  }

  /// Needs hasTriangle(). Returns the triangle's place in the tree.
  OCTANT_INLINE Index takeTriangle() {
    const Index slot = lowestBit(triangles_.contents);
    const Index count = triangles_.contents >> 8;
    const Index offset = greater(taken_, RayNode::runStart(slot, count));
    taken_ = offset + 1;
    triangles_.contents ^= taken_ == RayNode::runStart(slot + 1, count) ? 1U << slot : 0;
    return triangles_.first + offset;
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
  /// Where the ray enters and leaves each slot's slab on one axis.
  class SlabTimes {
  public:
    OCTANT_INLINE SlabTimes(const RayNode::Slabs& slabs, float offset, float step, float slowness)
        : perStep_(step * slowness), base_(offset * slowness) {
      OCTANT_UNROLL
      for (int word = 0; word < 2; ++word) {
        front_[word] = slowness < 0 ? slabs.high[word] : slabs.low[word];
        back_[word] = slowness < 0 ? slabs.low[word] : slabs.high[word];
      }
    }

    OCTANT_INLINE float enter(int slot) const { return timeOf(front_, slot); }
    OCTANT_INLINE float leave(int slot) const { return timeOf(back_, slot); }

  private:
    OCTANT_INLINE float timeOf(const std::uint32_t (&bytes)[2], int slot) const {
      return rough::mulAdd(rough::biasedByte(bytes[0], bytes[1], slot), perStep_, base_);
    }

    float perStep_, base_;
    std::uint32_t front_[2], back_[2];
  };

  OCTANT_INLINE std::uint32_t slotsMet(const RayNode& node) const {
    const SlabTimes x(node.x, node.origin.x - origin_.x, node.step.x, slowness_.x);
    const SlabTimes y(node.y, node.origin.y - origin_.y, node.step.y, slowness_.y);
    const SlabTimes z(node.z, node.origin.z - origin_.z, node.step.z, slowness_.z);
    const std::uint32_t missed = rough::maskOfEight([&](int slot) {
      using rough::max;
      using rough::min;
      const float enter = max(max(x.enter(slot), y.enter(slot)), max(z.enter(slot), near_));
      const float leave = min(min(x.leave(slot), y.leave(slot)), min(z.leave(slot), far_));
      return leave - enter;
    });
    return missed ^ 0xffU;
  }

  /// Moves bit i to bit i ^ octant.
  OCTANT_INLINE std::uint32_t inRayOrder(std::uint32_t slots) const {
    slots = (octant_ & 1) != 0 ? (slots & 0x55U) << 1 | (slots >> 1 & 0x55U) : slots;
    slots = (octant_ & 2) != 0 ? (slots & 0x33U) << 2 | (slots >> 2 & 0x33U) : slots;
    return (octant_ & 4) != 0 ? (slots & 0x0fU) << 4 | slots >> 4 : slots;
  }

  OCTANT_INLINE bool meetsOrientedBox(const RaySurface& surface, Index index) const {
    const BoxNode& node = surface.boxes.nodes[index];
    const Vec3f from = node.box.rotated(node.anchor.offsetTo({origin_, {0, 0, 0}}));
    const Vec3f heading =
        node.box.rotated({rough::reciprocal(slowness_.x), rough::reciprocal(slowness_.y),
                          rough::reciprocal(slowness_.z)});
    const float margin =
        4 * distanceRoundoff * (sumOfMagnitudes(node.anchor.center.high) + node.box.radius) +
        2 * static_cast<float>(leastRayPadding(surface.boxes.space)) +
        (surface.margins.empty() ? 0 : surface.margins[index]);
    float enter = near_;
    float leave = far_;
    const auto clip = [&](float start, float speed, float half) {
      const float slowness = rough::reciprocal(rough::max(std::fabs(speed), 0x1p-26F));
      const float toCenter = speed < 0 ? start : -start;
      enter = rough::max((toCenter - half) * slowness, enter);
      leave = rough::min((toCenter + half) * slowness, leave);
    };
    clip(from.x, heading.x, node.box.halfWidth.x + margin);
    clip(from.y, heading.y, node.box.halfWidth.y + margin);
    clip(from.z, heading.z, node.box.halfWidth.z + margin);
    return enter <= leave;
  }

  /// The ray in the tree's space, with its time 0 at the true ray's t = start_.
  double start_ = 0;
  Vec3f origin_{}, slowness_{};
  float near_ = 0, far_ = 0;
  int octant_ = 0;

  Family nodes_{}, triangles_{};
  /// The leaf's triangles before this one are done.
  Index taken_ = 0;
  int depth_ = 0;
};

} // namespace octant
