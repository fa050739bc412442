// Which body each point is in.
//
// A point is in a solid body if the body's winding number there exceeds 1/2, or if it lies on one
// of the body's triangles to within the rounding of doubles. Of several such bodies the one of
// smallest volume owns it. Volumes within a millionth of each other tie, and the lower body wins.
#pragma once

#include "execution/progress.h"
#include "mesh/solids.h"

namespace octant {

/// Results by point. `Array` is Span on the device, and Sink on the host. Only `body` is required.
/// A point that is not usable gets -1, -1 and NaN.
template <template <class> class Array>
struct Classes {
  /// The owner, or -1 outside.
  Array<std::int32_t> body;
  /// How many bodies the point is in.
  Array<std::int32_t> bodyCount;
  /// Of all the solid bodies' repaired triangles together, without caps.
  Array<double> windingNumber;
};

/// For points that are on the tree's device, at most 2^31 of them.
void classifyPoints(const TriangleTree& tree, const Solids& solids, PointSpan points,
                    const Classes<Span>& results);

/// Streams any number of points through the device in batches.
void classifyPoints(const TriangleTree& tree, const Solids& solids, const PointSource& points,
                    const Classes<Sink>& results, const Progress& progress = {});

} // namespace octant
