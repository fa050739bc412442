// The steps of a clash check. They pass on meetings, each of one triangle with one body, and
// never list the pairs of triangles that are merely near.
#pragma once

#include "execution/key_set.h"
#include "inspection/clash.h"
#include "inspection/clash/margins.h"

namespace octant::clash {

struct Meeting {
  enum Kind : Index {
    /// The triangle is within the tolerance of the body's surface.
    Near,
    /// It is inside, and not near.
    Within,
    /// It is not near, but no triangle of its own body is nearer to another body.
    Nearest
  };

  Index place;
  Index body;
  Kind kind;

  /// Sorted keys keep the threads of one body together, along the curve.
  OCTANT_INLINE std::uint64_t key() const { return keyOfPair(body, place << 2 | kind); }
  OCTANT_INLINE static Meeting of(std::uint64_t key) {
    return {lowOfKey(key) >> 2, highOfKey(key), static_cast<Kind>(key & 3)};
  }
};

/// What is found about a triangle and a body, as bits. Distances are beyond the tolerance.
enum Finding : std::uint32_t {
  Touches = 1,
  /// It has a point inside the solid, or behind the sheet.
  Deep = 2,
  /// It has a point outside the solid, or in front of the sheet.
  Protrudes = 4,
  /// It lies on the solid's surface, and a point behind it is in both bodies.
  Flush = 8,
  /// It is deep, with empty space in front of it. So its body does not contain the other.
  Exposes = 16
};

/// The triangles of `own` against the bodies of `other`.
struct Approach {
  enum class Role { First, Second, Both };

  TargetView own, other;
  MarginRule margins;
  /// Which assembly `own` is.
  Role role;
  /// The keys of the meetings, once they are found.
  Span<const std::uint64_t> meetings;

  OCTANT_INLINE Meeting meeting(Index number) const { return Meeting::of(meetings[number]); }

  OCTANT_INLINE BodyFilter rivalsOf(Index place) const {
    return {noIndex, role == Role::Both ? own.bodies[place] : noIndex};
  }

  OCTANT_INLINE Margins marginsOf(const Meeting& met) const {
    return margins.ofPair(own.bodies[met.place], met.body);
  }

  /// Whether the triangle's body is the second of its pair.
  OCTANT_INLINE bool isFromSecond(const Meeting& met) const {
    return role == Role::Both ? own.bodies[met.place] > met.body : role == Role::Second;
  }

  OCTANT_INLINE std::uint64_t pairKeyOf(const Meeting& met) const {
    const Index body = own.bodies[met.place];
    return isFromSecond(met) ? keyOfPair(met.body, body) : keyOfPair(body, met.body);
  }
};

/// The pairs of bodies that have a meeting.
struct PairTable {
  Span<const std::uint64_t> keys;

  OCTANT_INLINE Index find(std::uint64_t key) const {
    return partitionPoint(0, static_cast<Index>(keys.size()),
                          [&](Index pair) { return keys[pair] < key; });
  }
};

/// A distance that threads can lower, since such doubles are ordered as their bits are.
struct Clearance {
  std::uint64_t bits;

  OCTANT_INLINE static Clearance unbounded() { return {bitCast<std::uint64_t>(+infinity)}; }
  OCTANT_INLINE double value() const { return bitCast<double>(atomic::load(bits)); }
  OCTANT_INLINE void lowerTo(double distance) {
    atomic::lower(bits, bitCast<std::uint64_t>(distance));
  }
};

/// Of the first assembly, to any rival.
struct Clearances {
  Buffer<Clearance> byPlace, byBody;
};

Clearances measureClearances(const Approach& approach, const Target& other,
                             const Progress& progress);

/// Their keys. Only the first assembly has clearances, and so meetings that are Nearest.
Buffer<std::uint64_t> findMeetings(const Approach& approach, const Target& other,
                                   const Clearances& clearances, const Progress& progress);

/// By pair, the least clearance of its meetings and of `known`, which may be empty.
Buffer<Clearance> measurePairs(const Approach& approach, const Target& other,
                               const Clearances& clearances, PairTable pairs,
                               Buffer<Clearance> known, const Progress& progress);

/// Corrects the clearances of the pairs that penetrate although their surfaces are apart. Their
/// nearest triangles may be in shells that have no meeting.
void measurePairsApart(const Approach& approach, const Target& other, const Clearances& clearances,
                       Span<BodyPair> verdicts, const Progress& progress);

/// The findings, by meeting.
Buffer<std::uint32_t> examineMeetings(const Approach& approach, const Target& other,
                                      const Progress& progress);

/// One assembly's part in the check. The first is at the front of a list, and the second at its
/// back.
struct Side {
  Approach approach;
  const Target* other;
  Buffer<std::uint64_t> meetings;
  Buffer<std::uint32_t> findings;
};

Buffer<BodyPair> judgePairs(Device& device, const std::vector<Side>& sides, PairTable pairs,
                            Span<const Clearance> clearances);

OCTANT_INLINE std::uint32_t bitOf(ClashState state) { return 1U << static_cast<int>(state); }

/// By place, a bit for each state of its meetings.
Buffer<std::uint32_t> gatherStates(Device& device, const Side& side, PairTable pairs,
                                   Span<const BodyPair> verdicts);

/// Fills in the lines. Sets the bit of Penetrating in `states`, by place in the first assembly, for
/// the triangles that cut into another body along one.
void traceLines(const Approach& approach, const Target& other, PairTable pairs,
                Span<const BodyPair> verdicts, Span<std::uint32_t> states, Clashes& clashes,
                const Progress& progress);

} // namespace octant::clash
