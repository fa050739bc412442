// The outer faces of a data set's volume cells, and its surface cells, as linear polygons.
// Blanked cells leave a hollow. Duplicate cells count as present, so no face looks at them.
//
// vtkDataSetSurfaceFilter cannot serve: it is serial, rounds many skins to float, and reports
// wrong cells for nonlinear and explicit grids.
#pragma once

#include <vtkPolyData.h>

#include <vector>

#include "output/Memory.h"

namespace vtkOctant {

/// Polygons on a data set's own points, by ascending cell.
struct PolygonList {
  void Add(vtkIdType cell, const vtkIdType* points, vtkIdType size) {
    this->Cells.push_back(cell);
    this->Starts.push_back(static_cast<vtkIdType>(this->Points.size()));
    this->Points.insert(this->Points.end(), points, points + size);
  }

  std::vector<vtkIdType> Cells, Starts, Points;
};

/// For an image, a rectilinear or a curvilinear grid: finds neighbours by index.
std::vector<PolygonList> SkinOfGrid(vtkDataSet* grid, const int* extent);

/// For any data set: finds the faces that only one cell has.
std::vector<PolygonList> SkinOfCells(vtkDataSet* data);

struct Skin {
  explicit Skin(vtkDataSet* data);

  /// Each polygon has points of its own, so the volume's inner points never reach the device.
  vtkSmartPointer<vtkPolyData> Mesh = vtkSmartPointer<vtkPolyData>::New();
  /// The user's cell, by polygon. Ascending, so the lowest triangle of a tie is in the lowest cell.
  ArrayPointer<vtkIdType> Cells;
};

} // namespace vtkOctant
