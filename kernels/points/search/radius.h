// All the points of a tree within a radius of each probe. Include it from .cu files only.
//
// A query, as in neighborhood.h, says what becomes of them. One that derives from Counting has a
// tally with a `count`, which may be raised in bulk without a call of add().
#pragma once

#include "points/search/balls.h"

namespace octant {

struct Counting {
  /// A search may stop once it has counted this many.
  Index enough = noIndex;
};

template <class Query, bool Periodic>
struct RadiusKernel {
  using Scratch = CandidateStream::Scratch;
  using Tally = typename Query::Tally;
  static constexpr bool countsOnly = std::is_base_of_v<Counting, Query>;
  static constexpr int residentGroups = countsOnly ? 32 : 24;

  PointTreeView tree;
  Probes probes;
  Metric metric;
  Radii radii;
  Query query;
  Index begin;

  OCTANT_INLINE Metric space() const { return metric.specialized<Periodic>(); }
  OCTANT_INLINE bool probesAreOwn() const { return probes.data() == tree.points.data(); }

  OCTANT_INLINE void operator()(Index group, Scratch& scratch) const {
    const Index first = begin + group * lanes::width;
    PerLane<double> radius;
    const lanes::Mask valid = lanes::vote([&](int lane) {
      radius[lane] = first + lane < probes.size() ? radii.of(probes[first + lane].id) : -1;
      return Radii::isValid(radius[lane]);
    });
    const auto searchSegment = [&](lanes::Mask segment, const Frame& frame) {
      PerLane<Tally> tallies;
      lanes::eachOf(segment,
                    [&](int lane) { tallies[lane] = query.start(first + lane, radius[lane]); });
      if (!search(first, segment, frame, radius, tallies, scratch)) {
        return false;
      }
      lanes::eachOf(segment,
                    [&](int lane) { query.finish(tallies[lane], first + lane, radius[lane]); });
      return true;
    };
    forEachSegment(
        probes, space(), first, valid, [&](int lane) { return radius[lane]; }, searchSegment);
  }

  /// False if the segment had better be halved.
  OCTANT_INLINE bool search(Index first, lanes::Mask segment, const Frame& frame,
                            const PerLane<double>& radius, PerLane<Tally>& tallies,
                            Scratch& scratch) const {
    const Balls balls(frame, space(), radii, &probes[first], segment,
                      [&](int lane) { return radius[lane]; });
    const float reach = rough::sqrt(balls.squaredReach);
    const int stepLimit = stepLimitFor(frame, segment, reach, reach);

    CandidateStream stream(tree, frame, 1, scratch);
    if (probesAreOwn()) {
      stream.startNear(first);
    }
    while (!stream.isDone()) {
      if (stream.steps() >= stepLimit) {
        return false;
      }
      const CandidateStream::Batch batch = stream.next(ReachSieve(balls.squaredReach), stepLimit);
      Balls::Hits hits = balls.test<countsOnly>(batch);
      if constexpr (countsOnly) {
        if (countInBulk(batch, segment, hits, tallies)) {
          break;
        }
      }
      lanes::eachOf(lanes::vote([&](int lane) { return hits.possible[lane] != 0; }), [&](int lane) {
        measure(first + lane, radius[lane], batch, hits.possible[lane], tallies[lane]);
      });
    }
    return true;
  }

  /// Takes what it counts out of the hits. Returns whether all lanes have enough.
  OCTANT_INLINE bool countInBulk(const CandidateStream::Batch& batch, lanes::Mask segment,
                                 Balls::Hits& hits, PerLane<Tally>& tallies) const {
    const lanes::Mask piles = lanes::vote([&](int lane) { return batch.isPiled(lane); });
    const lanes::Mask wanting = lanes::vote([&](int lane) {
      const lanes::Mask sure = hits.sure[lane] & ~piles;
      tallies[lane].count += countBits(sure);
      hits.possible[lane] ^= sure;
      return tallies[lane].count < query.enough;
    });
    return (wanting & segment) == 0;
  }

  OCTANT_INLINE void measure(Index probe, double radius, const CandidateStream::Batch& batch,
                             lanes::Mask mask, Tally& tally) const {
    const Vec3d own = probes[probe].position;
    for (; mask != 0; mask &= mask - 1) {
      const Index other = batch.place(lowestBit(mask));
      const TreePoint point = tree.points[other];
      const double squaredDistance = space().squaredDistance(own, point.position);
      if (radii.reaches(radius, own, point.position, squaredDistance)) {
        query.add(tally, probe, tree.runOf(other, point), squaredDistance);
      }
    }
  }
};

/// Skips the probes whose radius is not valid. The tree has points, unless there are no probes.
template <bool MayBePeriodic = true, class Query>
void searchRadius(const SearchSetup& setup, Probes probes, const Query& query,
                  const Progress& progress) {
  launchPackets(setup, probes.size(), progress, [&](auto periodic, Index first) {
    using Kernel = RadiusKernel<Query, MayBePeriodic&& decltype(periodic)::value>;
    return Kernel{setup.tree().view(), probes, setup.metric, setup.radii, query, first};
  });
}

} // namespace octant
