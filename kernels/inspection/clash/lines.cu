// The lines along which penetrating bodies meet.
#include "execution/first_equal.h"
#include "geometry/triangle_crossing.h"
#include "inspection/clash/meetings.h"
#include "inspection/triangle_walk.h"
#include "mesh/vertices.h"

namespace octant::clash {
namespace {

OCTANT_RARE bool crossAlongALine(const Corners& own, const Corners& other) {
  return Crossing<Signs::Exact>(own, other).hasLength();
}

struct CrossingTriangles {
  Approach approach;
  PairTable pairs;
  Span<const BodyPair> verdicts;
  Span<std::uint32_t> states;
  /// Of the two places.
  KeySet crossings;

  OCTANT_INLINE void operator()(Index number, Share& share) const {
    const Meeting met = approach.meeting(number);
    if (met.kind != Meeting::Near || approach.isFromSecond(met) ||
        verdicts[pairs.find(approach.pairKeyOf(met))].state != ClashState::Penetrating) {
      return;
    }
    const double rounding = approach.marginsOf(met).rounding;
    const Face own = approach.own.faceAt(met.place);
    walkNear(approach.other, own.corners, {{met.body}, 0}, share, [&](Index place) {
      const Face other = approach.other.faceAt(place);
      // Faces that lie on each other cross only by their rounding.
      if (own.departureOf(other.corners) <= rounding ||
          other.departureOf(own.corners) <= rounding ||
          !crossAlongALine(own.corners, other.corners)) {
        return;
      }
      crossings.insert(keyOfPair(met.place, place));
      if (own.depthOf(other.corners) > rounding && other.depthOf(own.corners) > rounding) {
        atomic::setBits(states[met.place], bitOf(ClashState::Penetrating));
        if (approach.role == Approach::Role::Both) {
          atomic::setBits(states[place], bitOf(ClashState::Penetrating));
        }
      }
    });
  }
};

Buffer<Vec3d> endsOf(Device& device, const Approach& approach, Span<const std::uint64_t> keys) {
  Buffer<Vec3d> endBuffer(device, 2 * keys.size());
  const auto ends = endBuffer.span();
  forEach(device, keys.size(), [=] OCTANT_HD(std::size_t line) {
    const Crossing<Signs::Exact> crossing(approach.own.cornersAt(highOfKey(keys[line])),
                                          approach.other.cornersAt(lowOfKey(keys[line])));
    ends[2 * line] = crossing.start();
    ends[2 * line + 1] = crossing.end();
  });
  return endBuffer;
}

/// A line along an edge is found from the triangles on both sides of it.
Buffer<IntersectionLine> withoutRepeats(const Buffer<IntersectionLine>& all) {
  Device& device = all.device();
  const auto lines = all.view();
  const auto firstBuffer = firstEqual(device, lines.size(), [=] OCTANT_HD(Index number) {
    const IntersectionLine line = lines[number];
    return GroupKey{lesser(line.from, line.to), greater(line.from, line.to), line.pair, true};
  });
  const auto firsts = firstBuffer.view();
  const auto keptBuffer = selectIndices(device, lines.size(), [=] OCTANT_HD(Index number) {
    return firsts[number] == number && lines[number].from != lines[number].to;
  });
  const auto kept = keptBuffer.view();
  return tabulate<IntersectionLine>(device, kept.size(),
                                    [=] OCTANT_HD(Index number) { return lines[kept[number]]; });
}

} // namespace

void traceLines(const Approach& approach, const Target& other, PairTable pairs,
                Span<const BodyPair> verdicts, Span<std::uint32_t> states, Clashes& clashes,
                const Progress& progress) {
  Device& device = other.device();
  const std::size_t expected = (approach.own.size() + approach.other.size()) / 8 + 1024;
  const auto keyBuffer = collectKeys(device, expected, [&](const KeySet& crossings) {
    searchInShares(other, approach.meetings.size(), progress,
                   CrossingTriangles{approach, pairs, verdicts, states, crossings});
  });
  const auto keys = keyBuffer.view();

  clashes.linePoints = endsOf(device, approach, keys);
  auto segmentBuffer = tabulate<Triangle>(device, keys.size(), [] OCTANT_HD(Index line) {
    return Triangle{2 * line, 2 * line + 1, 2 * line + 1};
  });
  compactVertices(clashes.linePoints, segmentBuffer.span());
  const auto segments = segmentBuffer.view();
  clashes.lines =
      withoutRepeats(tabulate<IntersectionLine>(device, keys.size(), [=] OCTANT_HD(Index line) {
        const Index own = highOfKey(keys[line]);
        const Index crossed = lowOfKey(keys[line]);
        return IntersectionLine{
            segments[line].x, segments[line].y, approach.own.idOf(own),
            approach.other.idOf(crossed),
            pairs.find(keyOfPair(approach.own.bodies[own], approach.other.bodies[crossed]))};
      }));
}

} // namespace octant::clash
