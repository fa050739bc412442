// The values of a tree's points, at any other points. The weighted sums happen inside the search.
//
// A query that is not usable, or has no neighbour in range, gets NaN, and -1 for the id. A
// neighbour's NaN spoils the channels that have it, unless its weight is 0.
#pragma once

#include "execution/channel.h"
#include "points/search/search.h"

namespace octant {

/// Weights by the distance d, where R is the radius, or the distance to the last of the nearest.
struct Weighting {
  enum class Kind {
    /// d^-power. A query on some points takes the mean of just those.
    Shepard,
    /// exp(-(sharpness d / R)^2)
    Gaussian,
    /// The quintic spline of smoothing length R / 3, which integrates to 1.
    Spline
  };

  Kind kind = Kind::Shepard;
  double power = 2;
  double sharpness = 2;
  /// Of the space over which the spline integrates: 2 or 3.
  int dimensions = 3;
  /// Whether the sum is divided by that of the weights. Only for the spline may it not be, and the
  /// values must then have been multiplied by their points' volumes.
  bool isNormalized = true;
};

/// The channels lead from the tree's ids to the queries'. No sink is empty. `nearestId` gets the
/// nearest neighbour, the lowest of equally near ones. Any number of queries are streamed through
/// the device.
void interpolate(const PointTree& tree, const NeighborSearch& search, const Weighting& weighting,
                 const PointSource& queries, const std::vector<Channel>& channels,
                 const Sink<std::int32_t>& nearestId, const Progress& progress = {});

} // namespace octant
