// A ray in float, in a tree's space, and what it can tell of boxes and triangles.
#pragma once

#include "geometry/ray.h"
#include "mesh/ray_tree/nodes.h"

namespace octant {

/// What float can tell of a ray and a triangle.
struct Glimpse {
  bool mayHit, surelyHits;
  /// The times between which a hit would be.
  float earliest, latest;
};

/// Float is finest near the space's origin, so time counts from where the ray passes that.
struct alignas(16) RoughRay {
  Vec3f origin;
  float near;
  /// The reciprocal of the direction, kept below 2^26.
  Vec3f slowness;
  float far;

  OCTANT_INLINE static RoughRay of(const TreeSpace& space, const Ray& ray, Interval range) {
    const double zero =
        dot(space.origin - ray.origin, ray.direction) / squaredLength(ray.direction);
    const auto slownessOf = [](double component) {
      const auto speed = static_cast<float>(component);
      return rough::reciprocal(std::copysign(rough::max(std::fabs(speed), 0x1p-26F), speed));
    };
    return {convert<float>(space.map(ray.at(zero))),
            static_cast<float>((range.from - 2 * ray.blurAt(range.from) - zero) * space.scale),
            {slownessOf(ray.direction.x), slownessOf(ray.direction.y), slownessOf(ray.direction.z)},
            static_cast<float>((range.to + 2 * ray.blurAt(range.to) - zero) * space.scale)};
  }

  /// What doubles add to the error of a glimpse, beside the error that grows with the coordinates.
  OCTANT_INLINE static float slackOf(const TreeSpace& space, const Ray& ray) {
    const double blur = ray.blurAt(sumOfMagnitudes(space.origin - ray.origin));
    return static_cast<float>((0x1p-52 * largestMagnitude(space.origin) + 4 * blur) * space.scale +
                              0x1p-50);
  }

  /// If not, it meets no box, and its products with them could overflow.
  OCTANT_INLINE bool isWithinHorizon() const {
    return sumOfMagnitudes(origin) < 8 * RayNode::horizon;
  }

  /// A bit for each of the node's slots, whether in use or not.
  template <class Eight>
  OCTANT_INLINE std::uint32_t slotsMet(const RayNode& node) const {
    Eight enter = Eight::all(near);
    Eight leave = Eight::all(far);
    const auto clip = [&](const ByteRows& slabs, float offset, float step, float slowness) {
      const auto timesOf = [&](bool isHigh) {
        return Eight::ofRow(slabs, isHigh, node.contents)
            .mulAdd(step * slowness, offset * slowness);
      };
      enter = timesOf(slowness < 0).max(enter);
      leave = timesOf(!(slowness < 0)).min(leave);
    };
    clip(node.x, node.origin.x - origin.x, node.step.x, slowness.x);
    clip(node.y, node.origin.y - origin.y, node.step.y, slowness.y);
    clip(node.z, node.origin.z - origin.z, node.step.z, slowness.z);
    return enter.exceeds(leave) ^ 0xffU;
  }

  /// Whether it meets the node's oriented box, widened by `margin`.
  OCTANT_INLINE bool meets(const BoxNode& node, float margin) const {
    const Vec3f from = node.box.rotated(node.anchor.offsetTo({origin, {0, 0, 0}}));
    const Vec3f heading = node.box.rotated(direction());
    margin += 4 * distanceRoundoff * (sumOfMagnitudes(node.anchor.center.high) + node.box.radius);
    float enter = near;
    float leave = far;
    const auto clip = [&](float start, float speed, float half) {
      const float perSpeed = rough::reciprocal(rough::max(std::fabs(speed), 0x1p-26F));
      const float toCenter = speed < 0 ? start : -start;
      enter = rough::max((toCenter - half) * perSpeed, enter);
      leave = rough::min((toCenter + half) * perSpeed, leave);
    };
    clip(from.x, heading.x, node.box.halfWidth.x + margin);
    clip(from.y, heading.y, node.box.halfWidth.y + margin);
    clip(from.z, heading.z, node.box.halfWidth.z + margin);
    return enter <= leave;
  }

  /// Encounter's arithmetic in float. An overflow leaves everything in doubt.
  OCTANT_INLINE Glimpse glimpse(Vec3f a, Vec3f b, Vec3f c, float slack) const {
    const Vec3f heading = direction();
    const Vec3f toFirst = a - origin;
    const Vec3f toSecond = b - a;
    const Vec3f toThird = c - a;
    const Vec3f moment = rough::cross(heading, toFirst);
    const Vec3f normal = rough::cross(toSecond, toThird);
    const float facing = rough::dotAdd(heading, normal, 0);
    const float ab = rough::dotAdd(toSecond, moment, 0);
    const float ca = -rough::dotAdd(toThird, moment, 0);
    const float bc = facing - ab - ca;

    // How far rounding can have moved a corner, and a corner against the ray. The direction takes 5
    // roundoffs, and the differences and products the rest.
    const float size = sumOfMagnitudes(toSecond) + sumOfMagnitudes(toThird);
    const float blur =
        rough::mulAdd(rough::mulAdd(4, size, rough::largestMagnitude(a)), floatRoundoff, slack);
    const float drift = rough::mulAdd(
        rough::mulAdd(8, rough::largestMagnitude(toFirst), rough::largestMagnitude(origin)),
        floatRoundoff, blur);
    const float error =
        rough::mulAdd(drift * size, sumOfMagnitudes(heading), 2 * blur * sumOfMagnitudes(moment));
    const float least = rough::min(rough::min(ab, bc), ca);
    const float most = rough::max(rough::max(ab, bc), ca);

    // Beyond these sizes the products below would vanish or overflow.
    const bool isSteep = (std::fabs(facing) > error) & (size > 0x1p-45F) & (size < 0x1p30F);
    const float perFacing = rough::reciprocal(facing);
    const float time = rough::dotAdd(toFirst, normal, 0) * perFacing;
    const float doubt = drift * (size * size * std::fabs(perFacing));
    const float earliest = isSteep ? time - doubt : -floatInfinity;
    const float latest = isSteep ? time + doubt : floatInfinity;
    const bool passesBy = (least < -error) & (most > error) & (size < 0x1p30F);
    return {!(passesBy | (latest < near) | (earliest > far)),
            static_cast<bool>(((least > error) | (most < -error)) & (earliest > near + 2 * slack)),
            earliest, latest};
  }

private:
  OCTANT_INLINE Vec3f direction() const {
    return {rough::reciprocal(slowness.x), rough::reciprocal(slowness.y),
            rough::reciprocal(slowness.z)};
  }
};

} // namespace octant
