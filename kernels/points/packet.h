// A packet is 32 points that follow each other along the curve and share one walk of the tree.
//
// Where the curve jumps, the packet falls into segments that walk in turn. A segment works in
// float, in a frame of its own: centred on it, and with a typical step along it as the unit.
#pragma once

#include "geometry/lane_vec3.h"
#include "octree/leaf_feed.h"
#include "points/metric.h"

namespace octant {

class Packet {
public:
  /// Steps of up to `shortStep` never break the packet.
  OCTANT_INLINE Packet(const PointTreeView& tree, const Metric& metric, Index first,
                       double shortStep)
      : first(first) {
    const auto last = static_cast<Index>(tree.points.size() - 1);
    occupied = lanes::firstLanes(static_cast<int>(lesser(last - first, Index{lanes::width}) + 1));
    // The high bits of a double are nearly its logarithm, so their mean is a geometric mean.
    const auto logarithm = [](double value) {
      return static_cast<std::uint32_t>(bitCast<std::uint64_t>(value) >> (52 - fractionBits));
    };
    PerLane<std::uint32_t> steps;
    lanes::each([&](int lane) {
      const Vec3d to = tree.points[lesser(first + lane, last)].position;
      const Vec3d from = tree.points[lesser(first + greater(lane - 1, 0), last)].position;
      steps[lane] = logarithm(metric.squaredDistance(from, to));
    });
    const int moves = countBits(lanes::vote([&](int lane) { return steps[lane] > 0; }));
    const std::uint32_t typical =
        moves > 0 ? lanes::sum([&](int lane) { return steps[lane]; }) / moves : logarithm(1);
    const std::uint32_t floor = logarithm(squared(shortStep));
    const std::uint32_t jump = greater(typical + (6U << fractionBits), floor);
    breaks_ = lanes::vote([&](int lane) { return steps[lane] > jump; });
    const int squaredUnit = static_cast<int>(greater(typical, floor) >> fractionBits) - 1023;
    scale = inverseOfExponent(1023 + lesser(greater(squaredUnit / 2, -120), 120));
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

/// A point in a segment's frame.
struct alignas(16) Candidate {
  Vec3f position;
  float squaredNorm;
};

class Frame {
public:
  /// Candidates are moved in to this, so that their squares stay finite. No search reaches it.
  static constexpr float horizon = 0x1p50F;

  OCTANT_INLINE Frame(const PointTreeView& tree, const Metric& metric, const Packet& packet,
                      lanes::Mask segment)
      : metric_(metric),
        scale_(packet.scale),
        origin_(tree.points[packet.first + lowestBit(segment)].position) {
    // Lanes outside the segment sit on its first point.
    const auto positionOf = [&](int lane) {
      return tree.points[packet.first + (lanes::has(segment, lane) ? lane : lowestBit(segment))]
          .position;
    };
    lanes::each([&](int lane) { points.set(lane, map(positionOf(lane))); });
    const Vec3f middle = (farthest(1) - farthest(-1)) * 0.5F;
    origin_ = origin_ + convert<double>(middle) * (1 / scale_);
    lanes::each([&](int lane) { points.set(lane, map(positionOf(lane))); });
    halfWidth = farthest(0);
    error = rough::mulAdd(rough::sqrt(rough::squaredLength(halfWidth)), 3 * floatRoundoff,
                          static_cast<float>(metric.wrapError() * scale_) + 0x1p-60F);
  }

  OCTANT_INLINE Vec3f map(Vec3d position) const {
    return convert<float>(metric_.between(origin_, position) * scale_);
  }

  OCTANT_INLINE float scaled(double length) const { return static_cast<float>(length * scale_); }

  /// The farthest that a search may reach before a candidate has two images in range.
  OCTANT_INLINE float periodicReach() const {
    return scaled(metric_.clearance(convert<double>(halfWidth) * (1 / scale_))) * 0.999F - error;
  }

  /// The most that a float distance and a true one can differ, one way or the other.
  OCTANT_INLINE float errorOf(float distance) const {
    return rough::mulAdd(distance, 8 * floatRoundoff, error);
  }

  LaneVec3 points;
  /// Of the segment's box, which is centred on the origin.
  Vec3f halfWidth{};
  /// The part of a distance's error that does not depend on the distance.
  float error = 0;

private:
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
};

/// The points within reach of a segment's box, in batches that every lane can read.
class CandidateStream {
public:
  /// On a batch's places: the point is in a pile.
  static constexpr Index pileFlag = 0x80000000U;

  struct Scratch {
    LeafFeed::Scratch feed;
    /// Two batches, each after its blank.
    Candidate candidates[2][1 + lanes::width];
    Index places[2 * lanes::width];
  };

  /// Always 32 entries; those past the points found are infinitely far. Entry -1 is a blank
  /// whose distance from any lane overflows.
  struct Batch {
    Candidate* candidates;
    const Index* places;
  };

  /// Takes only the first `pileLimit` points of a pile.
  OCTANT_INLINE CandidateStream(const PointTreeView& tree, const Frame& frame, Index pileLimit,
                                Scratch& scratch)
      : tree_(tree), frame_(frame), pileLimit_(pileLimit), scratch_(scratch), feed_(scratch.feed) {
    lanes::eachOf(lanes::firstLanes(2), [&](int lane) {
      scratch.candidates[lane][0] = {{floatInfinity, 0, 0}, 0};
    });
  }

  OCTANT_INLINE bool isDone() const { return waiting_ == 0 && feed_.isDone(); }
  OCTANT_INLINE int steps() const { return feed_.steps(); }

  /// The 32 places from `first` on, as far as they exist. Only before the first call of next().
  OCTANT_INLINE Batch run(Index first) {
    lanes::sync();
    lanes::each([&](int lane) {
      const Index place = first + lane;
      entry(lane) = nowhere();
      scratch_.places[lane] = place;
      if (place < tree_.points.size()) {
        const Vec3f far{Frame::horizon, Frame::horizon, Frame::horizon};
        const Vec3f at =
            lesserEach(greaterEach(frame_.map(tree_.points[place].position), far * -1.F), far);
        entry(lane) = {at, rough::squaredLength(at)};
      }
    });
    lanes::sync();
    return {&entry(0), scratch_.places};
  }

  /// Leaves out the `skipCount` places from `skipFirst` on. The reach may shrink between calls.
  /// A batch comes short if the walk has taken `stepLimit` steps.
  OCTANT_INLINE Batch next(float squaredReach, Index skipFirst, Index skipCount, int stepLimit) {
    const float limit = squaredReach * (1 + 8 * floatRoundoff);
    const float scale = frame_.scaled(1);
    const auto testNode = [&](Index index) {
      const PointNode node = tree_.nodes[index];
      const Vec3f half{rough::mulAdd(node.halfWidth.x, scale, frame_.halfWidth.x),
                       rough::mulAdd(node.halfWidth.y, scale, frame_.halfWidth.y),
                       rough::mulAdd(node.halfWidth.z, scale, frame_.halfWidth.z)};
      const Link link = node.firstPoints(pileLimit_);
      const bool skipped = link.isLeaf() && link.first - skipFirst < skipCount &&
                           link.end() - skipFirst <= skipCount;
      return !skipped && rough::squaredGap(frame_.map(node.center), half) <= limit
                 ? Verdict{link, 0}
                 : Verdict::skip();
    };

    while (waiting_ < lanes::width && !feed_.isDone() && steps() < stepLimit) {
      PerLane<Index> places = feed_.next<false>(testNode);
      LaneVec3 positions;
      const lanes::Mask near = lanes::vote([&](int lane) {
        if (places[lane] == noIndex || places[lane] - skipFirst < skipCount) {
          return false;
        }
        const TreePoint point = tree_.points[places[lane]];
        positions.set(lane, frame_.map(point.position));
        places[lane] |= ~point.pile & pileFlag;
        return rough::squaredGap(positions[lane], frame_.halfWidth) <= limit;
      });
      lanes::eachOf(near, [&](int lane) {
        const int slot = (head_ + waiting_ + lanes::rank(near, lane)) & (2 * lanes::width - 1);
        entry(slot) = {positions[lane], rough::squaredLength(positions[lane])};
        scratch_.places[slot] = places[lane];
      });
      waiting_ += countBits(near);
    }

    const Batch batch{&entry(head_), scratch_.places + head_};
    if (waiting_ < lanes::width) {
      lanes::eachOf(~lanes::firstLanes(waiting_), [&](int lane) {
        entry(head_ + lane) = nowhere();
        scratch_.places[head_ + lane] = 0;
      });
    }
    waiting_ = greater(waiting_ - lanes::width, 0);
    head_ ^= lanes::width;
    lanes::sync();
    return batch;
  }

private:
  OCTANT_INLINE static Candidate nowhere() { return {{0, 0, 0}, floatInfinity}; }

  OCTANT_INLINE Candidate& entry(unsigned slot) const {
    return scratch_.candidates[slot / lanes::width][1 + slot % lanes::width];
  }

  const PointTreeView& tree_;
  const Frame& frame_;
  Index pileLimit_;
  Scratch& scratch_;
  LeafFeed feed_;
  /// The candidates found and not yet handed out are a ring that starts at `head_`.
  int head_ = 0;
  int waiting_ = 0;
};

/// Tests a batch against each lane's ball in three multiply-adds a pair, as |p|^2 - 2 p.q + |q|^2.
class Screen {
public:
  OCTANT_INLINE explicit Screen(const Frame& frame) {
    lanes::each([&](int lane) { gradient_.set(lane, frame.points[lane] * -2.F); });
  }

  /// Bounds the rounding of that sum for a candidate near the ball's surface: 5 roundoffs of
  /// (|p| + |q|)^2, with |p| at most |q| plus the radius.
  OCTANT_INLINE float errorOf(int lane, float squaredRadius) const {
    return (rough::squaredLength(gradient_[lane]) + squaredRadius) * (10 * floatRoundoff);
  }

  /// A negative radius shuts the lane.
  OCTANT_INLINE void setBall(int lane, float squaredRadius) {
    const float offset =
        rough::mulAdd(rough::squaredLength(gradient_[lane]), 0.25F, -squaredRadius);
    offset_[lane] = squaredRadius >= 0 ? offset - errorOf(lane, squaredRadius) : floatInfinity;
  }

  /// Bit i of a lane's mask is set if candidate i may be in its ball. `note(lane, excess)` is
  /// told each squared distance less the widened squared radius.
  template <class Note>
  OCTANT_INLINE PerLane<lanes::Mask> test(const Candidate* candidates, Note note) const {
    PerLane<lanes::Mask> masks(0);
    OCTANT_UNROLL_BY(16)
    for (int i = lanes::width - 1; i >= 0; --i) {
      const Candidate candidate = candidates[i];
      lanes::each([&](int lane) {
        const float excess =
            rough::dotAdd(candidate.position, gradient_[lane], candidate.squaredNorm) +
            offset_[lane];
        masks[lane] = masks[lane] << 1 | bitCast<std::uint32_t>(excess) >> 31;
        note(lane, excess);
      });
    }
    return masks;
  }

private:
  LaneVec3 gradient_;
  PerLane<float> offset_;
};

} // namespace octant
