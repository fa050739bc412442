// The flaws of triangles, as flags on the user's cells.
#pragma once

#include "inspection/mesh_check.h"
#include "output/CellArrays.h"

namespace vtkOctant {

/// Defect, seven flags and Shell.
constexpr std::size_t DefectBytesPerCell = 8 + sizeof(int);

/// Adds those arrays to `output`, which has the cells that `cells` leads to, and their counts to
/// `fields`.
void WriteDefects(const CellMap& cells, const ByTriangle<octant::Flaws>& flaws,
                  const ByTriangle<std::int32_t>& shells, vtkDataObject* output,
                  vtkFieldData* fields);

} // namespace vtkOctant
