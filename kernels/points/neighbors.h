// The neighbours of every point of a set among the others.
//
// A point is not its own neighbour; its duplicates are. Neighbours are ordered by squared
// distance in double, (dx^2 + dy^2) + dz^2, and then by id. A point that is not in the tree, or
// whose radius is negative or not finite, gets no answer: NaN, or -1 for ids and counts.
#pragma once

#include "points/search/search.h"

namespace octant {

/// Results by point id. `Array` is Span on the device, and Sink on the host. Leave out any.
template <template <class> class Array>
struct NeighborResults {
  /// NaN where there is no neighbour, as is nearestDistance.
  Array<double> meanDistance;
  Array<std::int32_t> count;
  Array<std::int32_t> nearestId;
  Array<double> nearestDistance;
  /// Neighbours over the volume of the ball searched: of the radius, or out to the last one.
  Array<double> density;
  /// `count` per point, nearest first, padded with -1.
  Array<std::int32_t> ids;
};

void findNeighbors(const PointTree& tree, const NeighborSearch& search,
                   const NeighborResults<Span>& results, const Progress& progress = {});
void findNeighbors(const PointTree& tree, const NeighborSearch& search,
                   const NeighborResults<Sink>& results, const Progress& progress = {});

/// Each pair in which either point is a neighbour of the other, once, in ascending order.
/// `admit` is told the number of pairs before they are stored, and refuses them by throwing.
Buffer<NeighborPair> neighborGraph(const PointTree& tree, const NeighborSearch& search,
                                   const std::function<void(std::size_t pairs)>& admit,
                                   const Progress& progress = {});

} // namespace octant
