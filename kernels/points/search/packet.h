// A packet is 32 probes that follow each other along the curve and share one walk of the tree.
//
// Where the curve jumps, the packet falls into segments that walk in turn. A segment works in
// float, in a frame of its own: centred on it, and with a typical step along it as the unit.
#pragma once

#include "execution/columns.h"
#include "geometry/lane_vec3.h"
#include "points/metric.h"
#include "points/probes.h"

namespace octant {

class Packet {
public:
  /// Steps of up to `shortStep` never break the packet.
  OCTANT_INLINE Packet(Probes probes, const Metric& metric, Index first, double shortStep)
      : first(first) {
    const auto last = static_cast<Index>(probes.size() - 1);
    occupied = lanes::firstLanes(static_cast<int>(lesser(last - first, Index{lanes::width}) + 1));
    // The high bits of a double are nearly its logarithm, so their mean is a geometric mean.
    const auto logarithm = [](double value) {
      return static_cast<std::uint32_t>(bitCast<std::uint64_t>(value) >> (52 - fractionBits));
    };
    PerLane<std::uint32_t> steps;
    lanes::each([&](int lane) {
      const Vec3d to = probes[lesser(first + lane, last)].position;
      const Vec3d from = probes[lesser(first + greater(lane - 1, 0), last)].position;
      steps[lane] = logarithm(metric.squaredDistance(from, to));
    });
    const int moves = countBits(lanes::vote([&](int lane) { return steps[lane] > 0; }));
    const std::uint32_t typical =
        moves > 0 ? lanes::sum([&](int lane) { return steps[lane]; }) / moves : logarithm(1);
    const std::uint32_t floor = logarithm(squared(shortStep));
    const std::uint32_t jump = greater(typical + (6U << fractionBits), floor);
    breaks_ = lanes::vote([&](int lane) { return steps[lane] > jump; });
    const int squaredUnit = static_cast<int>(greater(typical, floor) >> fractionBits) - 1023;
    scale = inverseOfExponent(1023 + greater(squaredUnit / 2, -120));
  }

  /// The first segment of `pending`, which is not empty.
  OCTANT_INLINE lanes::Mask segmentOf(lanes::Mask pending) const {
    const lanes::Mask later = breaks_ & ~lanes::firstLanes(lowestBit(pending) + 1);
    return later != 0 ? pending & lanes::firstLanes(lowestBit(later)) : pending;
  }

  /// For a segment of at least two lanes.
  OCTANT_INLINE void halve(lanes::Mask segment) {
    breaks_ |= 1U << (lowestBit(segment) + highestBit(segment) + 1) / 2;
  }

  Index first;
  lanes::Mask occupied;
  /// From user units to a segment's. A power of two.
  double scale;

private:
  static constexpr int fractionBits = 8;

  lanes::Mask breaks_;
};

class Frame {
public:
  /// Candidates are moved in to this, so that their squares stay finite. No search reaches it.
  static constexpr float horizon = 0x1p50F;

  OCTANT_INLINE Frame(Probes probes, const Metric& metric, const Packet& packet,
                      lanes::Mask segment)
      : metric_(metric),
        scale_(packet.scale),
        origin_(probes[packet.first + lowestBit(segment)].position) {
    // Lanes outside the segment sit on its first point.
    const auto own = lanes::gather<3>(probes.data(), [&](int lane) {
      return packet.first + (lanes::has(segment, lane) ? lane : lowestBit(segment));
    });
    const auto positionOf = [&](int lane) { return own[lane].position; };
    mapEach(positionOf, points);
    const Vec3f middle = (farthest(1) - farthest(-1)) * 0.5F;
    origin_ = origin_ + convert<double>(middle) * (1 / scale_);
    mapEach(positionOf, points);
    halfWidth = farthest(0);
    error = rough::mulAdd(rough::sqrt(rough::squaredLength(halfWidth)), 3 * floatRoundoff,
                          static_cast<float>(metric.wrapError() * scale_) + 0x1p-60F);
  }

  OCTANT_INLINE Vec3f map(Vec3d position) const {
    return flattened(convert<float>(metric_.between(origin_, position) * scale_));
  }

  /// As map(), in a loop that the CPU vectorises.
  template <class PositionOf>
  OCTANT_INLINE void mapEach(PositionOf positionOf, LaneVec3<float>& mapped) const {
    if (isPeriodic()) {
      lanes::each([&](int lane) { mapped.set(lane, map(positionOf(lane))); });
    } else {
      lanes::each([&](int lane) {
        mapped.set(lane, convert<float>((positionOf(lane) - origin_) * scale_));
      });
    }
  }

  /// Where a periodic box is so thin that lanes would see different images of a candidate within
  /// `reach`, the frame drops that axis. Its distances are then only lower bounds.
  OCTANT_INLINE void flattenThinAxes(float reach) {
    const auto isThin = [&](int axis) {
      const float period = scaled(metric_.period()[axis]);
      return period > 0 && period <= 6 * reach && period / 2 - halfWidth[axis] < 1.01F * reach;
    };
    isFlat_ = {isThin(0), isThin(1), isThin(2)};
    halfWidth = flattened(halfWidth);
    lanes::each([&](int lane) { points.set(lane, flattened(points[lane])); });
  }

  OCTANT_INLINE bool isFlattened() const { return isFlat_.x || isFlat_.y || isFlat_.z; }

  OCTANT_INLINE float scaled(double length) const { return static_cast<float>(length * scale_); }

  OCTANT_INLINE bool isPeriodic() const { return metric_.isPeriodic(); }

  /// The farthest that a search may reach before a candidate has two images in range.
  OCTANT_INLINE float periodicReach() const {
    const Vec3f half = flattened(halfWidth, -floatInfinity);
    return scaled(metric_.clearance(convert<double>(half) * (1 / scale_))) * 0.999F - error;
  }

  /// The most that a float distance and a true one can differ, one way or the other.
  OCTANT_INLINE float errorOf(float distance) const {
    return rough::mulAdd(distance, 8 * floatRoundoff, error);
  }

  LaneVec3<float> points;
  /// Of the segment's box, which is centred on the origin.
  Vec3f halfWidth{};
  /// The part of a distance's error that does not depend on the distance.
  float error = 0;

private:
  OCTANT_INLINE Vec3f flattened(Vec3f at, float flat = 0) const {
    return {isFlat_.x ? flat : at.x, isFlat_.y ? flat : at.y, isFlat_.z ? flat : at.z};
  }

  /// By axis, the farthest that a lane lies in `direction`, or for 0 in either. At least 0.
  OCTANT_INLINE Vec3f farthest(float direction) const {
    const auto along = [&](int axis) {
      return bitCast<float>(lanes::max([&](int lane) {
        const float at = points[lane][axis];
        return bitCast<std::uint32_t>(
            std::fabs(direction != 0 ? rough::max(at * direction, 0) : at));
      }));
    };
    return {along(0), along(1), along(2)};
  }

  Metric metric_;
  double scale_;
  Vec3d origin_;
  Vec3<bool> isFlat_{};
};

} // namespace octant
