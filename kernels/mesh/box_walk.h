// One thread's walk of a box tree, over the nodes that are near a point.
#pragma once

#include "mesh/box_tree.h"

namespace octant {

/// A node as seen from the walk's point, in the tree's space.
struct BoxSighting {
  Index node;
  /// In the box's axes.
  Vec3f point;
  /// Widened by the walk's margin and by the rounding of `point`.
  Vec3f halfWidth;

  OCTANT_INLINE bool holdsPoint() const {
    const Vec3f size = magnitudes(point);
    return size.x < halfWidth.x && size.y < halfWidth.y && size.z < halfWidth.z;
  }
};

/// For runBestFirst: the nearest box first, and none whose `gap` exceeds `reach`. Boxes that are
/// about as near are told apart by their centres.
OCTANT_INLINE float scoreOf(const BoxSighting& box, float gap, double reach) {
  const float score = rough::mulAdd(rough::sqrt(rough::squaredLength(box.point)), 0x1p-5F, gap);
  return gap > reach ? floatInfinity : rough::min(score, 0x1p127F);
}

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

  /// As run(), for a search that narrows as it goes. Of a node's children, the one with the lowest
  /// `score(sighting)` comes first, and the others are then scored again. floatInfinity skips one.
  template <class Score, class Visit>
  OCTANT_INLINE void runBestFirst(Score score, Visit visit) const {
    struct Family {
      Index parent;
      std::uint32_t pending;
    };
    Family stack[maxOctreeDepth];
    int depth = 0;
    Index node = score(root()) < floatInfinity ? 0 : noIndex;
    while (true) {
      Link leaf{0, 0};
      while (!leaf.isLeaf()) {
        if (node == noIndex && depth == 0) {
          return;
        }
        Family family = node != noIndex ? Family{node, ~0U} : stack[--depth];
        const Anchor anchor = tree_.nodes[family.parent].anchor;
        leaf = anchor.link;
        node = leaf.isLeaf() ? noIndex : takeBestChild(anchor, family.pending, score);
        if (node != noIndex && family.pending != 0) {
          stack[depth++] = family;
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
    return {node, point, box.halfWidth + Vec3f{margin, margin, margin}};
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

  /// Removes it from `pending`, with those to skip. noIndex if all are.
  template <class Score>
  OCTANT_INLINE Index takeBestChild(const Anchor& anchor, std::uint32_t& pending,
                                    Score& score) const {
    const Vec3f offset = anchor.offsetTo(point_);
    pending &= (1U << anchor.link.count()) - 1;
    float lowest = floatInfinity;
    int best = 0;
    for (std::uint32_t left = pending; left != 0; left &= left - 1) {
      const int child = lowestBit(left);
      const float own = score(sight(anchor.link.first + child, offset));
      pending ^= (own < floatInfinity ? 0U : 1U) << child;
      best = own < lowest ? child : best;
      lowest = rough::min(own, lowest);
    }
    pending &= ~(1U << best);
    return lowest < floatInfinity ? anchor.link.first + best : noIndex;
  }

  const BoxTreeView& tree_;
  Span<const float> nodeMargins_;
  SplitPoint point_;
  float margin_ = 0;
};

} // namespace octant
