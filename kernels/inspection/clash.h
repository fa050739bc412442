// Whether bodies are apart, touch, run into each other or lie one within another.
//
// A body's depth in a solid is the greatest distance to that solid's triangles from a point within
// both. Two sheets are deep in each other if each comes out on both sides of the other.
#pragma once

#include "execution/progress.h"
#include "mesh/solids.h"

namespace octant {

enum class ClashState : std::int8_t {
  /// For a triangle without area.
  Unknown = -1,
  /// Apart by more than the tolerance.
  Clear,
  /// Within the tolerance, and neither is deeper in the other than that.
  Touching,
  Penetrating,
  /// No part of one is farther outside the other than the tolerance.
  Contained
};

/// Penetrating is the worst, and else the later.
OCTANT_INLINE ClashState worseOf(ClashState a, ClashState b) {
  const bool penetrates = a == ClashState::Penetrating || b == ClashState::Penetrating;
  return penetrates ? ClashState::Penetrating : greater(a, b);
}

struct Assembly {
  const TriangleTree& tree;
  const Solids& solids;
};

struct ClashQuery {
  /// 0 takes for each pair the rounding of its coordinates as they were stored.
  double tolerance = 0;
  /// Null checks the bodies of the first assembly against each other.
  const Assembly* other = nullptr;
};

/// By triangle id of the first assembly.
struct TriangleClashes {
  /// The worst over the other bodies. Penetrating where the triangle is deep in a body or cuts into
  /// it, Contained throughout a contained body, and else Touching within the tolerance.
  Sink<ClashState> state;
  /// To the nearest triangle of another body, on either side. NaN if there is none.
  Sink<double> clearance;
};

struct BodyPair {
  /// Within one assembly, `body` is the lower.
  Index body, otherBody;
  /// Between their surfaces.
  double clearance;
  double tolerance;
  ClashState state;
  /// Which is contained. Bodies that coincide both are.
  bool isWithinOther, holdsOther;
};

struct IntersectionLine {
  /// Among Clashes::linePoints.
  Index from, to;
  Index triangle, otherTriangle;
  /// Among Clashes::pairs.
  Index pair;
};

struct Clashes {
  /// The worst of the pairs, and their least clearance, which is NaN if there is no pair.
  ClashState state;
  double minimumClearance;
  /// The largest of the pairs', and at least the one asked for.
  double tolerance;
  /// In ascending order, those that are not clear, and each body of the first assembly with its
  /// nearest.
  std::vector<BodyPair> pairs;
  /// Where the surfaces of penetrating pairs meet, other than face to face. Each line comes once,
  /// and lines that join share their point.
  Buffer<IntersectionLine> lines;
  Buffer<Vec3d> linePoints;
};

/// Both assemblies must be on one device.
Clashes findClashes(const Assembly& assembly, const ClashQuery& query,
                    const TriangleClashes& results, const Progress& progress = {});

} // namespace octant
