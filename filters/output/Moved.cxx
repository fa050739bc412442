#include "output/Moved.h"

#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkPointSet.h>

#include "input/Points.h"

namespace vtkOctant {
namespace {

using octant::Vec3d;

template <class T>
void Move(vtkDataSet* data, Vec3d* column) {
  const PointReader points(data);
  const auto coordinates = NewArray<T>("Points", data->GetNumberOfPoints(), 3);
  auto* stored = reinterpret_cast<octant::Vec3<T>*>(coordinates->GetPointer(0));
  ForEachChunk(data->GetNumberOfPoints(), [&](std::size_t first, std::size_t count) {
    points.Read(first, count, stored + first);
    for (std::size_t id = first; id < first + count; ++id) {
      if (!std::isnan(column[id].x)) {
        const Vec3d given = octant::convert<double>(stored[id]);
        stored[id] = octant::convert<T>(column[id]);
        column[id] = octant::convert<double>(stored[id]) - given;
      }
    }
  });
  if (auto* set = vtkPointSet::SafeDownCast(data)) {
    const vtkNew<vtkPoints> moved;
    moved->SetData(coordinates);
    set->SetPoints(moved);
    // The normals of the old shape stay as plain arrays, and no longer shade the new one.
    set->GetPointData()->SetActiveAttribute(-1, vtkDataSetAttributes::NORMALS);
    set->GetCellData()->SetActiveAttribute(-1, vtkDataSetAttributes::NORMALS);
  }
}

} // namespace

bool MovePointsTo(const Blocks& output, const Column<double>& column) {
  // Blocks that rounded differently would part at their seams.
  const bool allFloat = std::holds_alternative<octant::Source<octant::Vec3f>>(
      JoinPoints(output.Parts, GhostPoints::Keep));
  bool allMoved = true;
  for (std::size_t part = 0; part < output.Parts.size(); ++part) {
    if (vtkDataSet* data = output.Parts[part].Data; data->GetNumberOfPoints() > 0) {
      (allFloat ? Move<float> : Move<double>)(data, reinterpret_cast<Vec3d*>(column.Parts[part]));
      allMoved = allMoved && vtkPointSet::SafeDownCast(data) != nullptr;
    }
  }
  return allMoved;
}

} // namespace vtkOctant
