// The plane that best fits each point's neighbourhood, which holds the point itself.
//
// With the neighbourhood's principal variances a >= b >= c, the normal lies along the axis of c.
// A point that is not in the tree gets no answer, which is NaN.
#pragma once

#include "points/search/search.h"

namespace octant {

/// Which of its two senses a normal takes.
struct Orientation {
  enum class Kind {
    /// That of its neighbours: outward on closed shapes, and upward on open ones.
    Consistent,
    /// Toward the position `aim`.
    Viewpoint,
    /// Along the vector `aim`.
    Direction,
    /// Either, but the same on every backend and run.
    None
  };

  Kind kind = Kind::None;
  Vec3d aim{0, 0, 0};
};

/// Results by point id. `Array` is Span on the device, and Sink on the host. Leave out any.
template <template <class> class Array>
struct NormalResults {
  /// Of unit length. NaN where the neighbourhood is a line or a point, to within the rounding of
  /// its coordinates.
  Array<Vec3d> normals;
  /// c / (a + b + c), (b - c) / a and (a - b) / a. NaN where the neighbourhood is a point.
  Array<double> curvature, planarity, linearity;
};

/// `search` is in open space, and has one radius for all points.
void estimateNormals(const PointTree& tree, const NeighborSearch& search,
                     const Orientation& orientation, const NormalResults<Span>& results,
                     const Progress& progress = {});
void estimateNormals(const PointTree& tree, const NeighborSearch& search,
                     const Orientation& orientation, const NormalResults<Sink>& results,
                     const Progress& progress = {});

} // namespace octant
