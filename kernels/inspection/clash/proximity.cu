// How near triangles come to other bodies.
#include "geometry/triangle_distance.h"
#include "inspection/clash/meetings.h"
#include "inspection/clash/point_probes.h"
#include "inspection/triangle_walk.h"

namespace octant::clash {
namespace {

/// Calls `visit(place, distance)` for the triangles within the quest's reach.
template <class Visit>
OCTANT_INLINE void measureNear(const TargetView& target, const Corners& own, const Quest& quest,
                               Share& share, Visit visit) {
  walkNear(target, own, quest, share, [&](Index place) {
    const Corners other = target.cornersAt(place);
    if (!areFartherApartThan(own, other, quest.reach)) {
      const double distance = distanceBetween(own, other);
      if (distance <= quest.reach) {
        visit(place, distance);
      }
    }
  });
}

/// Stops at `floor`, which no distance is below.
OCTANT_INLINE void narrow(Clearance& clearance, double floor, const TargetView& target,
                          const Corners& own, BodyFilter bodies, Share& share) {
  double least = clearance.value();
  if (least <= floor) {
    return;
  }
  Quest quest{bodies, least};
  measureNear(target, own, quest, share, [&](Index /*place*/, double distance) {
    least = distance;
    quest.reach = distance > floor ? distance : -1;
  });
  clearance.lowerTo(least);
}

/// Not a lambda, which nvcc has the CPU call through a pointer, and so without AVX2.
struct NearestOfAll {
  Approach approach;
  Span<Clearance> byPlace, byBody;

  OCTANT_INLINE void operator()(Index place, Share& share) const {
    const Index body = approach.own.bodies[place];
    if (body != noIndex) {
      narrow(byPlace[place], 0, approach.other, approach.own.cornersAt(place),
             approach.rivalsOf(place), share);
      byBody[body].lowerTo(byPlace[place].value());
    }
  }
};

struct NearBodies {
  Approach approach;
  /// Empty for the second assembly.
  Span<const Clearance> byPlace, byBody;
  KeySet meetings;

  OCTANT_INLINE void operator()(Index place, Share& share) const {
    const Index body = approach.own.bodies[place];
    if (body == noIndex) {
      return;
    }
    const double nearest = byPlace.empty() ? 0 : byBody[body].value();
    Quest quest{approach.rivalsOf(place), greater(approach.margins.widestOf(body), nearest)};
    if (!byPlace.empty() && byPlace[place].value() > quest.reach) {
      return;
    }
    measureNear(
        approach.other, approach.own.cornersAt(place), quest, share,
        [&](Index other, double distance) {
          const Index met = approach.other.bodies[other];
          const bool isNear = distance <= approach.margins.ofPair(body, met).tolerance;
          if (!isNear && distance > nearest) {
            return;
          }
          meetings.insert(Meeting{place, met, isNear ? Meeting::Near : Meeting::Nearest}.key());
          // Most triangles meet one or two bodies, and need not meet them again.
          BodyFilter& bodies = quest.bodies;
          (bodies.except == noIndex ? bodies.except : bodies.alsoExcept) = met;
        });
  }
};

/// A triangle that is not near a body is wholly on one side of it, so any point can stand for it.
template <bool HasCaps>
struct Holders {
  Approach approach;
  KeySet meetings;
  Index first;

  OCTANT_INLINE void operator()(Index turn) const {
    const Index place = first + turn;
    const TargetView& other = approach.other;
    const Index own = approach.own.bodies[place];
    if (own == noIndex) {
      return;
    }
    const Vec3d centroid = approach.own.cornersAt(place).centroid();
    // Off the faces that it lies on, where every ray would need exact arithmetic.
    const Vec3d point =
        centroid + oddDirection() * (0.75 * approach.margins.narrowestAt(own, centroid));
    if (!other.solids.bounds.contains(Box::at(point))) {
      return;
    }
    WindingProbe<HasCaps>(other.tree, other.solids, point).forEachHolder([&](Index body) {
      if (approach.rivalsOf(place).admits(body) &&
          !meetings.contains(Meeting{place, body, Meeting::Near}.key())) {
        meetings.insert(Meeting{place, body, Meeting::Within}.key());
      }
    });
  }
};

void findHolders(Device& device, const Approach& approach, const KeySet& meetings,
                 const Progress& progress) {
  runInSlices(device, approach.own.size(), progress, [&](Index first, Index count) {
    if (approach.other.solids.hasCaps()) {
      forEachLong(device, count, Holders<true>{approach, meetings, first});
    } else {
      forEachLong(device, count, Holders<false>{approach, meetings, first});
    }
  });
}

Buffer<Clearance> unboundedClearances(Device& device, std::size_t count) {
  return tabulate<Clearance>(device, count, [] OCTANT_HD(Index) { return Clearance::unbounded(); });
}

} // namespace

Clearances measureClearances(const Approach& approach, const Target& other,
                             const Progress& progress) {
  Device& device = other.device();
  Clearances clearances{unboundedClearances(device, approach.own.size()),
                        unboundedClearances(device, approach.own.solids.bodies.size())};
  searchInShares(other, approach.own.size(), progress,
                 NearestOfAll{approach, clearances.byPlace.span(), clearances.byBody.span()});
  return clearances;
}

Buffer<std::uint64_t> findMeetings(const Approach& approach, const Target& other,
                                   const Clearances& clearances, const Progress& progress) {
  const bool isFirst = approach.role != Approach::Role::Second;
  const auto byPlace = isFirst ? clearances.byPlace.view() : Span<const Clearance>();
  const Index count = approach.own.size();
  // Within an assembly, many a triangle lies against one body and inside another.
  const std::size_t expected = std::size_t{count} * (approach.role == Approach::Role::Both ? 2 : 1);
  return collectKeys(other.device(), expected, [&](const KeySet& meetings) {
    searchInShares(other, count, portion(progress, 0, 0.5),
                   NearBodies{approach, byPlace, clearances.byBody.view(), meetings});
    findHolders(other.device(), approach, meetings, portion(progress, 0.5, 1));
  });
}

Buffer<Clearance> measurePairs(const Approach& approach, const Target& other,
                               const Clearances& clearances, PairTable pairs,
                               Buffer<Clearance> known, const Progress& progress) {
  Device& device = other.device();
  if (known.empty()) {
    known = unboundedClearances(device, pairs.keys.size());
  }
  const auto byPair = known.span();
  const auto byPlace = clearances.byPlace.view();
  const auto byBody = clearances.byBody.view();
  forEach(device, approach.meetings.size(), [=] OCTANT_HD(Index number) {
    const Meeting met = approach.meeting(number);
    if (met.kind != Meeting::Within) {
      byPair[pairs.find(approach.pairKeyOf(met))].lowerTo(met.kind == Meeting::Near
                                                              ? approach.marginsOf(met).tolerance
                                                              : byPlace[met.place].value());
    }
  });
  searchInShares(
      other, approach.meetings.size(), progress, [=] OCTANT_HD(Index number, Share & share) {
        tuned([&] {
          const Meeting met = approach.meeting(number);
          const bool isSecond = approach.role == Approach::Role::Second;
          // The first assembly has met every body that is near.
          if (!isSecond || met.kind != Meeting::Near) {
            const double floor = (isSecond ? byBody[met.body] : byPlace[met.place]).value();
            narrow(byPair[pairs.find(approach.pairKeyOf(met))], floor, approach.other,
                   approach.own.cornersAt(met.place), {met.body}, share);
          }
        });
      });
  return known;
}

void measurePairsApart(const Approach& approach, const Target& other, const Clearances& clearances,
                       Span<BodyPair> verdicts, const Progress& progress) {
  Device& device = other.device();
  const auto apartBuffer = selectIndices(device, verdicts.size(), [=] OCTANT_HD(Index pair) {
    return verdicts[pair].state == ClashState::Penetrating &&
           verdicts[pair].clearance > verdicts[pair].tolerance;
  });
  if (apartBuffer.empty()) {
    return;
  }
  const auto apart = apartBuffer.view();
  const auto count = static_cast<Index>(apart.size());
  auto leastBuffer = tabulate<Clearance>(device, count, [=] OCTANT_HD(Index i) {
    return Clearance{bitCast<std::uint64_t>(verdicts[apart[i]].clearance)};
  });
  const auto least = leastBuffer.span();
  const auto byPlace = clearances.byPlace.view();
  searchInShares(other, byPlace.size(), progress, [=] OCTANT_HD(Index place, Share & share) {
    tuned([&] {
      const Index body = approach.own.bodies[place];
      Index i = partitionPoint(0, count, [&](Index at) { return verdicts[apart[at]].body < body; });
      for (; i < count && verdicts[apart[i]].body == body; ++i) {
        narrow(least[i], byPlace[place].value(), approach.other, approach.own.cornersAt(place),
               {verdicts[apart[i]].otherBody}, share);
      }
    });
  });
  forEach(device, count,
          [=] OCTANT_HD(Index i) { verdicts[apart[i]].clearance = least[i].value(); });
}

} // namespace octant::clash
