// What VTK takes on trust about a data set, and would read out of bounds without.
#pragma once

#include <array>

class vtkCellArray;
class vtkDataSet;

namespace vtkOctant {

using Extent = std::array<int, 6>;

/// One form for all empty extents. Throws Malformed if the points could not be counted.
Extent CheckedExtent(const int* extent);

/// Throws Malformed unless there are eight point ids for each cell of the extent. Null has none.
void CheckHexahedra(const Extent& extent, vtkCellArray* cells);

/// Throws Malformed unless the cells, the points and the arrays fit together. The writer and the
/// reader both check, so no file is written that cannot be read.
void CheckConsistency(vtkDataSet* data);

} // namespace vtkOctant
