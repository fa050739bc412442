// Everything that differs between the versions of VTK that ParaView ships.
#pragma once

#include <vtkAlgorithm.h>
#include <vtkSmartPointer.h>
#include <vtkVersionMacros.h>

#include <vector>

class vtkAbstractArray;
class vtkCellArray;
class vtkDataArray;
class vtkIdTypeArray;
class vtkUniformGridAMR;
class vtkUnsignedCharArray;
class vtkUnstructuredGrid;

namespace vtkOctant {

inline bool AbortRequested(vtkAlgorithm* algorithm) {
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 2, 20230101)
  // This also marks the output as aborted, so that the next update runs again.
  return algorithm->CheckAbort();
#else
  return algorithm->GetAbortExecute() != 0;
#endif
}

/// Withdraws the request, which not every version of VTK does before the next run. A run that
/// `wasAborted` on any rank must be repeated on all or on none, and so must any other.
inline void SettleAbort(vtkAlgorithm* algorithm, [[maybe_unused]] bool wasAborted) {
  algorithm->AbortExecute = 0;
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 2, 20230101)
  algorithm->SetAbortOutput(wasAborted);
#endif
}

/// Whether the current run was aborted, in a version of VTK that then runs it again.
inline bool AwaitsRerun([[maybe_unused]] vtkAlgorithm* algorithm) {
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 2, 20230101)
  return algorithm->GetAbortOutput();
#else
  return false;
#endif
}

/// Whether the values lie in memory tuple by tuple, in whole bytes. An implicit array's do not.
bool IsPlain(vtkAbstractArray* array);

/// The list itself if both its arrays are plain ones of vtkTypeInt32 or of vtkTypeInt64, as they
/// always are before VTK 9.6. Otherwise a copy whose arrays are.
vtkSmartPointer<vtkCellArray> PlainCells(vtkCellArray* cells);

/// On all levels, and on the coarsest.
unsigned BlockCountOf(vtkUniformGridAMR* amr);
unsigned CoarseBlockCountOf(vtkUniformGridAMR* amr);

/// Of the cells of a type.
int DimensionOf(int cellType);

/// The grid's own array, which may be implicit or null.
vtkDataArray* CellTypesOf(vtkUnstructuredGrid* grid);
/// That array, or a plain copy of it. The grid must have cells.
vtkSmartPointer<vtkUnsignedCharArray> PlainCellTypesOf(vtkUnstructuredGrid* grid);

/// The faces of polyhedra, as VTK held them before 9.4. Both are null if there are none.
struct FaceStream {
  /// Where each cell starts in `Faces`, or -1.
  vtkSmartPointer<vtkIdTypeArray> Starts;
  /// A cell's number of faces, then each face's number of points and their ids.
  vtkSmartPointer<vtkIdTypeArray> Faces;
};

FaceStream FaceStreamOf(vtkUnstructuredGrid* grid);
/// The grid's own arrays that hold those faces. They may be null.
std::vector<vtkDataArray*> FaceArraysOf(vtkUnstructuredGrid* grid);

/// The stream need not be sound. If it is not, neither is the one that FaceStreamOf then gives.
void SetGridCells(vtkUnstructuredGrid* grid, vtkUnsignedCharArray* types, vtkCellArray* cells,
                  const FaceStream& stream);

} // namespace vtkOctant
