// The distance to a mesh, and the body, at the points of a grid that is generated on the device.
#pragma once

#include "mesh/surface_distance.h"

namespace octant {

/// Point (i, j, k) is at origin + (first + (i, j, k)) * spacing, and has the id
/// i + size.x * (j + size.y * k).
struct Grid {
  Vec3d origin, spacing;
  Vec3<Index> size;
  Vec3<Index> first{0, 0, 0};

  std::size_t pointCount() const { return std::size_t{size.x} * size.y * size.z; }
};

struct FieldResults {
  /// As surfaceDistance gives it.
  Sink<double> distance;
  /// As classifyPoints gives it, beyond the query's largest distance too. Needs the solids.
  Sink<std::int32_t> body;
};

/// With `clamps`, a point beyond the query's largest distance gets that distance instead of NaN,
/// negated if it is in a body and the query is signed.
void distanceField(const TriangleTree& tree, const DistanceQuery& query, const Grid& grid,
                   bool clamps, const FieldResults& results, const Progress& progress = {});

} // namespace octant
