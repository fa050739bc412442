#pragma once

#include <vtkPolyData.h>

#include "input/Blocks.h"
#include "points/contacts.h"

namespace vtkOctant {

/// Writes a line per contact, with the cell arrays Overlap, Normal, FirstId, SecondId and Wrapped.
/// The points are those of AddLines, followed by an image of the second sphere for each line that
/// crosses a periodic face. Throws, before it seeks them, if `contactCount` lines would not fit in
/// memory.
void WriteNetwork(const Blocks& annotated, const octant::PointTree& tree,
                  const octant::ContactSearch& search, std::size_t contactCount,
                  const octant::Progress& progress, vtkPolyData* network);

/// Writes those arrays without any values, for data without points.
void WriteEmptyNetwork(const Blocks& annotated, vtkPolyData* network);

} // namespace vtkOctant
