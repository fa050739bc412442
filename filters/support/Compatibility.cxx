#include "support/Compatibility.h"

#include <vtkCellArray.h>
#include <vtkIdList.h>
#include <vtkIdTypeArray.h>
#include <vtkNew.h>
#include <vtkTypeInt64Array.h>
#include <vtkUniformGridAMR.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>

#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 6, 0)
#include <vtkCellTypeUtilities.h>
#else
#include <vtkCellTypes.h>
#endif

namespace vtkOctant {
namespace {

template <class Array>
vtkSmartPointer<Array> CopyAs(vtkDataArray* array) {
  auto copy = vtkSmartPointer<Array>::New();
  copy->DeepCopy(array);
  return copy;
}

} // namespace

bool IsPlain(vtkAbstractArray* array) {
  return array->HasStandardMemoryLayout() && array->GetDataType() != VTK_BIT;
}

vtkSmartPointer<vtkCellArray> PlainCells(vtkCellArray* cells) {
  vtkDataArray* offsets = cells->GetOffsetsArray();
  vtkDataArray* ids = cells->GetConnectivityArray();
  const int type = ids->GetDataType();
  if (IsPlain(offsets) && IsPlain(ids) && offsets->GetDataType() == type &&
      (type == VTK_TYPE_INT32 || type == VTK_TYPE_INT64)) {
    return cells;
  }
  auto plain = vtkSmartPointer<vtkCellArray>::New();
  plain->SetData(CopyAs<vtkTypeInt64Array>(offsets).Get(), CopyAs<vtkTypeInt64Array>(ids).Get());
  return plain;
}

#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 6, 0)
unsigned BlockCountOf(vtkUniformGridAMR* amr) { return amr->GetNumberOfBlocks(); }
unsigned CoarseBlockCountOf(vtkUniformGridAMR* amr) { return amr->GetNumberOfBlocks(0); }
int DimensionOf(int cellType) { return vtkCellTypeUtilities::GetDimension(cellType); }
vtkDataArray* CellTypesOf(vtkUnstructuredGrid* grid) { return grid->GetCellTypes(); }
#else
unsigned BlockCountOf(vtkUniformGridAMR* amr) { return amr->GetTotalNumberOfBlocks(); }
unsigned CoarseBlockCountOf(vtkUniformGridAMR* amr) { return amr->GetNumberOfDataSets(0); }
int DimensionOf(int cellType) { return vtkCellTypes::GetDimension(cellType); }
vtkDataArray* CellTypesOf(vtkUnstructuredGrid* grid) { return grid->GetCellTypesArray(); }
#endif

vtkSmartPointer<vtkUnsignedCharArray> PlainCellTypesOf(vtkUnstructuredGrid* grid) {
  vtkDataArray* types = CellTypesOf(grid);
  if (auto* plain = vtkUnsignedCharArray::SafeDownCast(types)) {
    return plain;
  }
  return CopyAs<vtkUnsignedCharArray>(types);
}

// From ParaView 5.13 on, a grid has a list of faces, and a list of each cell's faces.
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 3, 20240617)

namespace {

/// Adds the faces of the cell that starts at `at`, as far as the stream holds them. `unread` counts
/// down from its length, so that cells which share their faces cannot multiply it.
bool ReadFaces(vtkIdTypeArray* stream, vtkIdType at, vtkIdType& unread, vtkCellArray* faces) {
  const vtkIdType* values = stream->GetPointer(0);
  const vtkIdType size = stream->GetNumberOfValues();
  if (at < 0 || at >= size || values[at] < 1) {
    return false;
  }
  for (vtkIdType left = values[at++]; left > 0; --left) {
    if (at == size || values[at] < 0 || values[at] >= std::min(size - at, unread)) {
      return false;
    }
    faces->InsertNextCell(values[at], values + at + 1);
    unread -= 1 + values[at];
    at += 1 + values[at];
  }
  return true;
}

} // namespace

FaceStream FaceStreamOf(vtkUnstructuredGrid* grid) {
  vtkCellArray* faces = grid->GetPolyhedronFaces();
  vtkCellArray* facesOfCells = grid->GetPolyhedronFaceLocations();
  if (faces == nullptr || facesOfCells == nullptr || faces->GetNumberOfCells() == 0) {
    return {};
  }
  FaceStream stream{vtkSmartPointer<vtkIdTypeArray>::New(), vtkSmartPointer<vtkIdTypeArray>::New()};
  const vtkNew<vtkIdList> faceIds;
  const vtkNew<vtkIdList> pointIds;
  for (vtkIdType cell = 0; cell < facesOfCells->GetNumberOfCells(); ++cell) {
    facesOfCells->GetCellAtId(cell, faceIds);
    const vtkIdType count = faceIds->GetNumberOfIds();
    stream.Starts->InsertNextValue(count > 0 ? stream.Faces->InsertNextValue(count) : -1);
    for (const vtkIdType face : *faceIds) {
      pointIds->Reset();
      if (face >= 0 && face < faces->GetNumberOfCells()) {
        faces->GetCellAtId(face, pointIds);
      }
      stream.Faces->InsertNextValue(pointIds->GetNumberOfIds());
      for (const vtkIdType point : *pointIds) {
        stream.Faces->InsertNextValue(point);
      }
    }
  }
  return stream;
}

std::vector<vtkDataArray*> FaceArraysOf(vtkUnstructuredGrid* grid) {
  std::vector<vtkDataArray*> arrays;
  for (vtkCellArray* list : {grid->GetPolyhedronFaces(), grid->GetPolyhedronFaceLocations()}) {
    arrays.push_back(list != nullptr ? list->GetOffsetsArray() : nullptr);
    arrays.push_back(list != nullptr ? list->GetConnectivityArray() : nullptr);
  }
  return arrays;
}

void SetGridCells(vtkUnstructuredGrid* grid, vtkUnsignedCharArray* types, vtkCellArray* cells,
                  const FaceStream& stream) {
  if (stream.Faces == nullptr) {
    grid->SetPolyhedralCells(types, cells, nullptr, nullptr);
    return;
  }
  // VTK's own conversion takes the stream on trust.
  const vtkNew<vtkCellArray> faces;
  const vtkNew<vtkCellArray> facesOfCells;
  vtkIdType unread = stream.Faces->GetNumberOfValues();
  for (vtkIdType cell = 0; cell < stream.Starts->GetNumberOfValues(); ++cell) {
    const vtkIdType start = stream.Starts->GetValue(cell);
    const vtkIdType first = faces->GetNumberOfCells();
    if (start != -1 && !ReadFaces(stream.Faces, start, unread, faces)) {
      // A face without points keeps the cell unsound.
      faces->InsertNextCell(0, nullptr);
    }
    facesOfCells->InsertNextCell(static_cast<int>(faces->GetNumberOfCells() - first));
    for (vtkIdType face = first; face < faces->GetNumberOfCells(); ++face) {
      facesOfCells->InsertCellPoint(face);
    }
  }
  grid->SetPolyhedralCells(types, cells, facesOfCells, faces);
}

#else

FaceStream FaceStreamOf(vtkUnstructuredGrid* grid) {
  return {grid->GetFaceLocations(), grid->GetFaces()};
}

std::vector<vtkDataArray*> FaceArraysOf(vtkUnstructuredGrid* grid) { return {grid->GetFaces()}; }

void SetGridCells(vtkUnstructuredGrid* grid, vtkUnsignedCharArray* types, vtkCellArray* cells,
                  const FaceStream& stream) {
  grid->SetCells(types, cells, stream.Starts, stream.Faces);
}

#endif

} // namespace vtkOctant
