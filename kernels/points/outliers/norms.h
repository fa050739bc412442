// What spacings a cloud as a whole allows. docs/scans.md gives the rules in words.
#pragma once

#include <vector>

#include "geometry/vec3.h"

namespace octant {

struct alignas(16) Surroundings {
  double spacing;
  /// The place of the last of the nearest.
  Index last;
  /// Whether they lie on a sheet or a curve.
  bool areThin;
};

/// For one kind of point: those on sheets and curves, or the rest.
struct SpacingLimits {
  /// A neighbour's spacing is believed up to this, since scattered noise would vouch for itself.
  double ceiling;
  /// The spacing of the sparsest part that has proved to be data, or 0.
  double proven;
};

struct Norms {
  SpacingLimits onSheets, elsewhere;
  /// By what factor a point may be sparser than its neighbour just for being in the fringe.
  double slack;

  OCTANT_INLINE double score(const Surroundings& own, const Surroundings& last) const {
    const SpacingLimits limits = own.areThin && last.areThin ? onSheets : elsewhere;
    // A point that stands off a sheet is no part of its fringe.
    const double nearby = last.spacing * (last.areThin && !own.areThin ? 1 : slack);
    // Where a sparse part borders a dense one, its points have their last neighbours in that.
    const double ofSparsePart = lesser(lesser(own.spacing, limits.proven), 4 * last.spacing);
    const double expected = greater(lesser(nearby, limits.ceiling), ofSparsePart);
    return expected > 0 ? own.spacing / expected : 1;
  }
};

struct SpacingSample {
  Vec3d position;
  double spacing;
  /// Whether its own surroundings are thin, and whether those of its last neighbour are too.
  bool isThin, isOnSheet;
};

/// There are some samples, and they represent every region in proportion.
Norms normsOf(const std::vector<SpacingSample>& samples);

} // namespace octant
