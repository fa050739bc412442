#include "input/Skin.h"

#include <vtkImageData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>

#include "input/Points.h"
#include "support/Parallel.h"

namespace vtkOctant {

std::vector<PolygonList> FindSkin(vtkDataSet* data, const Regions& regions) {
  if (auto* image = vtkImageData::SafeDownCast(data)) {
    return SkinOfGrid(image, image->GetExtent(), regions);
  }
  if (auto* rectilinear = vtkRectilinearGrid::SafeDownCast(data)) {
    return SkinOfGrid(rectilinear, rectilinear->GetExtent(), regions);
  }
  if (auto* curvilinear = vtkStructuredGrid::SafeDownCast(data)) {
    return SkinOfGrid(curvilinear, curvilinear->GetExtent(), regions);
  }
  return SkinOfCells(data, regions);
}

Skin::Skin(vtkDataSet* data, const std::vector<PolygonList>& lists) {
  Ranges polygons;
  Ranges corners;
  for (const PolygonList& list : lists) {
    polygons.Append(list.Cells.size());
    corners.Append(list.Points.size());
  }

  this->Cells = NewArray<vtkIdType>("Cells", polygons.Total());
  const auto offsets = NewArray<vtkIdType>("Offsets", polygons.Total() + 1);
  const auto ids = NewArray<vtkIdType>("Ids", corners.Total());
  const auto coordinates = NewArray<double>("Points", corners.Total(), 3);
  auto* positions = reinterpret_cast<octant::Vec3d*>(coordinates->GetPointer(0));
  const PointReader original(data);
  tbb::parallel_for(std::size_t{0}, lists.size(), [&](std::size_t part) {
    const PolygonList& list = lists[part];
    auto corner = static_cast<vtkIdType>(corners.Start(part));
    std::copy(list.Cells.begin(), list.Cells.end(),
              this->Cells->GetPointer(0) + polygons.Start(part));
    std::transform(list.Starts.begin(), std::prev(list.Starts.end()),
                   offsets->GetPointer(0) + polygons.Start(part),
                   [corner](vtkIdType start) { return corner + start; });
    for (const vtkIdType point : list.Points) {
      positions[corner] = original[point];
      ids->SetValue(corner, corner);
      ++corner;
    }
  });
  offsets->GetPointer(0)[polygons.Total()] = static_cast<vtkIdType>(corners.Total());

  const vtkNew<vtkPoints> points;
  points->SetData(coordinates);
  this->Mesh->SetPoints(points);
  const vtkNew<vtkCellArray> faces;
  faces->SetData(offsets, ids);
  this->Mesh->SetPolys(faces);
}

} // namespace vtkOctant
