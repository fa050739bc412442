// Fitting one node's oriented box, once its children have theirs.
#pragma once

#include "geometry/principal_axes.h"
#include "geometry/triangle.h"
#include "mesh/box_tree.h"

namespace octant {

/// The extent of a set along three axes, about some origin.
class Extent {
public:
  OCTANT_INLINE explicit Extent(const Axes<double>& axes)
      : axes_{convert<float>(axes.u), convert<float>(axes.v), convert<float>(axes.w)} {}

  OCTANT_INLINE void add(Vec3f point) { include(project(point), {0, 0, 0}); }

  OCTANT_INLINE void add(Vec3f center, const OrientedBox& box) {
    include(project(center), magnitudes(project(box.u.axis)) * box.halfWidth.x +
                                 magnitudes(project(box.v.axis)) * box.halfWidth.y +
                                 magnitudes(project(box.w.axis)) * box.halfWidth.z);
  }

  /// In proportion to the chance that a query has to open the box.
  OCTANT_INLINE double cost() const {
    const Vec3d size = convert<double>(high_ - low_);
    return size.x * size.y + size.y * size.z + size.z * size.x;
  }

  /// The node without its link, as if it were its own parent.
  OCTANT_INLINE BoxNode node(Vec3d origin) const {
    const Vec3d middle = convert<double>(low_ + high_) * 0.5;
    const SplitPoint center =
        split(origin + convert<double>(axes_.u) * middle.x + convert<double>(axes_.v) * middle.y +
              convert<double>(axes_.w) * middle.z);
    // In roundoffs of the reach from the origin: 5 for projecting, 3 for the axes' not being
    // quite orthonormal, and 2 for the centre and the half widths.
    const double reach = length(convert<double>(greaterEach(magnitudes(low_), magnitudes(high_))));
    const float margin = static_cast<float>(10 * floatRoundoff * reach) + splitError(center);
    const Vec3f half = (high_ - low_) * 0.5F + Vec3f{margin, margin, margin};
    const auto radius = static_cast<float>(length(convert<double>(half)));
    return {{{axes_.u, 0}, {axes_.v, 0}, {axes_.w, 0}, half, radius}, {center, {}}};
  }

private:
  OCTANT_INLINE Vec3f project(Vec3f vector) const {
    return {dot(axes_.u, vector), dot(axes_.v, vector), dot(axes_.w, vector)};
  }

  OCTANT_INLINE void include(Vec3f center, Vec3f half) {
    const Vec3f low = center - half;
    const Vec3f high = center + half;
    low_ = {rough::min(low.x, low_.x), rough::min(low.y, low_.y), rough::min(low.z, low_.z)};
    high_ = {rough::max(high.x, high_.x), rough::max(high.y, high_.y), rough::max(high.z, high_.z)};
  }

  Axes<float> axes_;
  Vec3f low_{floatInfinity, floatInfinity, floatInfinity};
  Vec3f high_{-floatInfinity, -floatInfinity, -floatInfinity};
};

/// Tries the principal axes, which suit slivers, and their normal with the cell's own directions,
/// which suit a patch that the cell has cut square.
class BoxFitter {
public:
  TreeSpace space;
  Span<const Vec3d> vertices;
  Span<const TreeTriangle> triangles;
  Span<const Link> links;
  Span<BoxNode> nodes;

  OCTANT_INLINE void fitLeaf(Index node) const {
    const Link link = links[node];
    const Vec3d origin = space.map(vertices[triangles[link.first].corners.x]);
    Spread spread;
    forEachCorner(link, origin, [&](Vec3d corner) { spread.add(corner, 1); });
    Candidates candidates(spread);
    forEachCorner(link, origin, [&](Vec3d corner) { candidates.add(convert<float>(corner)); });
    store(node, candidates, origin);
  }

  OCTANT_INLINE void fitInner(Index node) const {
    const Link link = links[node];
    const Vec3d origin = nodes[link.first].anchor.exactCenter();
    Spread spread;
    forEachBox(link, origin, [&](Vec3d center, const BoxNode& child) {
      const Vec3d half = convert<double>(child.box.halfWidth);
      const double weight = child.box.radius;
      spread.add(center, weight);
      spread.addVariance(convert<double>(child.box.u.axis) * half.x, weight / 3);
      spread.addVariance(convert<double>(child.box.v.axis) * half.y, weight / 3);
      spread.addVariance(convert<double>(child.box.w.axis) * half.z, weight / 3);
    });
    // Boxes around boxes grow at every level, so this looks two levels down.
    Candidates candidates(spread);
    for (Index child = link.first; child < link.end(); ++child) {
      const Link below = links[child];
      if (below.isLeaf()) {
        forEachCorner(below, origin, [&](Vec3d corner) { candidates.add(convert<float>(corner)); });
      } else {
        forEachBox(below, origin, [&](Vec3d center, const BoxNode& grandchild) {
          candidates.add(convert<float>(center), grandchild.box);
        });
      }
    }
    store(node, candidates, origin);
  }

  /// Makes the children's boxes relative to the node. No box may be fitted after this.
  OCTANT_INLINE void adoptChildren(Index node) const {
    const Link link = links[node];
    const Vec3d parent = nodes[node].anchor.exactCenter();
    for (Index child = link.first; child < link.end(); ++child) {
      OrientedBox& box = nodes[child].box;
      const Vec3d offset = parent - nodes[child].anchor.exactCenter();
      for (Plane* plane : {&box.u, &box.v, &box.w}) {
        plane->offset = static_cast<float>(dot(convert<double>(plane->axis), offset));
      }
      // A point in the box is this far from the parent's anchor, and a coordinate of it takes 9
      // roundoffs of that: 2 from the point, and 7 from the sum and its constant.
      const auto margin = static_cast<float>(9 * floatRoundoff * (length(offset) + box.radius));
      box.halfWidth = box.halfWidth + Vec3f{margin, margin, margin};
    }
  }

private:
  struct Candidates {
    Extent principal, square;

    OCTANT_INLINE explicit Candidates(const Spread& spread) : Candidates(spread.principalAxes()) {}
    OCTANT_INLINE explicit Candidates(const Axes<double>& axes)
        : principal(axes), square(aboutNormal(axes.w)) {}

    OCTANT_INLINE static Axes<double> aboutNormal(Vec3d normal) {
      const Vec3d across = perpendicularTo(normal);
      return {across, cross(normal, across), normal};
    }

    template <class... Part>
    OCTANT_INLINE void add(const Part&... part) {
      principal.add(part...);
      square.add(part...);
    }
  };

  OCTANT_INLINE void store(Index node, const Candidates& candidates, Vec3d origin) const {
    const Extent best = candidates.principal.cost() < candidates.square.cost()
                            ? candidates.principal
                            : candidates.square;
    BoxNode fitted = best.node(origin);
    fitted.anchor.link = links[node];
    nodes[node] = fitted;
  }

  template <class Visit>
  OCTANT_INLINE void forEachCorner(Link leaf, Vec3d origin, Visit visit) const {
    for (Index place = leaf.first; place < leaf.end(); ++place) {
      const Corners corners = cornersOf(vertices, triangles[place].corners);
      visit(space.map(corners.a) - origin);
      visit(space.map(corners.b) - origin);
      visit(space.map(corners.c) - origin);
    }
  }

  template <class Visit>
  OCTANT_INLINE void forEachBox(Link inner, Vec3d origin, Visit visit) const {
    for (Index child = inner.first; child < inner.end(); ++child) {
      const BoxNode node = nodes[child];
      visit(node.anchor.exactCenter() - origin, node);
    }
  }
};

} // namespace octant
