// The nearest point of a tree, for any query points.
//
// Of equally near points the lowest id wins. A query that is not usable or is out of range gets
// no answer: NaN, or -1 for the id.
#pragma once

#include "execution/progress.h"
#include "points/point_tree.h"

namespace octant {

/// Results by query. `Array` is Span on the device, and Sink on the host. Any may be empty.
template <template <class> class Array>
struct NearestPointResults {
  Array<double> distance{};
  Array<std::int32_t> id{};
  /// From the nearest point to the query.
  Array<Vec3d> offset{};
};

/// For queries that are on the tree's device, at most 2^31 of them. `maxDistance` may be infinity.
/// It is inclusive, and allows for the rounding of the coordinates as a search radius does.
void nearestPoints(const PointTree& tree, double maxDistance, PointSpan queries,
                   const NearestPointResults<Span>& results, const Progress& progress = {});

/// Streams any number of queries through the device in batches.
void nearestPoints(const PointTree& tree, double maxDistance, const PointSource& queries,
                   const NearestPointResults<Sink>& results, const Progress& progress = {});

} // namespace octant
