// The states of pairs and triangles, from the findings of their meetings.
#include "execution/reduce.h"
#include "inspection/clash/meetings.h"

namespace octant::clash {
namespace {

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

  OCTANT_INLINE bool isOnBothSides() const { return evidence.has(Deep) && evidence.has(Protrudes); }
  OCTANT_INLINE bool fitsIn(const Party& other) const {
    return !other.isSheet && evidence.triangles == triangles && !evidence.has(Protrudes) &&
           !other.evidence.has(Exposes);
  }
};

OCTANT_INLINE BodyPair judge(BodyPair pair, const Party& first, const Party& second) {
  const Evidence both = Evidence::merge(first.evidence, second.evidence);
  const bool overlap = first.isSheet && second.isSheet
                           ? first.isOnBothSides() && second.isOnBothSides()
                           : both.has(Deep | Flush);
  pair.isWithinOther = overlap && first.fitsIn(second);
  pair.holdsOther = overlap && second.fitsIn(first);
  if (overlap) {
    const bool isNested = pair.isWithinOther || pair.holdsOther;
    pair.state = isNested ? ClashState::Contained : ClashState::Penetrating;
  } else {
    pair.state = both.has(Touches) ? ClashState::Touching : ClashState::Clear;
  }
  return pair;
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

OCTANT_INLINE ClashState stateOfMeeting(std::uint32_t findings, const BodyPair& pair,
                                        bool isFromSecond) {
  if (isFromSecond ? pair.holdsOther : pair.isWithinOther) {
    return ClashState::Contained;
  }
  if (pair.state == ClashState::Penetrating && (findings & (Deep | Flush)) != 0) {
    return ClashState::Penetrating;
  }
  return findings != 0 ? ClashState::Touching : ClashState::Clear;
}

} // namespace

Buffer<BodyPair> judgePairs(Device& device, const std::vector<Side>& sides, PairTable pairs,
                            Span<const Clearance> clearances) {
  const Buffer<Party> firstBuffer = partiesOf(device, sides.front(), pairs, false);
  const Buffer<Party> secondBuffer = partiesOf(device, sides.back(), pairs, true);
  const auto firsts = firstBuffer.view();
  const auto seconds = secondBuffer.view();
  const MarginRule margins = sides.front().approach.margins;
  return tabulate<BodyPair>(device, pairs.keys.size(), [=] OCTANT_HD(Index pair) {
    const Index body = highOfKey(pairs.keys[pair]);
    const Index otherBody = lowOfKey(pairs.keys[pair]);
    const double tolerance = margins.ofPair(body, otherBody).tolerance;
    return judge({body, otherBody, clearances[pair].value(), tolerance, {}, false, false},
                 firsts[pair], seconds[pair]);
  });
}

Buffer<std::uint32_t> gatherStates(Device& device, const Side& side, PairTable pairs,
                                   Span<const BodyPair> verdicts) {
  const Approach approach = side.approach;
  const auto findings = side.findings.view();
  auto stateBuffer = Buffer<std::uint32_t>::filled(device, approach.own.size(), 0);
  const auto states = stateBuffer.span();
  forEach(device, findings.size(), [=] OCTANT_HD(Index number) {
    const Meeting met = approach.meeting(number);
    // Behind a sheet is not inside it.
    const std::uint32_t ignored = approach.other.isSheet(met.body) ? Deep : 0U;
    const ClashState state =
        stateOfMeeting(findings[number] & ~ignored, verdicts[pairs.find(approach.pairKeyOf(met))],
                       approach.isFromSecond(met));
    atomic::setBits(states[met.place], bitOf(state));
  });
  return stateBuffer;
}

} // namespace octant::clash
