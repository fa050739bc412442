#pragma once

#include <vtkCellArray.h>

#include "support/Memory.h"
#include "support/Parallel.h"

namespace vtkOctant {

/// Cells of `size` points each. The result shares the ids.
inline vtkSmartPointer<vtkCellArray> UniformCells(const ArrayPointer<vtkIdType>& ids, int size) {
  const std::size_t count = ids->GetNumberOfValues() / size;
  const auto offsets = NewArray<vtkIdType>("Offsets", count + 1);
  vtkIdType* offset = offsets->GetPointer(0);
  ForEach(count + 1, [=](std::size_t cell) { offset[cell] = static_cast<vtkIdType>(cell * size); });
  auto cells = vtkSmartPointer<vtkCellArray>::New();
  cells->SetData(offsets, ids);
  return cells;
}

/// One for each point.
inline vtkSmartPointer<vtkCellArray> VertexCells(std::size_t count) {
  const auto ids = NewArray<vtkIdType>("Ids", count);
  ForEach(count, [id = ids->GetPointer(0)](std::size_t index) {
    id[index] = static_cast<vtkIdType>(index);
  });
  return UniformCells(ids, 1);
}

} // namespace vtkOctant
