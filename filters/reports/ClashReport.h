// A clash check's results, in the user's terms.
#pragma once

#include <vtkPolyData.h>

#include "inspection/clash.h"
#include "output/CellArrays.h"
#include "trees/Model.h"

namespace vtkOctant {

/// One of the two inputs.
struct ClashSide {
  /// What the names of its arrays hold.
  std::string Name;
  const Blocks& Mesh;
  const CellMap& Cells;
  Catalog Bodies;
};

/// A cell has the worst state and the least clearance of its triangles.
void AddClashArrays(const ByTriangle<octant::ClashState>& states,
                    const ByTriangle<double>& clearances, CellArrays& arrays);

void AddClashFields(const octant::Clashes& clashes, const ClashSide& input,
                    const ClashSide& surface, vtkFieldData* fields);

void WriteClashLines(const octant::Clashes& clashes, const ClashSide& input,
                     const ClashSide& surface, vtkPolyData* output);

} // namespace vtkOctant
