#pragma once

#include "geometry/triangle.h"
#include "mesh/box_walk.h"

namespace octant {

/// Lower bounds on the distance from a triangle to boxes, in a tree's space.
class TriangleGauge {
public:
  OCTANT_INLINE TriangleGauge(const Corners& triangle, double scale) {
    const Corners corners = triangle.withLongestEdgeFirst();
    const Vec3d along = normalized(corners.b - corners.a);
    const Vec3d up = normalized(corners.normal());
    const Vec3d across = cross(up, along);
    const double halfBase = dot(corners.b - corners.a, along) / 2;
    const double halfHeight = dot(corners.c - corners.a, across) / 2;
    center_ = corners.a + (along * halfBase + across * halfHeight);
    along_ = convert<float>(along);
    across_ = convert<float>(across);
    up_ = convert<float>(up);
    halfBase_ = static_cast<float>(halfBase * scale);
    halfHeight_ = static_cast<float>(halfHeight * scale);
    apex_ = static_cast<float>((dot(corners.c - corners.a, along) - halfBase) * scale);
    blur_ = 4 * distanceRoundoff * halfBase_ +
            static_cast<float>(4 * doubleRoundoff * sumOfMagnitudes(center_) * scale);
  }

  /// Of the rectangle around the triangle. Boxes must be sighted from here.
  OCTANT_INLINE Vec3d center() const { return center_; }

  /// The best of three: in the box's axes, along the way from the box, which stays tight at any
  /// distance, and in the triangle's axes. Infinite if the first exceeds `reach`.
  OCTANT_INLINE float gapTo(const BoxSighting& box, const OrientedBox& frame, float reach) const {
    const float blur = rough::mulAdd(sumOfMagnitudes(box.point), distanceRoundoff, blur_);
    const Vec3f along = frame.rotated(along_);
    const Vec3f across = frame.rotated(across_);
    const auto onAxis = [&](float at, float half, float inU, float inV) {
      return std::fabs(at) - half + lowestCorner(at < 0 ? -inU : inU, at < 0 ? -inV : inV);
    };
    float gap = lengthOfGaps({onAxis(box.point.x, box.halfWidth.x, along.x, across.x),
                              onAxis(box.point.y, box.halfWidth.y, along.y, across.y),
                              onAxis(box.point.z, box.halfWidth.z, along.z, across.z)});
    if (gap - blur > reach) {
      return floatInfinity;
    }

    const auto inward = [&](Vec3f way) { return dot(magnitudes(way), box.halfWidth); };
    if (reach > 0) {
      const Vec3f offset =
          box.point - greaterEach(lesserEach(box.point, box.halfWidth), box.halfWidth * -1.F);
      const Vec3f way =
          offset * rough::reciprocal(rough::sqrt(rough::squaredLength(offset) + 0x1p-120F));
      gap = rough::max(
          dot(way, box.point) - inward(way) + lowestCorner(dot(way, along), dot(way, across)), gap);
    }
    const auto ownAxis = [&](Vec3f way, float half) {
      return std::fabs(dot(way, box.point)) - half - inward(way);
    };
    gap = rough::max(lengthOfGaps({ownAxis(along, halfBase_), ownAxis(across, halfHeight_),
                                   ownAxis(frame.rotated(up_), 0)}),
                     gap);
    return rough::max(gap - blur, 0);
  }

  /// Along the line between the centres. Float's error grows with the distance, and so would the
  /// number of boxes that it cannot rule out; this one's grows only with the box.
  OCTANT_INLINE double gapFromAfar(const BoxNode& node, const TreeSpace& space) const {
    const Vec3d offset = space.map(center_) - node.anchor.exactCenter();
    const double distance = length(offset);
    const Vec3f way = convert<float>(offset * (1 / distance));
    const float inward = dot(magnitudes(node.box.rotated(way)), node.box.halfWidth) +
                         distanceRoundoff * node.box.radius + blur_;
    return distance - inward + lowestCorner(dot(way, along_), dot(way, across_)) -
           32 * doubleRoundoff * (distance + sumOfMagnitudes(node.anchor.exactCenter()));
  }

private:
  /// From the centre, in a direction with these components along and across the base.
  OCTANT_INLINE float lowestCorner(float inU, float inV) const {
    return rough::min(-halfBase_ * std::fabs(inU) - halfHeight_ * inV,
                      apex_ * inU + halfHeight_ * inV);
  }

  OCTANT_INLINE static float lengthOfGaps(Vec3f gaps) {
    const auto clamped = [](float gap) { return rough::min(rough::max(gap, 0), 0x1p60F); };
    return rough::sqrt(rough::squaredLength({clamped(gaps.x), clamped(gaps.y), clamped(gaps.z)}));
  }

  Vec3d center_;
  Vec3f along_, across_, up_;
  float halfBase_, halfHeight_;
  /// Where the third corner is along the base.
  float apex_;
  float blur_;
};

} // namespace octant
