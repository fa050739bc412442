// The outer faces of a data set's volume cells, and its surface cells, as linear polygons.
// Where two regions meet, each has its own face.
// Blanked cells leave a hollow. Duplicate cells count as present, so no face looks at them.
//
// vtkDataSetSurfaceFilter cannot serve: it is serial, rounds many skins to float, and reports
// wrong cells for nonlinear and explicit grids.
#pragma once

#include <vtkPolyData.h>

#include <vector>

#include "input/Regions.h"
#include "support/Memory.h"

namespace vtkOctant {

/// Stands for a surface cell itself, in place of one of a volume cell's faces.
constexpr int WholeCell = -1;

/// Polygons on a data set's own points, by ascending cell. Those of one face are adjacent.
struct PolygonList {
  void Add(vtkIdType cell, int face, const vtkIdType* points, vtkIdType size) {
    this->Cells.push_back(cell);
    this->Faces.push_back(face);
    this->Points.insert(this->Points.end(), points, points + size);
    this->Starts.push_back(static_cast<vtkIdType>(this->Points.size()));
  }

  /// A polygon's points end where those of the next begin.
  const vtkIdType* PointsFrom(std::size_t polygon) const {
    return this->Points.data() + this->Starts[polygon];
  }

  template <class IsDropped>
  void DropCells(IsDropped isDropped) {
    PolygonList kept;
    for (std::size_t polygon = 0; polygon < this->Cells.size(); ++polygon) {
      if (!isDropped(this->Cells[polygon])) {
        const vtkIdType* points = this->PointsFrom(polygon);
        kept.Add(this->Cells[polygon], this->Faces[polygon], points,
                 this->PointsFrom(polygon + 1) - points);
      }
    }
    *this = std::move(kept);
  }

  std::vector<vtkIdType> Cells, Points;
  std::vector<int> Faces;
  std::vector<vtkIdType> Starts{0};
};

/// The skin of a data set that has cells, in the faster of the two ways below.
std::vector<PolygonList> FindSkin(vtkDataSet* data, const Regions& regions);

/// For an image, a rectilinear or a curvilinear grid: finds neighbours by index.
std::vector<PolygonList> SkinOfGrid(vtkDataSet* grid, const int* extent, const Regions& regions);

/// For any data set: finds the faces that only one cell of a region has. A surface cell that
/// repeats a face of a volume cell, as a mesher's boundary elements do, is left out.
std::vector<PolygonList> SkinOfCells(vtkDataSet* data, const Regions& regions);

struct Skin {
  Skin(vtkDataSet* data, const std::vector<PolygonList>& lists);

  /// Each polygon has points of its own, so the volume's inner points never reach the device.
  vtkSmartPointer<vtkPolyData> Mesh = vtkSmartPointer<vtkPolyData>::New();
  /// The user's cell, by polygon. Ascending, so the lowest triangle of a tie is in the lowest cell.
  ArrayPointer<vtkIdType> Cells;
};

} // namespace vtkOctant
