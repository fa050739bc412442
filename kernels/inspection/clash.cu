#include "inspection/clash.h"

#include <optional>

#include "execution/reduce.h"
#include "inspection/clash/meetings.h"

namespace octant {
namespace {

using clash::Approach;
using clash::Clearance;
using clash::Meeting;
using clash::PairTable;

/// What the triangles of one body have found of another.
struct Evidence {
  std::uint32_t findings;
  /// Those that are near it or within it.
  Index triangles;

  using Value = Evidence;
  using Total = Evidence;

  OCTANT_INLINE bool has(std::uint32_t any) const { return (findings & any) != 0; }

  OCTANT_INLINE static Evidence identity() { return {0, 0}; }
  OCTANT_INLINE static Evidence merge(Evidence a, Evidence b) {
    return {a.findings | b.findings, a.triangles + b.triangles};
  }
  OCTANT_INLINE static void commit(Evidence& total, Evidence value) {
    atomic::setBits(total.findings, value.findings);
    atomic::add(total.triangles, value.triangles);
  }
};

/// One body of a pair.
struct Party {
  Evidence evidence;
  std::int64_t triangles;
  bool isSheet;

  OCTANT_INLINE bool isOnBothSides() const {
    return evidence.has(clash::Deep) && evidence.has(clash::Protrudes);
  }
  OCTANT_INLINE bool fitsIn(const Party& other) const {
    return !other.isSheet && evidence.triangles == triangles && !evidence.has(clash::Protrudes) &&
           !other.evidence.has(clash::Exposes);
  }
};

OCTANT_INLINE BodyPair judge(BodyPair pair, const Party& first, const Party& second) {
  const Evidence both = Evidence::merge(first.evidence, second.evidence);
  const bool overlap = first.isSheet && second.isSheet
                           ? first.isOnBothSides() && second.isOnBothSides()
                           : both.has(clash::Deep | clash::Flush);
  pair.isWithinOther = overlap && first.fitsIn(second);
  pair.holdsOther = overlap && second.fitsIn(first);
  if (overlap) {
    const bool isNested = pair.isWithinOther || pair.holdsOther;
    pair.state = isNested ? ClashState::Contained : ClashState::Penetrating;
  } else {
    pair.state = both.has(clash::Touches) ? ClashState::Touching : ClashState::Clear;
  }
  return pair;
}

/// One assembly's part in the check.
struct Side {
  Approach approach;
  const Target* other;
  Buffer<std::uint64_t> meetings;
  Buffer<std::uint32_t> findings;
};

double largestCoordinateOf(const Solids& solids) {
  return greater(largestMagnitude(solids.bounds.low), largestMagnitude(solids.bounds.high));
}

clash::Margins marginsFor(const Assembly& first, const Assembly& second, double tolerance) {
  const double firstReach = largestCoordinateOf(first.solids);
  const double secondReach = largestCoordinateOf(second.solids);
  // Distances themselves are no finer than this.
  const double finest = 64 * doubleRoundoff * (firstReach + secondReach);
  // Three coordinates, each rounded when the part was made and again when it was moved.
  const double stored =
      4 * (first.tree.roundoff() * firstReach + second.tree.roundoff() * secondReach);
  const double used = greater(tolerance > 0 ? tolerance : stored, finest);
  return {used, lesser(greater(stored, finest) / 2, used / 2)};
}

Buffer<std::uint64_t> findPairs(Device& device, const std::vector<Side>& sides) {
  const std::size_t bodies =
      sides[0].approach.own.solids.bodies.size() + sides[0].approach.other.solids.bodies.size();
  return collectKeys(device, 4 * bodies, [&](const KeySet& pairs) {
    for (const Side& side : sides) {
      const Approach approach = side.approach;
      forEach(device, approach.meetings.size(), [=] OCTANT_HD(Index number) {
        pairs.insert(approach.pairKeyOf(approach.meeting(number)));
      });
    }
  });
}

/// For each pair, that of its first body and then that of its second.
Buffer<Evidence> gatherEvidence(Device& device, const Side& side, PairTable pairs) {
  const Approach approach = side.approach;
  const auto findings = side.findings.view();
  return reduceByGroup<Evidence>(
      device, findings.size(), 2 * pairs.keys.size(), [=] OCTANT_HD(Index number) {
        const Meeting met = approach.meeting(number);
        return Term<Evidence>{
            2 * pairs.find(approach.pairKeyOf(met)) + (approach.isFromSecond(met) ? 1 : 0),
            {findings[number], met.kind != Meeting::Nearest ? 1U : 0U}};
      });
}

Buffer<std::int64_t> countTrianglesByBody(Device& device, const TargetView& target) {
  const auto bodies = target.bodies;
  return reduceByGroup<IntegerSum>(device, bodies.size(), target.solids.bodies.size(),
                                   [=] OCTANT_HD(Index place) {
                                     return Term<std::int64_t>{bodies[place], 1};
                                   });
}

/// By pair, its first body or its second.
Buffer<Party> partiesOf(Device& device, const Side& side, PairTable pairs, bool isSecond) {
  const TargetView own = side.approach.own;
  const auto evidenceBuffer = gatherEvidence(device, side, pairs);
  const auto countBuffer = countTrianglesByBody(device, own);
  const auto evidence = evidenceBuffer.view();
  const auto counts = countBuffer.view();
  return tabulate<Party>(device, pairs.keys.size(), [=] OCTANT_HD(Index pair) {
    const Index body = isSecond ? lowOfKey(pairs.keys[pair]) : highOfKey(pairs.keys[pair]);
    return Party{evidence[2 * pair + (isSecond ? 1 : 0)], counts[body], own.isSheet(body)};
  });
}

Buffer<BodyPair> judgePairs(Device& device, const std::vector<Side>& sides, PairTable pairs,
                            Span<const Clearance> clearances) {
  const Buffer<Party> firstBuffer = partiesOf(device, sides.front(), pairs, false);
  const Buffer<Party> secondBuffer = partiesOf(device, sides.back(), pairs, true);
  const auto firsts = firstBuffer.view();
  const auto seconds = secondBuffer.view();
  return tabulate<BodyPair>(device, pairs.keys.size(), [=] OCTANT_HD(Index pair) {
    const std::uint64_t key = pairs.keys[pair];
    return judge({highOfKey(key), lowOfKey(key), clearances[pair].value(), {}, false, false},
                 firsts[pair], seconds[pair]);
  });
}

OCTANT_INLINE ClashState stateOfMeeting(std::uint32_t findings, const BodyPair& pair,
                                        bool isFromSecond) {
  if (isFromSecond ? pair.holdsOther : pair.isWithinOther) {
    return ClashState::Contained;
  }
  if (pair.state == ClashState::Penetrating && (findings & (clash::Deep | clash::Flush)) != 0) {
    return ClashState::Penetrating;
  }
  return findings != 0 ? ClashState::Touching : ClashState::Clear;
}

/// By place, a bit for each state of its meetings.
Buffer<std::uint32_t> gatherStates(Device& device, const Side& side, PairTable pairs,
                                   Span<const BodyPair> verdicts) {
  const Approach approach = side.approach;
  const auto findings = side.findings.view();
  auto stateBuffer = Buffer<std::uint32_t>::filled(device, approach.own.size(), 0);
  const auto states = stateBuffer.span();
  forEach(device, findings.size(), [=] OCTANT_HD(Index number) {
    const Meeting met = approach.meeting(number);
    // Behind a sheet is not inside it.
    const std::uint32_t ignored = approach.other.isSheet(met.body) ? clash::Deep : 0U;
    const ClashState state =
        stateOfMeeting(findings[number] & ~ignored, verdicts[pairs.find(approach.pairKeyOf(met))],
                       approach.isFromSecond(met));
    atomic::setBits(states[met.place], clash::bitOf(state));
  });
  return stateBuffer;
}

void deliver(const TriangleTree& tree, const TargetView& own, Span<const std::uint32_t> stateBits,
             Span<const Clearance> byPlace, const TriangleClashes& results) {
  auto stateBuffer = Buffer<ClashState>::filled(tree.device(), tree.inputSize(), 0xff);
  auto clearanceBuffer = Buffer<double>::filled(tree.device(), tree.inputSize(), 0xff);
  const auto states = stateBuffer.span();
  const auto clearances = clearanceBuffer.span();
  forEach(tree.device(), own.size(), [=] OCTANT_HD(Index place) {
    if (own.bodies[place] != noIndex) {
      const std::uint32_t bits = stateBits[place] | clash::bitOf(ClashState::Clear);
      states[own.idOf(place)] = (bits & clash::bitOf(ClashState::Penetrating)) != 0
                                    ? ClashState::Penetrating
                                    : static_cast<ClashState>(highestBit(bits));
      const double clearance = byPlace[place].value();
      clearances[own.idOf(place)] = clearance < infinity ? clearance : notANumber;
    }
  });
  download(stateBuffer, results.state);
  download(clearanceBuffer, results.clearance);
}

} // namespace

Clashes findClashes(const Assembly& assembly, const ClashQuery& query,
                    const TriangleClashes& results, const Progress& progress) {
  if (!(query.tolerance >= 0 && query.tolerance < infinity)) {
    throw Error("The tolerance must be finite and not negative.");
  }
  Device& device = assembly.tree.device();
  const clash::Margins margins =
      marginsFor(assembly, query.other != nullptr ? *query.other : assembly, query.tolerance);
  const Target first(assembly.tree, assembly.solids);
  std::optional<Target> second;
  std::vector<Side> sides;
  const auto addSide = [&](const Target& own, const Target& other, Approach::Role role) {
    sides.push_back({{own.view(), other.view(), margins, role, {}}, &other, {}, {}});
  };
  if (query.other != nullptr) {
    second.emplace(query.other->tree, query.other->solids);
    addSide(first, *second, Approach::Role::First);
    addSide(*second, first, Approach::Role::Second);
  } else {
    addSide(first, first, Approach::Role::Both);
  }

  // A step whose set overflows starts again.
  double reached = 0;
  const auto advance = [&](double fraction) { progress(reached = greater(reached, fraction)); };
  const Progress steady = progress ? Progress(advance) : Progress();
  const clash::Clearances clearances =
      measureClearances(sides[0].approach, *sides[0].other, portion(steady, 0, 0.4));
  double done = 0.4;
  const auto next = [&](double share) {
    const double from = std::exchange(done, done + share / static_cast<double>(sides.size()));
    return portion(steady, from, done);
  };
  for (Side& side : sides) {
    side.meetings = findMeetings(side.approach, *side.other, clearances, next(0.15));
    side.approach.meetings = side.meetings.view();
    side.findings = examineMeetings(side.approach, *side.other, next(0.2));
  }
  const Buffer<std::uint64_t> pairKeys = findPairs(device, sides);
  const PairTable pairs{pairKeys.view()};
  Buffer<Clearance> byPair;
  for (const Side& side : sides) {
    byPair =
        measurePairs(side.approach, *side.other, clearances, pairs, std::move(byPair), next(0.15));
  }
  const Buffer<BodyPair> verdicts = judgePairs(device, sides, pairs, byPair.view());

  Clashes clashes{ClashState::Clear, notANumber, margins.tolerance, download(verdicts), {}, {}};
  for (const BodyPair& pair : clashes.pairs) {
    clashes.state = worseOf(clashes.state, pair.state);
    clashes.minimumClearance = std::fmin(clashes.minimumClearance, pair.clearance);
  }
  Buffer<std::uint32_t> states = gatherStates(device, sides[0], pairs, verdicts.view());
  if (clashes.state == ClashState::Penetrating) {
    traceLines(sides[0].approach, *sides[0].other, pairs, verdicts.view(), states.span(), clashes,
               portion(steady, done, 1));
  }
  deliver(assembly.tree, first.view(), states.view(), clearances.byPlace.view(), results);
  report(progress, 1);
  return clashes;
}

} // namespace octant
