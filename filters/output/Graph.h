#pragma once

#include <vtkPolyData.h>

#include "input/Blocks.h"
#include "points/neighbors.h"

namespace vtkOctant {

/// Writes one line per pair of neighbours, on the points of all the blocks of `annotated`, with
/// the cell arrays Length and Wrapped. A single data set lends its point arrays; the points of a
/// composite get Block and PointId. Throws if the lines would not fit in memory.
void WriteGraph(const Blocks& annotated, const octant::PointTree& tree,
                const octant::NeighborSearch& search, const octant::Progress& progress,
                vtkPolyData* graph);

} // namespace vtkOctant
