// The steps of orientConsistently, and what passes between them.
#pragma once

#include "execution/disjoint_sets.h"
#include "points/normals/plane_fit.h"

namespace octant {

class Neighborhoods;

/// Fewer nearest neighbours leave a surface in pieces.
constexpr int leastVotingCount = 16;

/// A share of one whole vote, in fixed point.
OCTANT_INLINE std::int32_t asVotes(double share) {
  return static_cast<std::int32_t>(0x1p24 * share);
}

/// A patch, and whether something faces against it. Both sides of each patch are members of one
/// union-find, whose joins thus carry the senses along.
struct Side {
  Index bits;

  OCTANT_INLINE static Side frontOf(Index patch) { return {2 * patch}; }
  /// A point without a normal has no side.
  OCTANT_INLINE bool exists() const { return bits != noIndex; }
  OCTANT_INLINE Index patch() const { return bits / 2; }
  OCTANT_INLINE Index patchOrNone() const { return exists() ? patch() : noIndex; }
  OCTANT_INLINE bool isBack() const { return (bits & 1) != 0; }
  OCTANT_INLINE Side flippedIf(bool flips) const { return {bits ^ (flips ? 1U : 0U)}; }
};

/// The points with their planes, by place.
struct Surfels {
  Span<const TreePoint> points;
  Span<const PlaneFit> planes;

  /// From 1 where the neighbourhood is flat, to 0 where no direction stands out as its normal.
  OCTANT_INLINE double flatness(Index place) const {
    return 1 - planes[place].thickness / planes[place].width;
  }

  /// From 1 if two normals surely face the same way, to -1 if surely not. Both exist.
  OCTANT_INLINE double agreement(Index one, Index other) const {
    const Vec3d step = points[other].position - points[one].position;
    const Vec3d a = planes[one].normal;
    const Vec3d b = planes[other].normal;
    // A surface that curves evenly mirrors its normal between two points, so the two faces of a
    // thin plate oppose each other. Steps well within the reach are noise, and mirror less.
    const double noise = 0.625 * lesser(planes[one].reach, planes[other].reach);
    return dot(a, b) -
           2 * dot(a, step) * dot(b, step) / greater(squaredLength(step), squared(noise));
  }
};

/// Points that are near each other and face the same way.
struct Patches {
  /// A patch lies within one aligned run of so many places.
  static constexpr Index run = 32;

  /// By place; noIndex for a point without a normal.
  Buffer<Index> patchAt;
  /// By patch.
  Buffer<Index> firstPlaces;
};

/// Turns the normals of each patch to agree.
Patches formPatches(const PointTree& tree, Span<PlaneFit> planes);

/// Patches that have merged. A piece has the number of its lowest patch, and that patch's front.
struct Pieces {
  /// By place, the side of its piece that the normal is on.
  Buffer<Side> sideAt;
  /// By piece, in points.
  Buffer<std::int64_t> sizes;
};

/// What pairs of neighbours say of two pieces.
struct Ballot {
  Index low, high;
  /// Positive if the two fronts face the same way.
  std::int64_t votes;
  std::int64_t pairs;
  /// The pairs whose fronts are less than a right angle apart, less the others.
  std::int64_t parallels;
};

/// Each point, or each of `voters` if there are any, judges its own piece against one other that
/// it borders, or abstains by naming its own twice. `sides` is by place.
Buffer<Ballot> castBallots(const PointTree& tree, const Neighborhoods& neighborhoods,
                           Span<const PlaneFit> planes, Span<const Side> sides,
                           Span<const Index> voters, const Progress& progress);

/// Joins the pieces that the ballots bind, and adds up their `sizes`. Returns whether it joined
/// any.
bool mergePieces(Buffer<Ballot> ballots, Span<std::int64_t> sizes, DisjointSets::Joiner sides);

struct Facing {
  bool isOpen;
  /// Whether the front faces inward or, if the piece is open, downward.
  bool isReversed;
};

/// By piece.
Buffer<Facing> findFacings(const PointTree& tree, const PlaneFits& fits, const Patches& patches,
                           const Pieces& pieces);

/// Turns the small open pieces that face against a larger one which they continue.
void turnIslands(const PointTree& tree, Span<PlaneFit> planes, const Pieces& pieces,
                 Span<const Facing> facings);

} // namespace octant
