// The spheres within the gap of each sphere. Include it from .cu files only.
//
// A query says what becomes of them:
//   Tally, start(place)              as in neighborhood.h
//   add(tally, place, meeting)       for each that the sphere does not dwarf
//   finish(tallies, first, segment)  for the whole lane group
//   creditsGiants                    if true, credit(meeting) follows for each that dwarfs it
#pragma once

#include "execution/launch.h"
#include "points/contacts/spheres.h"
#include "points/search/balls.h"

namespace octant {

/// Spheres with one centre, as another sees them. They all touch it, or none does.
struct Meeting {
  /// Their places, with the sphere's own if it is in their pile, and those that hold no sphere.
  Link run;
  Index count;
  Vec3d step;
  double squaredDistance;
  /// With the largest of them.
  double radiusSum;
  bool touches;
  /// They will not meet the sphere in their own search.
  bool isGiant;
};

/// Takes the spheres that may be within reach of a segment, and that not all its lanes dwarf.
struct SphereSieve {
  /// Covers the allowance for rounded input, and float's relative error.
  static constexpr double widening = 1.0011;

  const SpheresView& spheres;
  const Frame& frame;
  /// The longest of the lanes' radii with the gap, in the frame.
  float reach;
  /// At most the segment's smallest radius.
  double smallest;
  bool hasPiledLane;
  bool takesGiantsOnly;

  OCTANT_INLINE bool takes(double radius, bool holdsPile, float squaredGap) const {
    const bool fits = takesGiantsOnly
                          ? spheres.dwarfs(radius, smallest)
                          : holdsPile || hasPiledLane || !spheres.dwarfs(smallest, radius);
    return radius >= 0 && fits && squaredGap <= squared(reach + frame.scaled(radius * widening));
  }

  OCTANT_INLINE bool takesNode(Index node, Link /*link*/, float squaredGap) const {
    return takes(spheres.largestBelow[node], !spheres.holdsPile.empty() && spheres.holdsPile[node],
                 squaredGap);
  }
  OCTANT_INLINE static bool ignores(Index /*place*/) { return false; }
  OCTANT_INLINE bool takesPoint(Index place, const TreePoint& point, float squaredGap) const {
    return takes(boundOf(place, point.pile), point.pile != noIndex, squaredGap);
  }

  OCTANT_INLINE double boundOf(Index place, Index pile) const {
    return pile != noIndex ? spheres.largestBelow[pile] : spheres.radii[place];
  }
};

template <class Query, bool Periodic>
struct ContactKernel {
  using Scratch = CandidateStream::Scratch;
  using Tally = typename Query::Tally;
  static constexpr int residentGroups = 20;

  PointTreeView tree;
  Metric metric;
  Radii allowance;
  SpheresView spheres;
  Query query;
  Index begin;

  OCTANT_INLINE Metric space() const { return metric.specialized<Periodic>(); }

  OCTANT_INLINE void operator()(Index group, Scratch& scratch) const {
    const Index first = begin + group * lanes::width;
    PerLane<double> radii;
    lanes::Mask pending = lanes::vote([&](int lane) {
      radii[lane] = first + lane < tree.points.size() ? spheres.radii[first + lane] : -1;
      return radii[lane] >= 0;
    });
    // Spheres of very different sizes would spoil each other's walk.
    while (pending != 0) {
      const double largest = boundOn(radii, pending, true);
      const lanes::Mask alike =
          pending & lanes::vote([&](int lane) { return !spheres.dwarfs(largest, radii[lane]); });
      pending ^= alike;
      forEachSegment(
          tree.points, space(), first, alike,
          [&](int lane) { return spheres.usualReachOf(radii[lane]); },
          [&](lanes::Mask segment, const Frame& frame) {
            return search(first, segment, frame, radii, scratch);
          });
    }
  }

  /// The largest or the smallest radius of some lanes, rounded down to 21 bits.
  OCTANT_INLINE static double boundOn(const PerLane<double>& radii, lanes::Mask some,
                                      bool largest) {
    const std::uint32_t flip = largest ? 0 : ~0U;
    const std::uint64_t bits =
        flip ^ lanes::max([&](int lane) {
          const auto high = static_cast<std::uint32_t>(bitCast<std::uint64_t>(radii[lane]) >> 32);
          return lanes::has(some, lane) ? high ^ flip : 0;
        });
    return bitCast<double>(bits << 32);
  }

  /// False if the segment had better be halved.
  OCTANT_INLINE bool search(Index first, lanes::Mask segment, const Frame& frame,
                            const PerLane<double>& radii, Scratch& scratch) const {
    PerLane<float> reaches;
    const auto reach = bitCast<float>(lanes::max([&](int lane) {
      const double own = cappedReach(radii[lane] + spheres.gap);
      reaches[lane] = frame.scaled(own * SphereSieve::widening) + frame.error;
      return lanes::has(segment, lane) ? bitCast<std::uint32_t>(reaches[lane]) : 0;
    }));
    const bool hasPiledLane = !spheres.piles.empty() && lanes::any([&](int lane) {
      return lanes::has(segment, lane) && tree.points[first + lane].pile != noIndex;
    });
    SphereSieve sieve{spheres, frame, reach, boundOn(radii, segment, false), hasPiledLane, false};
    const float farthest = reach + frame.scaled(spheres.all.largest * SphereSieve::widening);
    int stepLimit = stepLimitFor(frame, segment, 2 * reach, farthest);

    PerLane<Tally> tallies;
    lanes::eachOf(segment, [&](int lane) { tallies[lane] = query.start(first + lane); });
    // Credit cannot be taken back, so it waits for a second walk, which is never given up.
    OCTANT_UNROLL_BY(1)
    while (true) {
      PerLane<bool> metGiant(false);
      CandidateStream stream(tree, frame, 1, scratch);
      stream.startNear(first);
      while (!stream.isDone()) {
        if (stream.steps() >= stepLimit) {
          return false;
        }
        const CandidateStream::Batch batch = stream.next(sieve, stepLimit);
        measure(first, segment, radii, batch, screen(batch, sieve, reaches),
                [&](int lane, const Meeting& meeting) {
                  metGiant[lane] = metGiant[lane] || meeting.isGiant;
                  if (!sieve.takesGiantsOnly) {
                    query.add(tallies[lane], first + lane, meeting);
                  } else if constexpr (Query::creditsGiants) {
                    query.credit(meeting);
                  }
                });
      }
      if (!Query::creditsGiants || sieve.takesGiantsOnly ||
          !lanes::any([&](int lane) { return metGiant[lane]; })) {
        break;
      }
      sieve.takesGiantsOnly = true;
      stepLimit = unlimitedSteps;
    }
    query.finish(tallies, first, segment);
    return true;
  }

  /// By lane, the candidates that may be within reach. Spends the batch's norms on their radii.
  OCTANT_INLINE PerLane<lanes::Mask> screen(const CandidateStream::Batch& batch,
                                            const SphereSieve& sieve,
                                            const PerLane<float>& reaches) const {
    const lanes::Mask found = lanes::vote([&](int lane) { return batch.exists(lane); });
    lanes::eachOf(found, [&](int lane) {
      const Index place = batch.place(lane);
      const double radius =
          sieve.boundOf(place, batch.isPiled(lane) ? tree.points[place].pile : noIndex);
      batch.candidates[lane].squaredNorm = sieve.frame.scaled(radius * SphereSieve::widening);
    });
    lanes::sync();
    PerLane<lanes::Mask> masks(0);
    OCTANT_UNROLL_BY(8)
    for (int i = countBits(found) - 1; i >= 0; --i) {
      const Candidate candidate = batch.candidates[i];
      lanes::each([&](int lane) {
        const float distance = rough::squaredLength(candidate.position - sieve.frame.points[lane]);
        const bool isNear = distance <= squared(reaches[lane] + candidate.squaredNorm);
        masks[lane] = masks[lane] << 1 | (isNear ? 1U : 0U);
      });
    }
    return masks;
  }

  template <class Take>
  OCTANT_INLINE void measure(Index first, lanes::Mask segment, const PerLane<double>& radii,
                             const CandidateStream::Batch& batch, const PerLane<lanes::Mask>& masks,
                             Take take) const {
    lanes::eachOf(segment & lanes::vote([&](int lane) { return masks[lane] != 0; }), [&](int lane) {
      for (lanes::Mask mask = masks[lane]; mask != 0; mask &= mask - 1) {
        meet(first + lane, radii[lane], batch.place(lowestBit(mask)),
             [&](const Meeting& meeting) { take(lane, meeting); });
      }
    });
  }

  /// Measures the spheres at `other`, or in its pile, and calls `take` on those within the gap.
  template <class Take>
  OCTANT_INLINE void meet(Index place, double radius, Index other, Take take) const {
    const Vec3d own = tree.points[place].position;
    const TreePoint point = tree.points[other];
    const Vec3d step = space().between(own, point.position);
    const double squaredDistance = squaredLength(step);
    const auto reaches = [&](double length) {
      return allowance.reaches(length, own, point.position, squaredDistance);
    };
    const bool areSingle = point.pile == noIndex && tree.points[place].pile == noIndex;
    const auto meetRun = [&](Link run, RadiusRange range) {
      range = place - run.first < run.count() ? range.without(radius) : range;
      const bool touches = reaches(radius + range.smallest);
      if (range.count > 0 && !(areSingle && spheres.dwarfs(radius, range.largest)) &&
          (touches || reaches(radius + range.smallest + spheres.gap))) {
        take(Meeting{run, static_cast<Index>(range.count), step, squaredDistance,
                     radius + range.largest, touches,
                     areSingle && spheres.dwarfs(range.largest, radius)});
      }
    };
    const Link run = tree.runOf(other, point);
    if (point.pile != noIndex) {
      const RadiusRange range = spheres.piles[point.pile].range();
      if (range.smallest == range.largest || reaches(radius + range.smallest)) {
        meetRun(run, range);
        return;
      }
    }
    OCTANT_UNROLL_BY(1)
    for (Index member = run.first; member < run.end(); ++member) {
      meetRun(Link::toItems(member, 1), RadiusRange::of(spheres.radii[member]));
    }
  }
};

template <class Query>
void searchContacts(const Spheres& spheres, const Query& query, const Progress& progress) {
  const SearchSetup& setup = spheres.setup();
  launchPackets(setup, setup.tree().size(), progress, [&](auto periodic, Index first) {
    using Kernel = ContactKernel<Query, decltype(periodic)::value>;
    return Kernel{setup.tree().view(), setup.metric, setup.radii, spheres.view(), query, first};
  });
}

} // namespace octant
