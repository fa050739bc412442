#pragma once

#include <vtkUnstructuredGrid.h>

#include "outline/outline.h"

namespace vtkOctant {

/// Writes a hexahedron for each of the `shown` nodes, with the node's data as cell arrays.
/// Throws if they would not fit in memory.
void WriteBoxes(const octant::OutlineNode* nodes, const std::vector<std::size_t>& shown,
                vtkUnstructuredGrid* boxes);

} // namespace vtkOctant
