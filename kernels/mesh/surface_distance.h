// The distance from points to a triangle mesh.
//
// Of equally near triangles the lowest id wins. Triangles without area are not part of the
// surface. A point that is not usable or is out of range gets no answer: NaN, or -1 for the id.
#pragma once

#include "execution/progress.h"
#include "mesh/solids.h"

namespace octant {

enum class Sign {
  /// Negative inside a solid; elsewhere as Normal if the nearest triangle is in a sheet.
  Automatic,
  /// Negative inside a solid. Sheets have no inside.
  Inside,
  /// Negative behind the repaired surface, by its angle-weighted normal at the closest point.
  Normal,
  None
};

struct DistanceQuery {
  Sign sign = Sign::None;
  /// Needed unless `sign` is None.
  const Solids* solids = nullptr;
  /// Inclusive.
  double maxDistance = infinity;
};

/// Results by point. `Array` is Span on the device, and Sink on the host. Only `distance` is
/// required.
template <template <class> class Array>
struct DistanceResults {
  Array<double> distance;
  Array<Vec3d> closestPoint;
  Array<std::int32_t> closestTriangle;
  /// As classifyPoints gives it, whatever the distance. Needs the solids.
  Array<std::int32_t> body{};
};

/// Larger batches make denser packets, and smaller ones hide more of the transfers.
constexpr std::size_t distanceBatchSize = std::size_t{1} << 22;

/// For points that are on the tree's device, at most 2^31 of them.
void surfaceDistance(const TriangleTree& tree, const DistanceQuery& query, PointSpan points,
                     const DistanceResults<Span>& results, const Progress& progress = {});

/// Streams any number of points through the device in batches.
void surfaceDistance(const TriangleTree& tree, const DistanceQuery& query,
                     const PointSource& points, const DistanceResults<Sink>& results,
                     const Progress& progress = {});

} // namespace octant
