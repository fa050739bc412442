// What a search for neighbours is asked, and the pairs that it may list.
#pragma once

#include "execution/progress.h"
#include "points/point_tree.h"

namespace octant {

struct NeighborSearch {
  enum class Kind { Nearest, Radius };
  static constexpr int maxCount = 1024;
  /// Up to this count, points share their walks.
  static constexpr int maxCountInPackets = 32;

  Kind kind = Kind::Nearest;
  /// The neighbours that Nearest finds, and for both kinds the length of a row of ids.
  int count = 16;
  /// Inclusive, and widened by the rounding of the two points' coordinates, by at most 0.1%.
  double radius = 0;
  /// If not empty, each point's own radius, by id, in place of `radius`.
  Span<const double> radii;
  /// The relative errors with which the points and the radii were stored. For the points the
  /// coarser of this and the tree's own counts.
  double pointRoundoff = doubleRoundoff;
  double radiusRoundoff = doubleRoundoff;
  /// The box's length along each periodic axis, else 0. Points may lie outside the box.
  /// A radius over half of a period is an Error.
  Vec3d period{0, 0, 0};
};

/// Two point ids, the lower first.
struct NeighborPair {
  Index low, high;
};

} // namespace octant
