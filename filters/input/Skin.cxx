#include "input/Skin.h"

#include <tbb/parallel_sort.h>
#include <vtkCellData.h>
#include <vtkDataSetSurfaceFilter.h>
#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>

#include <tuple>

#include "input/Points.h"
#include "input/Values.h"
#include "output/Memory.h"
#include "support/Parallel.h"

namespace vtkOctant {
namespace {

/// The data set with only the arrays that shape it, so that no other is interpolated.
vtkSmartPointer<vtkDataSet> Bare(vtkDataSet* data) {
  auto bare = vtk::TakeSmartPointer(data->NewInstance());
  bare->CopyStructure(data);
  bare->GetPointData()->AddArray(data->GetPointGhostArray());
  bare->GetCellData()->AddArray(data->GetCellGhostArray());
  bare->GetPointData()->SetRationalWeights(data->GetPointData()->GetRationalWeights());
  bare->GetCellData()->SetHigherOrderDegrees(data->GetCellData()->GetHigherOrderDegrees());
  return bare;
}

/// VTK rounds the skin of a grid to float, which ruins map coordinates.
void RestorePrecision(vtkDataSet* data, vtkDataArray* originalIds, vtkPolyData* skin) {
  const PointReader points(data);
  const vtkIdType* ids = Contiguous<vtkIdType>(originalIds);
  const auto exact = NewArray<double>("Points", skin->GetNumberOfPoints(), 3);
  auto* target = reinterpret_cast<octant::Vec3d*>(exact->GetPointer(0));
  ForEach(skin->GetNumberOfPoints(), [&](std::size_t id) { target[id] = points[ids[id]]; });
  vtkNew<vtkPoints> restored;
  restored->SetData(exact);
  skin->SetPoints(restored);
}

} // namespace

Skin::Skin(vtkDataSet* data) {
  vtkNew<vtkDataSetSurfaceFilter> extractor;
  extractor->SetInputData(Bare(data));
  extractor->DelegationOff();
  extractor->PassThroughCellIdsOn();
  extractor->PassThroughPointIdsOn();
  extractor->Update();
  this->Mesh = extractor->GetOutput();
  if (this->Mesh->GetNumberOfPolys() == 0) {
    return;
  }
  if (data->IsA("vtkUnstructuredGridBase") == 0) {
    RestorePrecision(data,
                     this->Mesh->GetPointData()->GetArray(extractor->GetOriginalPointIdsName()),
                     this->Mesh);
  }

  const vtkIdType* cells = Contiguous<vtkIdType>(
      this->Mesh->GetCellData()->GetArray(extractor->GetOriginalCellIdsName()));
  cells += this->Mesh->GetNumberOfVerts() + this->Mesh->GetNumberOfLines();
  this->Faces.resize(this->Mesh->GetNumberOfPolys());
  ForEach(this->Faces.size(), [&](std::size_t polygon) {
    this->Faces[polygon] = {cells[polygon], static_cast<vtkIdType>(polygon)};
  });
  tbb::parallel_sort(this->Faces, [](const Face& a, const Face& b) {
    return std::tie(a.Cell, a.Polygon) < std::tie(b.Cell, b.Polygon);
  });
}

} // namespace vtkOctant
