#pragma once

#include "output/CellArrays.h"
#include "trees/Trees.h"

namespace vtkOctant {

/// Gives all the measured triangles of each polygon the thickness of the largest, or the least of
/// those that tie. A sliver along a sharp rim would otherwise decide for the whole face.
void LevelPolygons(const Blocks& mesh, const CellMap& cells, const ByTriangle<double>& areas,
                   ByTriangle<double>& thicknesses);

/// Adds the cell arrays Thickness and TooThin, and their statistics to `fields`. A `minimum` of 0
/// is chosen from the data. `roundoff` is the relative error of the mesh's coordinates.
void SummarizeThickness(const SurfaceIndex& mesh, const ByTriangle<double>& thicknesses,
                        const ByTriangle<double>& areas, double minimum, double roundoff,
                        CellArrays& arrays, vtkFieldData* fields);

} // namespace vtkOctant
