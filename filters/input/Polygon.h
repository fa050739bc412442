#pragma once

#include <array>
#include <vector>

#include "geometry/vec3.h"

namespace vtkOctant {

/// Cuts polygons, concave ones too, into triangles. Unlike vtkPolygon it has no tolerance and
/// never gives up: n corners always make n - 2 triangles that keep the polygon's boundary.
/// One object serves one thread, and keeps its memory from one polygon to the next.
class PolygonCutter {
public:
  /// Positions in the list of corners, turning the same way as the polygon.
  using Ear = std::array<std::size_t, 3>;

  /// Takes three or more finite corners. The result lasts until the next call.
  const std::vector<Ear>& Cut(const std::vector<octant::Vec3d>& corners);

private:
  struct Corner {
    /// In a coordinate plane in which the polygon runs counterclockwise.
    double U, V;
    std::size_t Previous, Next;
  };

  void Project(const std::vector<octant::Vec3d>& corners);
  double Turn(std::size_t a, std::size_t b, std::size_t c) const;
  bool IsConvex(std::size_t corner) const;
  bool IsEar(std::size_t tip) const;
  void Clip(std::size_t tip);

  std::vector<Corner> Ring;
  /// Only corners that are not convex can lie within an ear.
  std::vector<std::size_t> Obstacles;
  std::vector<Ear> Ears;
};

} // namespace vtkOctant
