// All the points within a radius, for each point of a tree. Include it from .cu files only.
//
// A query says what becomes of them:
//   Tally                          a point's running result
//   countsOnly                     if true, Tally has a `count`, which may be raised in bulk
//   start(place)                   a fresh tally; a point may be started more than once
//   add(tally, place, run, d^2)    a run of coincident points in range; it may hold the point
//   finish(tally, place, radius)
#pragma once

#include "execution/launch.h"
#include "execution/progress.h"
#include "points/candidates.h"
#include "points/search_setup.h"

namespace octant {

template <class Query, bool Periodic>
struct RadiusKernel {
  using Scratch = CandidateStream::Scratch;
  using Tally = typename Query::Tally;
  static constexpr int residentGroups = Query::countsOnly ? 32 : 24;
  /// A wide segment whose walk takes longer than this is spanning a void or a crowd.
  static constexpr int stepBudget = 256;

  PointTreeView tree;
  Metric metric;
  Radii radii;
  Query query;
  Index begin;

  OCTANT_INLINE Metric space() const { return metric.specialized<Periodic>(); }

  /// No two usable points are farther apart than the cap, and a frame can hold its square.
  OCTANT_INLINE static double capped(double radius) {
    return lesser(radius, 4 * largestCoordinate);
  }

  OCTANT_INLINE void operator()(Index group, Scratch& scratch) const {
    const Index first = begin + group * lanes::width;
    PerLane<double> radius;
    lanes::Mask pending = lanes::vote([&](int lane) {
      radius[lane] =
          first + lane < tree.points.size() ? radii.of(tree.points[first + lane].id) : -1;
      return Radii::isValid(radius[lane]);
    });
    const std::uint32_t exponent = lanes::max([&](int lane) {
      return lanes::has(pending, lane) ? biasedExponent(std::fabs(capped(radius[lane]))) : 0;
    });
    Packet packet(tree, space(), first, 3 / inverseOfExponent(static_cast<int>(exponent)));

    while (pending != 0) {
      const lanes::Mask segment = packet.segmentOf(pending);
      PerLane<Tally> tallies;
      lanes::eachOf(segment, [&](int lane) { tallies[lane] = query.start(first + lane); });
      const lanes::Mask done = search(packet, segment, radius, tallies, scratch) ? segment : 0;
      if (done == 0) {
        packet.halve(segment);
      }
      pending ^= done;
      lanes::eachOf(done,
                    [&](int lane) { query.finish(tallies[lane], first + lane, radius[lane]); });
    }
  }

  /// False if the segment had better be halved.
  OCTANT_INLINE bool search(const Packet& packet, lanes::Mask segment,
                            const PerLane<double>& radius, PerLane<Tally>& tallies,
                            Scratch& scratch) const {
    const Frame frame(tree, space(), packet, segment);
    Screen screen(frame);
    // Below this excess a candidate is surely in range.
    PerLane<float> sureExcess(0);
    const auto squaredReach = bitCast<float>(lanes::max([&](int lane) {
      if (!lanes::has(segment, lane)) {
        screen.setBall(lane, -1);
        return 0U;
      }
      const double magnitude = largestMagnitude(tree.points[packet.first + lane].position);
      const double reach = capped(radius[lane]);
      const float inner = frame.scaled(reach);
      const float outer =
          frame.scaled(radii.widened(reach, magnitude + 2 * reach + space().spread()));
      const float ball = squared(outer + frame.errorOf(outer));
      screen.setBall(lane, ball);
      sureExcess[lane] = squared(rough::max(inner - frame.errorOf(inner), 0)) - ball -
                         2 * screen.errorOf(lane, ball);
      return bitCast<std::uint32_t>(ball);
    }));

    const bool canHalve = countBits(segment) > 1;
    const float reach = rough::sqrt(squaredReach);
    if (Periodic && canHalve && reach > frame.periodicReach()) {
      return false;
    }
    const bool isWide = canHalve && largestMagnitude(frame.halfWidth) > reach;
    const int stepLimit = isWide ? stepBudget : std::numeric_limits<int>::max();

    CandidateStream stream(tree, frame, 1, scratch);
    while (!stream.isDone()) {
      if (stream.steps() >= stepLimit) {
        return false;
      }
      const CandidateStream::Batch batch = stream.next(squaredReach, 0, 0, stepLimit);
      // As integers, the negative floats nearest to 0 are the lowest.
      PerLane<std::int32_t> closestCall(0);
      PerLane<lanes::Mask> masks = screen.test(batch.candidates, [&](int lane, float excess) {
        if constexpr (Query::countsOnly) {
          closestCall[lane] = lesser(closestCall[lane], bitCast<std::int32_t>(excess));
        }
      });
      if constexpr (Query::countsOnly) {
        const lanes::Mask piles =
            lanes::vote([&](int lane) { return batch.places[lane] >= CandidateStream::pileFlag; });
        lanes::each([&](int lane) {
          const lanes::Mask sure =
              bitCast<float>(closestCall[lane]) < sureExcess[lane] ? masks[lane] & ~piles : 0;
          tallies[lane].count += countBits(sure);
          masks[lane] ^= sure;
        });
      }
      lanes::eachOf(lanes::vote([&](int lane) { return masks[lane] != 0; }), [&](int lane) {
        measure(packet.first + lane, radius[lane], batch.places, masks[lane], tallies[lane]);
      });
    }
    return true;
  }

  OCTANT_INLINE void measure(Index place, double radius, const Index* places, lanes::Mask mask,
                             Tally& tally) const {
    const Vec3d own = tree.points[place].position;
    for (; mask != 0; mask &= mask - 1) {
      const Index other = places[lowestBit(mask)] & ~CandidateStream::pileFlag;
      const TreePoint point = tree.points[other];
      const double squaredDistance = space().squaredDistance(own, point.position);
      if (squaredDistance <= squared(radius) ||
          radii.reaches(radius, own, point.position, squaredDistance)) {
        query.add(tally, place,
                  point.pile != noIndex ? tree.nodes[point.pile].link : Link::toItems(other, 1),
                  squaredDistance);
      }
    }
  }
};

/// Skips the points whose radius is not valid.
template <class Query>
void searchRadius(const SearchSetup& setup, const Query& query, const Progress& progress) {
  const PointTree& tree = setup.tree();
  runInSlices(tree.device(), tree.size(), progress, [&](Index first, Index count) {
    setup.metric.specialize([&](auto periodic) {
      using Kernel = RadiusKernel<Query, decltype(periodic)::value>;
      forEachGroup(tree.device(), divideUp(count, lanes::width),
                   Kernel{tree.view(), setup.metric, setup.radii, query, first});
    });
  });
}

} // namespace octant
