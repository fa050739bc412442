// The points near a segment of a packet, and which of them each lane has to look at.
#pragma once

#include "execution/columns.h"
#include "octree/leaf_feed.h"
#include "points/search/packet.h"

namespace octant {

/// A point in a segment's frame.
struct alignas(16) Candidate {
  Vec3f position;
  float squaredNorm;
};

/// Tells a stream what to take, given the squared gap from the segment's box. This one takes all
/// within a reach; others derive from it. None may take a gap that is NaN.
struct ReachSieve {
  OCTANT_INLINE explicit ReachSieve(float squaredReach)
      : limit(squaredReach * (1 + 8 * floatRoundoff)) {}

  OCTANT_INLINE bool takesNode(Index /*node*/, Link /*link*/, float squaredGap) const {
    return squaredGap <= limit;
  }
  /// Asked before a point is read.
  OCTANT_INLINE static bool ignores(Index /*place*/) { return false; }
  OCTANT_INLINE bool takesPoint(Index /*place*/, const TreePoint& /*point*/,
                                float squaredGap) const {
    return squaredGap <= limit;
  }

  float limit;
};

/// The points within reach of a segment's box, in batches that every lane can read.
class CandidateStream {
  /// On a batch's places: the point is in a pile.
  static constexpr Index pileFlag = 0x80000000U;
  static constexpr Index noPlace = pileFlag - 1;

public:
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

    OCTANT_INLINE Index place(int i) const { return places[i] & ~pileFlag; }
    OCTANT_INLINE bool isPiled(int i) const { return places[i] >= pileFlag; }
    OCTANT_INLINE bool exists(int i) const { return places[i] != noPlace; }
  };

  /// Takes only the first `pileLimit` points of a pile.
  OCTANT_INLINE CandidateStream(const PointTreeView& tree, const Frame& frame, Index pileLimit,
                                Scratch& scratch)
      : tree_(tree), frame_(frame), pileLimit_(pileLimit), scratch_(scratch), feed_(scratch.feed) {
    lanes::eachOf(lanes::firstLanes(2), [&](int lane) {
      scratch.candidates[lane][0] = {{floatInfinity, 0, 0}, 0};
    });
  }

  /// Shortens the walk, if the segment is near that place. Only before the first call of next().
  OCTANT_INLINE void startNear(Index place) { feed_.follow(tree_.trailTo(place)); }

  OCTANT_INLINE bool isDone() const { return waiting_ == 0 && feed_.isDone(); }
  OCTANT_INLINE int steps() const { return feed_.steps(); }

  /// The 32 places from `first` on, as far as they exist. Only before the first call of next().
  OCTANT_INLINE Batch run(Index first) {
    const auto exists = [&](int lane) {
      return first + lane < static_cast<Index>(tree_.points.size());
    };
    const auto points = lanes::gather<3>(tree_.points.data(),
                                         [&](int lane) { return exists(lane) ? first + lane : 0; });
    LaneVec3<float> positions;
    frame_.mapEach([&](int lane) { return points[lane].position; }, positions);
    lanes::sync();
    lanes::each([&](int lane) {
      const Vec3f far{Frame::horizon, Frame::horizon, Frame::horizon};
      const Vec3f at = lesserEach(greaterEach(positions[lane], far * -1.F), far);
      const float squaredNorm = rough::squaredLength(at);
      scratch_.candidates[0][1 + lane] = {at, exists(lane) ? squaredNorm : floatInfinity};
      scratch_.places[lane] = first + lane;
    });
    lanes::sync();
    return {&entry(0), scratch_.places};
  }

  /// The sieve may tighten between calls. A batch comes short if the walk has taken `stepLimit`
  /// steps.
  template <class Sieve>
  OCTANT_INLINE Batch next(const Sieve& sieve, int stepLimit) {
    // Never too small, even if float cannot hold it.
    const float scale = rough::max(frame_.scaled(1), 0x1p-126F);
    const auto judge = [&](lanes::Mask asking, const PerLane<Index>& indices, Verdicts& verdicts) {
      const auto nodes =
          lanes::gather<3>(tree_.nodes.data(), [&](int lane) { return indices[lane]; });
      LaneVec3<float> centers;
      frame_.mapEach([&](int lane) { return nodes[lane].center; }, centers);
      PerLane<float> gaps;
      lanes::each([&](int lane) {
        const PointNode node = nodes[lane];
        const Vec3f half{rough::mulAdd(node.halfWidth.x, scale, frame_.halfWidth.x),
                         rough::mulAdd(node.halfWidth.y, scale, frame_.halfWidth.y),
                         rough::mulAdd(node.halfWidth.z, scale, frame_.halfWidth.z)};
        gaps[lane] = gapIf(lanes::has(asking, lane), rough::squaredGap(centers[lane], half));
        verdicts.set(lane, {node.firstPoints(pileLimit_), 0});
      });
      // A sieve may keep its loop from being vectorised, so it gets one of its own.
      lanes::each([&](int lane) {
        const Link link = verdicts.link(lane);
        const bool isTaken = sieve.takesNode(indices[lane], link, gaps[lane]);
        verdicts.set(lane, {{link.first, isTaken ? link.countAndFlag : 0}, 0});
      });
    };

    while (waiting_ < lanes::width && !feed_.isDone() && steps() < stepLimit) {
      const PerLane<Index> items = feed_.next<false>(judge);
      const auto isBusy = [&](int lane) {
        return (items[lane] != noIndex) & !sieve.ignores(items[lane]);
      };
      PerLane<Index> places;
      lanes::each([&](int lane) { places[lane] = isBusy(lane) ? items[lane] : 0; });
      const auto points =
          lanes::gather<3>(tree_.points.data(), [&](int lane) { return places[lane]; });
      LaneVec3<float> positions;
      frame_.mapEach([&](int lane) { return points[lane].position; }, positions);
      PerLane<float> gaps;
      lanes::each([&](int lane) {
        gaps[lane] = gapIf(isBusy(lane), rough::squaredGap(positions[lane], frame_.halfWidth));
      });
      const lanes::Mask near = lanes::vote(
          [&](int lane) { return sieve.takesPoint(places[lane], points[lane], gaps[lane]); });
      lanes::eachOf(near, [&](int lane) {
        const int slot = (head_ + waiting_ + lanes::rank(near, lane)) & (2 * lanes::width - 1);
        entry(slot) = {positions[lane], rough::squaredLength(positions[lane])};
        scratch_.places[slot] = places[lane] | (~points[lane].pile & pileFlag);
      });
      waiting_ += countBits(near);
    }

    const Batch batch{&entry(head_), scratch_.places + head_};
    if (waiting_ < lanes::width) {
      lanes::eachOf(~lanes::firstLanes(waiting_), [&](int lane) {
        entry(head_ + lane) = nowhere();
        scratch_.places[head_ + lane] = noPlace;
      });
    }
    waiting_ = greater(waiting_ - lanes::width, 0);
    head_ ^= lanes::width;
    lanes::sync();
    return batch;
  }

private:
  /// NaN for an idle lane, so that it needs no branch.
  OCTANT_INLINE static float gapIf(bool isBusy, float squaredGap) {
    return bitCast<float>(bitCast<std::uint32_t>(squaredGap) | (isBusy ? 0 : ~0U));
  }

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
    const float widened = offset - errorOf(lane, squaredRadius);
    offset_[lane] = squaredRadius >= 0 ? widened : floatInfinity;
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
  LaneVec3<float> gradient_;
  PerLane<float> offset_;
};

} // namespace octant
