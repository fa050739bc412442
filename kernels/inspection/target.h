// A mesh as searches by body see it.
#pragma once

#include "mesh/solids.h"

namespace octant {

/// The bodies below a node.
struct BodyRange {
  /// `low` is noIndex if there is none.
  Index low, high;
  /// Whether there are others than those two.
  bool hasMore;
};

struct NodeSummary {
  BodyRange bodies;
  /// The places of its triangles.
  Index begin, end;
};

/// The bodies that a search is after: one, or all but up to two.
struct BodyFilter {
  Index only = noIndex;
  Index except = noIndex;
  Index alsoExcept = noIndex;

  OCTANT_INLINE bool admits(Index body) const {
    return only != noIndex ? body == only : body != noIndex && body != except && body != alsoExcept;
  }

  OCTANT_INLINE bool mayAdmit(const BodyRange& range) const {
    return admits(range.low) || admits(range.high) ||
           (range.hasMore && (only == noIndex || (range.low < only && only < range.high)));
  }
};

/// A triangle with the side that its body is not on.
struct Face {
  Corners corners;
  Vec3d outward;
  /// It is in a sheet, or a wall within a solid.
  bool isTwoSided;

  OCTANT_INLINE double heightOf(Vec3d point) const { return dot(point - corners.a, outward); }

  /// How far a triangle reaches to one side (1 or -1) of the plane. Negative if it stops short.
  OCTANT_INLINE double reachOf(const Corners& other, int side) const {
    return greater(side * heightOf(other.a),
                   greater(side * heightOf(other.b), side * heightOf(other.c)));
  }
  OCTANT_INLINE double departureOf(const Corners& other) const {
    return greater(reachOf(other, 1), reachOf(other, -1));
  }
  OCTANT_INLINE double depthOf(const Corners& other) const {
    return isTwoSided ? departureOf(other) : reachOf(other, -1);
  }
};

/// Triangles go by their place in the tree.
struct TargetView {
  TriangleTreeView tree;
  SolidsView solids;
  /// noIndex for a triangle without area.
  Span<const Index> bodies;
  Span<const NodeSummary> nodes;

  OCTANT_INLINE Index size() const { return static_cast<Index>(bodies.size()); }
  OCTANT_INLINE Index idOf(Index place) const { return tree.triangles[place].id(); }
  OCTANT_INLINE bool isSheet(Index body) const {
    return solids.bodies[body].kind == Body::Kind::Sheet;
  }
  OCTANT_INLINE Shell shellOf(Index place) const { return solids.shellAt(place); }

  /// As the user gave them, in the order of precedes().
  OCTANT_INLINE Corners cornersAt(Index place) const {
    return cornersOf(tree.vertices, tree.triangles[place].corners);
  }
  OCTANT_INLINE Corners sewnCornersAt(Index place) const {
    return cornersOf(tree.vertices, solids.surface.facets[place].corners);
  }

  OCTANT_INLINE Face faceAt(Index place) const {
    const Corners corners = cornersAt(place);
    const Vec3d normal = normalized(corners.normal());
    const Shell shell = shellOf(place);
    const bool agrees = dot(normal, sewnCornersAt(place).normal()) * shell.facing > 0;
    return {corners, normal * (agrees ? 1. : -1.),
            shell.inSheet || solids.surface.facets[place].idle()};
  }
};

/// Refers to the tree and its solids.
class Target {
public:
  Target(const TriangleTree& tree, const Solids& solids);

  Device& device() const { return bodies_.device(); }
  const TargetView& view() const { return view_; }

private:
  Buffer<Index> bodies_;
  Buffer<NodeSummary> nodes_;
  TargetView view_;
};

} // namespace octant
