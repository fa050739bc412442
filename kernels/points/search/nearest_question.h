#pragma once

#include "points/metric.h"
#include "points/probes.h"

namespace octant {

/// The `count` points of the tree that are nearest to each probe.
struct NearestQuestion {
  PointTreeView tree;
  Probes probes;
  Metric metric;
  int count;

  /// A place whose neighbours on the curve are likely to be near the probe. For a whole group.
  template <bool ProbesAreOwn>
  OCTANT_INLINE Index placeNear(Index probe) const {
    return ProbesAreOwn ? probe : guessPlaceNear(tree, probes[probe].position);
  }
};

} // namespace octant
