// From the rows of a frame to points with arrays.
#pragma once

#include "execution/progress.h"
#include "particles/CloudShare.h"
#include "particles/Columns.h"

class vtkPolyData;

namespace vtkOctant {

/// The points are in the order of the rows, or in a dump in that of the ids.
void ReadCloud(const TextFile& file, const Frame& frame, const ParticleColumns& columns,
               const CloudShare& share, const octant::Progress& progress, vtkPolyData* output,
               Warnings& warnings);

} // namespace vtkOctant
