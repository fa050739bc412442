#pragma once

#include "points/search/search.h"

namespace octant {

/// The plane through one point's neighbourhood, whose principal variances are a >= b >= c.
struct alignas(16) PlaneFit {
  /// NaN for a line or a point.
  Vec3d normal;
  /// b / a and c / a. NaN for a point.
  double width, thickness;
  /// The radius of the disc that has the neighbourhood's variance.
  double reach;

  OCTANT_INLINE bool hasNormal() const { return !std::isnan(normal.x); }

  OCTANT_INLINE void flip() { normal = Vec3d{0, 0, 0} - normal; }

  OCTANT_INLINE void turnAlong(Vec3d direction) {
    if (dot(normal, direction) < 0) {
      flip();
    }
  }
};

/// By place in the tree.
struct PlaneFits {
  Buffer<PlaneFit> planes;
  /// The points in each neighbourhood. Empty if that is the same for all.
  Buffer<float> counts;
};

/// The normals' senses are those of Orientation::Kind::None.
PlaneFits fitPlanes(const PointTree& tree, const NeighborSearch& search, const Progress& progress);

} // namespace octant
