#pragma once

#include <vtkPolyData.h>

#include "assembly/PartList.h"
#include "execution/progress.h"

namespace vtkOctant {

/// Reads the parts in parallel, and joins their points and polygons in the list's order, with
/// bodies, materials and names. Throws about the first part that cannot be read.
void ReadAssembly(const PartList& list, const octant::Progress& progress, vtkPolyData* assembly);

} // namespace vtkOctant
