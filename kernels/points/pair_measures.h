// What lies between the two points of each pair of a graph.
#pragma once

#include "points/search/search.h"

namespace octant {

/// As in ContactSearch. Only overlaps need the radii.
struct PairSetting {
  Vec3d period{0, 0, 0};
  double radius = 0;
  Span<const double> radii{}; // NOLINT(*-member-init)
};

/// By pair, from its lower point to the nearest image of its higher. Leave out any.
struct PairMeasures {
  Sink<double> length;
  /// The sum of the radii less the length, and at least 0.
  Sink<double> overlap;
  /// Of unit length, or NaN if the points coincide.
  Sink<Vec3d> direction;
  /// 1 if that image is not the point itself, else 0.
  Sink<std::int8_t> wraps;
};

/// The pairs are of points in the tree.
void measurePairs(const PointTree& tree, const PairSetting& setting, Span<const NeighborPair> pairs,
                  const PairMeasures& measures, const Progress& progress = {});

} // namespace octant
