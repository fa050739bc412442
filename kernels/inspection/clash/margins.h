// The tolerance of a pair of bodies, which follows the rounding of their coordinates where they can
// meet.
#pragma once

#include "inspection/target.h"

namespace octant::clash {

struct Margins {
  double tolerance;
  /// Of the coordinates, and at most the tolerance.
  double rounding;
};

/// Of a body, or the largest of several. A shell is taken whole, since it may have been rounded
/// before it was moved to where it meets another.
struct Extent {
  /// The largest coordinate.
  double reach;
  /// The longest side of a shell's box.
  double shellSize;

  /// The largest coordinate of any of its shells that could meet `other`.
  OCTANT_INLINE double reachBeside(const Extent& other) const {
    return lesser(reach, other.reach + shellSize);
  }
};

/// How finely an assembly's bodies are stored.
struct Precision {
  double roundoff;
  Span<const Extent> byBody;
  Extent ofAll;
};

class Extents {
public:
  Extents(const Target& target, double roundoff);

  const Precision& precision() const { return precision_; }

private:
  Buffer<Extent> byBody_;
  Precision precision_;
};

struct MarginRule {
  /// The tolerance asked for, or 0.
  double wanted;
  Precision own, other;

  /// They grow with either extent.
  OCTANT_INLINE Margins between(const Extent& ownExtent, const Extent& otherExtent) const {
    const double ownReach = ownExtent.reachBeside(otherExtent);
    const double otherReach = otherExtent.reachBeside(ownExtent);
    // Distances themselves are no finer than this.
    const double finest = 64 * doubleRoundoff * (ownReach + otherReach);
    // Three coordinates, each rounded when the part was made and again when it was moved.
    const double stored = 4 * (own.roundoff * ownReach + other.roundoff * otherReach);
    const double used = greater(wanted > 0 ? wanted : stored, finest);
    return {used, lesser(greater(stored, finest), used) / 2};
  }

  OCTANT_INLINE Margins ofPair(Index body, Index otherBody) const {
    return between(own.byBody[body], other.byBody[otherBody]);
  }
  /// No pair of `body` has a greater tolerance.
  OCTANT_INLINE double widestOf(Index body) const {
    return between(own.byBody[body], other.ofAll).tolerance;
  }
  /// No pair of `body` with one that holds `point` has a smaller tolerance.
  OCTANT_INLINE double narrowestAt(Index body, Vec3d point) const {
    return between(own.byBody[body], {largestMagnitude(point), 0}).tolerance;
  }
};

} // namespace octant::clash
