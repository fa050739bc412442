// The polygons of any data's surface and the segments of its lines, on the data's own points.
#pragma once

#include "input/Skin.h"
#include "smoothing/mesh_graph.h"

namespace vtkOctant {

/// Leaves out the cells that a Triangulation does, but cuts only strips into triangles.
class Outlines {
public:
  /// Throws if a cell refers to a point that does not exist.
  explicit Outlines(const Blocks& blocks);

  /// Their corners are in the numbering of Blocks::Points. They read from this object and from the
  /// user's data.
  octant::Polygons GetPolygons() const;

private:
  /// Polygons of one block: the user's own list where that can serve, or else `List`.
  struct Part {
    std::size_t FirstPoint;
    vtkCellArray* Cells;
    PolygonList List{};
  };

  void AddCells(std::size_t firstPoint, vtkDataSet* data);
  void Add(std::size_t firstPoint, std::vector<PolygonList> lists);

  std::vector<Part> Parts;
  Ranges Polygons, Corners;
};

/// Whether any block has faces or lines.
bool HasOutlines(const Blocks& blocks);

/// Whether any block has cells of three dimensions, or refines another.
bool HasVolumes(const Blocks& blocks);

} // namespace vtkOctant
