#include "inspection/clash.h"

#include <optional>

#include "execution/algorithms.h"
#include "inspection/clash/meetings.h"

namespace octant {
namespace {

using clash::Approach;
using clash::Clearance;
using clash::PairTable;
using clash::Side;

struct Prepared {
  explicit Prepared(const Assembly& assembly)
      : target(assembly.tree, assembly.solids), extents(target, assembly.tree.roundoff()) {}

  Target target;
  clash::Extents extents;
};

Side sideOf(const Prepared& own, const Prepared& other, double tolerance, Approach::Role role) {
  const clash::MarginRule margins{tolerance, own.extents.precision(), other.extents.precision()};
  return {{own.target.view(), other.target.view(), margins, role, {}}, &other.target, {}, {}};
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
  const Prepared first(assembly);
  std::optional<Prepared> second;
  std::vector<Side> sides;
  if (query.other != nullptr) {
    second.emplace(*query.other);
    sides.push_back(sideOf(first, *second, query.tolerance, Approach::Role::First));
    sides.push_back(sideOf(*second, first, query.tolerance, Approach::Role::Second));
  } else {
    sides.push_back(sideOf(first, first, query.tolerance, Approach::Role::Both));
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
  Buffer<BodyPair> verdicts = judgePairs(device, sides, pairs, byPair.view());
  measurePairsApart(sides[0].approach, *sides[0].other, clearances, verdicts.span(),
                    portion(steady, done, done));

  Clashes clashes{ClashState::Clear, notANumber, query.tolerance, download(verdicts), {}, {}};
  for (const BodyPair& pair : clashes.pairs) {
    clashes.state = worseOf(clashes.state, pair.state);
    clashes.minimumClearance = std::fmin(clashes.minimumClearance, pair.clearance);
    clashes.tolerance = greater(clashes.tolerance, pair.tolerance);
  }
  Buffer<std::uint32_t> states = gatherStates(device, sides[0], pairs, verdicts.view());
  if (clashes.state == ClashState::Penetrating) {
    traceLines(sides[0].approach, *sides[0].other, pairs, verdicts.view(), states.span(), clashes,
               portion(steady, done, 1));
  }
  deliver(assembly.tree, first.target.view(), states.view(), clearances.byPlace.view(), results);
  report(progress, 1);
  return clashes;
}

} // namespace octant
