// One thread's walk of a box tree, over the nodes that overlap a ball or a ray.
#pragma once

#include "mesh/box_tree.h"

namespace octant {

/// A node as seen from the walk's point, in the tree's space.
struct BoxSighting {
  Index node;
  /// The x axis, in the box's axes.
  Vec3f xAxis;
  /// In the box's axes.
  Vec3f point;
  /// Widened by the walk's margin and by the rounding of `point`.
  Vec3f halfWidth;

  OCTANT_INLINE bool holdsPoint() const {
    const Vec3f size = magnitudes(point);
    return size.x < halfWidth.x && size.y < halfWidth.y && size.z < halfWidth.z;
  }

  /// Whether the ray from the point along `direction` (1 or -1) on the x axis meets the box.
  OCTANT_INLINE bool meetsAxisRay(float direction) const {
    float enter = 0;
    float leave = floatInfinity;
    const auto clip = [&](float origin, float step, float half) {
      const float perStep = rough::reciprocal(std::fabs(step));
      const float toCenter = step * direction < 0 ? origin : -origin;
      enter = rough::max((toCenter - half) * perStep, enter);
      leave = rough::min((toCenter + half) * perStep, leave);
    };
    clip(point.x, xAxis.x, halfWidth.x);
    clip(point.y, xAxis.y, halfWidth.y);
    clip(point.z, xAxis.z, halfWidth.z);
    return enter <= leave && enter < floatInfinity;
  }
};

class BoxWalk {
public:
  /// Boxes count as wider by `margin`, in user units, and by any `nodeMargins`, in the tree's.
  /// The tree must not be empty.
  OCTANT_INLINE BoxWalk(const BoxTreeView& tree, Vec3d point, double margin,
                        Span<const float> nodeMargins = {})
      : tree_(tree), nodeMargins_(nodeMargins), point_(split(tree.space.map(point))) {
    setMargin(margin);
  }

  OCTANT_INLINE void setMargin(double margin) {
    margin_ = static_cast<float>(margin * tree_.space.scale) * (1 + distanceRoundoff) +
              splitError(point_);
  }

  OCTANT_INLINE BoxSighting root() const {
    return sight(0, tree_.nodes[0].anchor.offsetTo(point_));
  }

  /// Calls `visit(place)` on the triangles of the leaves for which `enter(sighting)` holds, as it
  /// did for all above them.
  template <class Enter, class Visit>
  OCTANT_INLINE void run(Enter enter, Visit visit) const {
    struct Family {
      Index first;
      std::uint32_t pending;
    };
    Family stack[maxOctreeDepth];
    int depth = 0;
    Family family{0, enter(root()) ? 1U : 0U};
    // Nodes and triangles have a loop each, so that neighbouring GPU threads are in the same one.
    while (true) {
      Link leaf{0, 0};
      while (!leaf.isLeaf()) {
        if (family.pending == 0) {
          if (depth == 0) {
            return;
          }
          family = stack[--depth];
        }
        const Anchor anchor = tree_.nodes[family.first + lowestBit(family.pending)].anchor;
        family.pending &= family.pending - 1;
        leaf = anchor.link;
        if (!leaf.isLeaf()) {
          if (family.pending != 0) {
            stack[depth++] = family;
          }
          family = {anchor.link.first, childrenToEnter(anchor, enter)};
        }
      }
      for (Index place = leaf.first; place < leaf.end(); ++place) {
        visit(place);
      }
    }
  }

private:
  OCTANT_INLINE BoxSighting sight(Index node, Vec3f fromParent) const {
    const OrientedBox box = tree_.nodes[node].box;
    const Vec3f point = box.coordinates(fromParent);
    const Vec3f size = magnitudes(point);
    const float margin = rough::mulAdd(size.x + size.y + size.z, distanceRoundoff, margin_) +
                         (nodeMargins_.empty() ? 0 : nodeMargins_[node]);
    return {node,
            {box.u.axis.x, box.v.axis.x, box.w.axis.x},
            point,
            box.halfWidth + Vec3f{margin, margin, margin}};
  }

  template <class Enter>
  OCTANT_INLINE std::uint32_t childrenToEnter(const Anchor& anchor, Enter& enter) const {
    const Vec3f offset = anchor.offsetTo(point_);
    std::uint32_t children = 0;
    for (Index child = 0; child < anchor.link.count(); ++child) {
      children |= (enter(sight(anchor.link.first + child, offset)) ? 1U : 0U) << child;
    }
    return children;
  }

  const BoxTreeView& tree_;
  Span<const float> nodeMargins_;
  SplitPoint point_;
  float margin_ = 0;
};

} // namespace octant
