#pragma once

#include <array>
#include <optional>
#include <vector>

#include "input/PlanarTree.h"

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
    /// In a coordinate plane in which the polygon runs counterclockwise, as x and y.
    octant::Vec3d Position;
    std::size_t Previous, Next;
    /// Its latest place in the queue. Earlier ones are void.
    std::size_t Ticket = 0;
    bool Clipped = false;
  };

  void Project(const std::vector<octant::Vec3d>& corners);
  bool IsConvex(std::size_t corner) const;
  bool IsEar(std::size_t tip);
  void Enqueue(std::size_t corner);
  void EnqueueAll(std::size_t first);
  std::optional<std::size_t> NextEar();
  void Clip(std::size_t tip);

  std::vector<Corner> Ring;
  /// The corners that were not convex at the start. No others can lie within an ear.
  PlanarTree Obstacles;
  /// The corners to try, from `Head` on. One that fails waits for a neighbour to be clipped.
  std::vector<std::size_t> Queue;
  std::size_t Head = 0;
  std::vector<Ear> Ears;
};

} // namespace vtkOctant
