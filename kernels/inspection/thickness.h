// How thick a body's wall is behind the centroid of each of its triangles.
//
// Only the triangle's own body counts, with its holes capped and its shells united.
#pragma once

#include "execution/progress.h"
#include "mesh/solids.h"

namespace octant {

enum class ThicknessMethod {
  /// The length within the body of the line along the triangle's normal.
  Ray,
  /// The diameter of the largest ball that touches the centroid from within and cuts no opposing
  /// triangle: one that makes a wedge of under 50 degrees with this one. So a blunt edge does not
  /// count as thin. Where that is not below 255/256 of Ray's answer, it is Ray's.
  Sphere
};

/// By triangle id.
struct ThicknessResults {
  /// NaN for a triangle that has no area, is in a sheet, or has no solid behind it.
  Sink<double> thickness;
  /// Optional. 0 for a triangle that the tree left out.
  Sink<double> area;
};

void measureThickness(const TriangleTree& tree, const Solids& solids, ThicknessMethod method,
                      const ThicknessResults& results, const Progress& progress = {});

} // namespace octant
