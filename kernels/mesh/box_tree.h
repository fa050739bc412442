// An octree of oriented boxes over triangles, searched in float.
//
// Boxes follow the surface, so they stay thin on curved patches and narrow on long slivers.
// Every node has an anchor, and what is below it is stored relative to that. The rounding of a
// test therefore scales with the node and the distance to it, not with the whole model.
#pragma once

#include "geometry/vec3.h"
#include "octree/octree.h"
#include "storage/parts.h"

namespace octant {

/// A position as the sum of two floats: 47 bits, with differences taken in float arithmetic.
struct SplitPoint {
  Vec3f high, low;
};

/// Maps user coordinates to the tree's own. The origin is a vertex amid the others, and the scale
/// a power of two that makes a typical triangle about 2^-30 wide. So float squares neither overflow
/// nor vanish, whatever the unit and however far a stray.
struct TreeSpace {
  static constexpr int typicalExponent = -30;

  Vec3d origin;
  double scale;

  /// Of a triangle, in user units.
  OCTANT_INLINE double typicalSize() const { return 1 / (scale * (1 << -typicalExponent)); }
  OCTANT_INLINE Vec3d map(Vec3d point) const { return (point - origin) * scale; }
};

/// The bits of `value` that a float can hold. By masking, because GCC 12's vectoriser takes a
/// conversion to float and back for the identity.
OCTANT_INLINE double leadingFloat(double value) {
  return bitCast<double>(bitCast<std::uint64_t>(value) >> 29 << 29);
}

OCTANT_INLINE SplitPoint split(Vec3d point) {
  const Vec3d high{leadingFloat(point.x), leadingFloat(point.y), leadingFloat(point.z)};
  return {convert<float>(high), convert<float>(point - high)};
}

/// One coordinate of a frame: axis . point + offset.
struct alignas(16) Plane {
  Vec3f axis;
  float offset;

  OCTANT_INLINE float at(Vec3f point) const { return rough::dotAdd(axis, point, offset); }
};

struct alignas(16) OrientedBox {
  /// Coordinates about the box's centre, of a point relative to the parent's anchor.
  Plane u, v, w;
  /// Padded for the rounding of those coordinates, as far as it scales with the parent.
  Vec3f halfWidth;
  /// Bounds the distance from the centre to all that is in the box.
  float radius;

  OCTANT_INLINE Vec3f coordinates(Vec3f fromParent) const {
    return {u.at(fromParent), v.at(fromParent), w.at(fromParent)};
  }

  /// Negative if a point with these coordinates may be nearer than the root of `limit`. A gap of
  /// over 1 counts as 1, which the GPU clamps to for free.
  OCTANT_INLINE float excess(Vec3f local, float limit) const {
    const Vec3f beyond = magnitudes(local) - halfWidth;
    const Vec3f gap{rough::saturate(beyond.x), rough::saturate(beyond.y),
                    rough::saturate(beyond.z)};
    return rough::dotAdd(gap, gap, -limit);
  }

  OCTANT_INLINE Vec3f rotated(Vec3f fromCenter) const {
    return {rough::dotAdd(u.axis, fromCenter, 0), rough::dotAdd(v.axis, fromCenter, 0),
            rough::dotAdd(w.axis, fromCenter, 0)};
  }
};

/// The centre of a node's box, and what is below the node.
struct alignas(16) Anchor {
  SplitPoint center;
  Link link;

  /// Within 2 roundoffs of its length, plus splitError(point).
  OCTANT_INLINE Vec3f offsetTo(const SplitPoint& point) const {
    return (point.high - center.high) + (point.low - center.low);
  }

  OCTANT_INLINE Vec3d exactCenter() const {
    return convert<double>(center.high) + convert<double>(center.low);
  }
};

/// Bounds what splitting `point` adds to the error of a distance from it. The last term covers
/// squares that vanish.
OCTANT_INLINE float splitError(const SplitPoint& point) {
  return 0x1p-44F * largestMagnitude(point.high) + 0x1p-60F;
}

/// Bounds the relative error of a float distance to a box or a sketch. In roundoffs: a coordinate
/// takes 2 from the offset, 1 from the axis and 3 from the sum, and three coordinates make that
/// 11; the squares, the root and the arithmetic within a triangle's plane add less than 9.
constexpr float distanceRoundoff = 20 * floatRoundoff;

struct BoxNode {
  OrientedBox box;
  Anchor anchor;
};

/// A triangle whose corners are in the order of their positions, so that triangles that share an
/// edge or a corner compute the very same distance to it.
struct alignas(16) TreeTriangle {
  static constexpr std::uint32_t reversedFlag = 0x80000000U;
  static constexpr std::uint32_t areaFlag = 0x40000000U;

  Vec3<Index> corners;
  std::uint32_t idAndFlags;

  OCTANT_INLINE Index id() const { return idAndFlags & ~(reversedFlag | areaFlag); }
  OCTANT_INLINE bool hasArea() const { return (idAndFlags & areaFlag) != 0; }
  /// Whether ordering the corners turned the triangle over.
  OCTANT_INLINE bool reversed() const { return (idAndFlags & reversedFlag) != 0; }
};

struct BoxTreeView {
  TreeSpace space;
  Span<const BoxNode> nodes;
};

struct BoxTree {
  TreeSpace space{};
  /// Empty if there is no triangle.
  Buffer<BoxNode> nodes;
  /// In curve order.
  Buffer<TreeTriangle> triangles;
  std::vector<Index> generationEnds;

  BoxTreeView view() const { return {space, nodes.view()}; }

  template <class Self>
  static auto parts(Self& tree) {
    return std::tie(tree.space, tree.nodes, tree.triangles, tree.generationEnds);
  }
};

/// Leaves out triangles whose first corner is noIndex. A segment is a triangle with a corner
/// twice. Throws Error if there are over 2^30.
BoxTree buildBoxTree(Device& device, Span<const Vec3d> vertices, Span<const Vec3<Index>> triangles,
                     int leafSize);

} // namespace octant
