// The share of a set of directions in which no triangle blocks a point's view.
//
// A point may lie on the surface, to within the rounding of the two inputs. It then looks out from
// just off the surface: on the side that its normal faces, or without one from the front. Only for
// a viewpoint is it on both sides.
#pragma once

#include "execution/progress.h"
#include "geometry/points.h"
#include "mesh/solids.h"

namespace octant {

struct ExposureQuery {
  enum class Light {
    /// `rayCount` directions over the hemisphere about the point's normal, weighted by the cosine.
    /// A point without a normal takes the surface's if it lies on it, and else the whole sphere.
    Ambient,
    Suns,
    /// 1 if the segment to `viewpoint` is clear, else 0.
    Viewpoint
  };

  static constexpr Index maxDirections = 1U << 16;

  Light light = Light::Ambient;
  Index rayCount = 256;
  /// Toward each sun; finite and not zero.
  std::vector<Vec3d> suns;
  /// By sun; not negative, and with a sum above 0. Empty weighs all alike.
  std::vector<double> sunWeights;
  Vec3d viewpoint{};
  /// Triangles that are farther along a ray block nothing.
  double maxDistance = infinity;
};

/// `normals` is by point or empty; one that is zero or not finite counts as none. A point that is
/// not usable gets NaN.
void measureExposure(const TriangleTree& tree, const Solids& solids, const ExposureQuery& query,
                     const PointSource& points, const PointSource& normals,
                     const Sink<double>& exposure, const Progress& progress = {});

} // namespace octant
