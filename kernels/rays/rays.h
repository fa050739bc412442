// The rays that a caller supplies.
//
// Whether a ray crosses a triangle is decided exactly. One that meets an edge or a vertex, or lies
// in a face, counts as moved by an infinitesimal along +x, then +y, then +z.
#pragma once

#include "geometry/points.h"

namespace octant {

/// `Points` is PointSpan on the device, and PointSource on the host. A ray whose origin is not
/// usable, or whose direction is zero or not finite, gets no answer.
template <class Points>
struct Rays {
  Points origins;
  /// By ray, of any length. If it is empty, all rays have `direction`.
  Points directions;
  Vec3d direction{0, 0, 1};
  /// The part of each ray that counts, as distances from its origin. Both ends are included.
  double minLength = 0;
  double maxLength = infinity;
};

} // namespace octant
