#pragma once

#include "output/CellArrays.h"
#include "trees/Trees.h"

namespace vtkOctant {

/// Adds the cell arrays Thickness and TooThin, and their statistics to `fields`. A `minimum` of 0
/// is chosen from the data. `roundoff` is the relative error of the mesh's coordinates.
void SummarizeThickness(const SurfaceIndex& mesh, const ByTriangle<double>& thicknesses,
                        const ByTriangle<double>& areas, double minimum, double roundoff,
                        CellArrays& arrays, vtkFieldData* fields);

} // namespace vtkOctant
