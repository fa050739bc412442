#include "output/Motion.h"

#include <vtkCellData.h>
#include <vtkCompositeDataIterator.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>
#include <vtkUniformGridAMR.h>
#include <vtksys/SystemTools.hxx>

#include "input/Points.h"
#include "input/Values.h"
#include "support/Memory.h"
#include "support/Text.h"

namespace vtkOctant {
namespace {

using octant::Vec3;
using octant::Vec3d;

/// Null unless the data is an image or a rectilinear grid.
int* ExtentOfImplicitPoints(vtkDataObject* data) {
  if (auto* image = vtkImageData::SafeDownCast(data)) {
    return image->GetExtent();
  }
  auto* grid = vtkRectilinearGrid::SafeDownCast(data);
  return grid != nullptr ? grid->GetExtent() : nullptr;
}

void MakeLeavesMovable(vtkCompositeDataSet* composite) {
  const auto leaf = vtk::TakeSmartPointer(composite->NewIterator());
  for (leaf->InitTraversal(); leaf->IsDoneWithTraversal() == 0; leaf->GoToNextItem()) {
    if (ExtentOfImplicitPoints(leaf->GetCurrentDataObject()) != nullptr) {
      vtkNew<vtkStructuredGrid> grid;
      grid->ShallowCopy(leaf->GetCurrentDataObject());
      composite->SetDataSet(leaf, grid);
    }
  }
}

vtkSmartPointer<vtkPoints> MovedPoints(vtkDataSet* data, const octant::Pose& pose) {
  const PointReader reader(data);
  const auto coordinates = NewArray<double>("Points", data->GetNumberOfPoints(), 3);
  auto* moved = reinterpret_cast<Vec3d*>(coordinates->GetPointer(0));
  ForEachChunk(data->GetNumberOfPoints(), [&](std::size_t first, std::size_t count) {
    reader.Read(first, count, moved + first);
    std::transform(moved + first, moved + first + count, moved + first,
                   [&](Vec3d point) { return isUsable(point) ? pose(point) : point; });
  });
  auto points = vtkSmartPointer<vtkPoints>::New();
  points->SetData(coordinates);
  return points;
}

template <class T>
vtkSmartPointer<vtkDataArray> Turned(vtkDataArray* array, const octant::Rotation& rotation) {
  const auto copy = NewArray<T>(array->GetName(), array->GetNumberOfTuples(), 3);
  copy->CopyComponentNames(array);
  auto* turned = reinterpret_cast<Vec3<T>*>(copy->GetPointer(0));
  ForEachChunk(array->GetNumberOfTuples(), [&](std::size_t first, std::size_t count) {
    ReadValues(array, 3 * first, 3 * count, reinterpret_cast<T*>(turned + first));
    std::transform(turned + first, turned + first + count, turned + first, [&](Vec3<T> vector) {
      return octant::convert<T>(rotation(octant::convert<double>(vector)));
    });
  });
  return copy;
}

bool IsMarked(vtkDataArray* array, vtkDataSetAttributes* attributes) {
  const std::string name =
      vtksys::SystemTools::LowerCase(array->GetName() != nullptr ? array->GetName() : "");
  return array == attributes->GetNormals() || array == attributes->GetVectors() ||
         name == "normal" || name == "normals";
}

void TurnArrays(vtkDataSetAttributes* source, const octant::Rotation& rotation, TurnedArrays turned,
                vtkDataSetAttributes* target) {
  for (int index = 0; index < source->GetNumberOfArrays(); ++index) {
    vtkDataArray* array = source->GetArray(index);
    if (array == nullptr || array->GetNumberOfComponents() != 3 ||
        (array->GetDataType() != VTK_FLOAT && array->GetDataType() != VTK_DOUBLE) ||
        (turned == TurnedArrays::Marked && !IsMarked(array, source))) {
      continue;
    }
    const auto copy = array->GetDataType() == VTK_FLOAT ? Turned<float>(array, rotation)
                                                        : Turned<double>(array, rotation);
    // Its name makes an array take the place of the old one, and the roles that go with that.
    if (array->GetName() != nullptr) {
      target->AddArray(copy);
    } else if (const int role = source->IsArrayAnAttribute(index); role >= 0) {
      target->SetAttribute(copy, role);
    }
  }
}

template <class T>
void MoveBlockTo(Vec3d* column, vtkPointSet* data) {
  const PointReader points(data);
  const auto coordinates = NewArray<T>("Points", data->GetNumberOfPoints(), 3);
  auto* stored = reinterpret_cast<Vec3<T>*>(coordinates->GetPointer(0));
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
  const vtkNew<vtkPoints> moved;
  moved->SetData(coordinates);
  data->SetPoints(moved);
  // The normals of the old shape stay as plain arrays, and no longer shade the new one.
  data->GetPointData()->SetActiveAttribute(-1, vtkDataSetAttributes::NORMALS);
  data->GetCellData()->SetActiveAttribute(-1, vtkDataSetAttributes::NORMALS);
}

} // namespace

int MovableTypeOf(vtkDataObject* data) {
  return ExtentOfImplicitPoints(data) != nullptr ? VTK_STRUCTURED_GRID : data->GetDataObjectType();
}

void RequireMovable(const Blocks& data) {
  if (vtkUniformGridAMR::SafeDownCast(data.Given) != nullptr) {
    throw octant::Error("AMR data cannot be moved. Apply Merge Blocks to the Input first.");
  }
}

Blocks MakeMovable(const Blocks& input, vtkDataObject* output) {
  if (auto* composite = vtkCompositeDataSet::SafeDownCast(output)) {
    MakeLeavesMovable(composite);
  }
  const Blocks moved(output);
  for (std::size_t part = 0; part < moved.Parts.size(); ++part) {
    vtkDataSet* source = input.Parts[part].Data;
    auto* target = vtkPointSet::SafeDownCast(moved.Parts[part].Data);
    if (target == nullptr) {
      throw octant::Error(std::string("A ") + source->GetClassName() +
                          " cannot be moved. Apply Merge Blocks to the Input first.");
    }
    if (int* extent = ExtentOfImplicitPoints(source)) {
      vtkStructuredGrid::SafeDownCast(target)->SetExtent(extent);
      target->SetPoints(MovedPoints(source, {}));
    }
  }
  return Blocks(output);
}

void MoveRigidly(const Blocks& input, const octant::Pose& pose, TurnedArrays turned,
                 vtkDataObject* output) {
  const Blocks moved = MakeMovable(input, output);
  for (std::size_t part = 0; part < moved.Parts.size(); ++part) {
    vtkDataSet* source = input.Parts[part].Data;
    auto* target = vtkPointSet::SafeDownCast(moved.Parts[part].Data);
    target->SetPoints(MovedPoints(source, pose));
    TurnArrays(source->GetPointData(), pose.rotation, turned, target->GetPointData());
    TurnArrays(source->GetCellData(), pose.rotation, turned, target->GetCellData());
  }
}

void MovePointsTo(const Column<double>& column, const Blocks& output) {
  // Blocks that rounded differently would part at their seams.
  const bool allFloat = std::holds_alternative<octant::Source<octant::Vec3f>>(
      JoinPoints(output.Parts, GhostPoints::Keep));
  const auto move = allFloat ? MoveBlockTo<float> : MoveBlockTo<double>;
  for (std::size_t part = 0; part < output.Parts.size(); ++part) {
    if (output.Points.Size(part) > 0) {
      move(reinterpret_cast<Vec3d*>(column.Parts[part]),
           vtkPointSet::SafeDownCast(output.Parts[part].Data));
    }
  }
}

} // namespace vtkOctant
