// What the searches with a fixed reach share: their launch, how a packet is divided, and the test
// of its balls. Include it from .cu files only.
#pragma once

#include "execution/launch.h"
#include "points/search/candidates.h"
#include "points/search/setup.h"

namespace octant {

/// Runs `kernelFor(periodic, first)` on the packets of each slice of the probes, where `periodic`
/// is a constant and `first` the slice's first probe.
template <class KernelFor>
void launchPackets(const SearchSetup& setup, std::size_t probeCount, const Progress& progress,
                   KernelFor kernelFor) {
  Device& device = setup.tree().device();
  runInSlices(device, probeCount, progress, [&](Index first, Index count) {
    setup.metric.specialize([&](auto periodic) {
      forEachGroup(device, divideUp(count, lanes::width), kernelFor(periodic, first));
    });
  });
}

/// No two usable points are farther apart than the cap, and a frame can hold its square.
OCTANT_INLINE double cappedReach(double reach) { return lesser(reach, 4 * largestCoordinate); }

/// Calls `search(segment, frame)` until it has returned true for all the `pending` probes from
/// `first` on. A segment for which it returns false is halved.
template <class ReachOf, class Search>
OCTANT_INLINE void forEachSegment(Probes probes, const Metric& metric, Index first,
                                  lanes::Mask pending, ReachOf reachOf, Search search) {
  const std::uint32_t exponent = lanes::max([&](int lane) {
    return lanes::has(pending, lane) ? biasedExponent(std::fabs(cappedReach(reachOf(lane)))) : 0;
  });
  Packet packet(probes, metric, first, 3 / inverseOfExponent(static_cast<int>(exponent)));
  while (pending != 0) {
    const lanes::Mask segment = packet.segmentOf(pending);
    Frame frame(probes, metric, packet, segment);
    if (metric.isPeriodic()) {
      frame.flattenThinAxes(bitCast<float>(lanes::max([&](int lane) {
        const float reach = frame.scaled(std::fabs(cappedReach(reachOf(lane))));
        return lanes::has(segment, lane) ? bitCast<std::uint32_t>(reach) : 0;
      })));
    }
    if (search(segment, frame)) {
      pending ^= segment;
    } else {
      packet.halve(segment);
    }
  }
}

constexpr int unlimitedSteps = std::numeric_limits<int>::max();
/// A wide segment whose walk takes longer than this is spanning a void or a crowd.
constexpr int wideSegmentSteps = 256;

/// The steps after which a segment had better be halved. Its lanes reach as far as `reach`, and
/// some candidates may be in range from as far as `farthest`.
OCTANT_INLINE int stepLimitFor(const Frame& frame, lanes::Mask segment, float reach,
                               float farthest) {
  if (countBits(segment) == 1) {
    return unlimitedSteps;
  }
  if (frame.isPeriodic() && farthest > frame.periodicReach()) {
    return 0;
  }
  return largestMagnitude(frame.halfWidth) > reach ? wideSegmentSteps : unlimitedSteps;
}

/// The balls around the lanes of a segment.
class Balls {
public:
  /// By lane, the candidates of a batch that may be in its ball, and those that surely are.
  struct Hits {
    PerLane<lanes::Mask> possible, sure;
  };

  /// `probes` starts at the packet's first.
  template <class RadiusOf>
  OCTANT_INLINE Balls(const Frame& frame, const Metric& metric, const Radii& radii,
                      const TreePoint* probes, lanes::Mask segment, RadiusOf radiusOf)
      : screen_(frame) {
    squaredReach = bitCast<float>(lanes::max([&](int lane) {
      if (!lanes::has(segment, lane)) {
        screen_.setBall(lane, -1);
        return 0U;
      }
      const double magnitude = largestMagnitude(probes[lane].position);
      const double reach = cappedReach(radiusOf(lane));
      const float inner = frame.isFlattened() ? 0 : frame.scaled(reach);
      const float outer =
          frame.scaled(radii.widened(reach, magnitude + 2 * reach + metric.spread()));
      const float ball = squared(outer + frame.errorOf(outer));
      screen_.setBall(lane, ball);
      sureExcess_[lane] = squared(rough::max(inner - frame.errorOf(inner), 0)) - ball -
                          2 * screen_.errorOf(lane, ball);
      return bitCast<std::uint32_t>(ball);
    }));
  }

  /// Unless `FindsSure`, none is sure.
  template <bool FindsSure>
  OCTANT_INLINE Hits test(const CandidateStream::Batch& batch) const {
    // As integers, the negative floats nearest to 0 are the lowest.
    PerLane<std::int32_t> closestCall(0);
    Hits hits{screen_.test(batch.candidates,
                           [&](int lane, float excess) {
                             if constexpr (FindsSure) {
                               closestCall[lane] =
                                   lesser(closestCall[lane], bitCast<std::int32_t>(excess));
                             }
                           }),
              PerLane<lanes::Mask>(0)};
    if constexpr (FindsSure) {
      lanes::each([&](int lane) {
        hits.sure[lane] =
            bitCast<float>(closestCall[lane]) < sureExcess_[lane] ? hits.possible[lane] : 0;
      });
    }
    return hits;
  }

  /// Of the largest ball, with its error.
  float squaredReach = 0;

private:
  Screen screen_;
  /// Below this excess a candidate is surely in range.
  PerLane<float> sureExcess_{0};
};

} // namespace octant
