#pragma once

#include <vtkPolyData.h>

#include "rays/rays.h"
#include "trees/Model.h"

namespace vtkOctant {

/// Writes a line for each of the `count` stretches of the rays, which start at the points of
/// `origins`. The cell arrays are RayId, Body, Material and Length, and for a composite RayBlock.
/// Throws if the lines would not fit in memory.
void WriteSegments(const Model& model, const Blocks& origins,
                   const octant::Rays<octant::PointSource>& rays, std::size_t count,
                   const octant::Progress& progress, vtkPolyData* lines);

} // namespace vtkOctant
