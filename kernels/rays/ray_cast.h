// The first triangle that each ray hits.
//
// Sheets and inner walls are hit too; holes are not. Of hits at one distance, a face that the ray
// leaves a solid through comes first, and then the lowest id. A miss is NaN, or -1 for an id.
#pragma once

#include "execution/progress.h"
#include "mesh/solids.h"
#include "rays/rays.h"

namespace octant {

/// Results by ray. `Array` is Span on the device, and Sink on the host. Only `distance` is
/// required.
template <template <class> class Array>
struct Hits {
  Array<double> distance;
  Array<Vec3d> point;
  /// Of unit length, toward the front of the repaired surface: outward on a solid.
  Array<Vec3d> normal;
  Array<std::int32_t> triangle;
  Array<std::int32_t> body;
};

/// For rays that are on the tree's device, at most 2^31 of them.
void castRays(const TriangleTree& tree, const Solids& solids, const Rays<PointSpan>& rays,
              const Hits<Span>& results);

/// Streams any number of rays through the device in batches.
void castRays(const TriangleTree& tree, const Solids& solids, const Rays<PointSource>& rays,
              const Hits<Sink>& results, const Progress& progress = {});

} // namespace octant
