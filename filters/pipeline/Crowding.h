#pragma once

#include "input/Blocks.h"

namespace vtkOctant {

/// About how many others lie within a point's entry of `radiusArray`, or within `radius` if no
/// array is chosen. It looks only at a small sample, so it costs next to nothing beside a search.
double EstimateNeighborCount(const Blocks& input, const std::string& radiusArray, double radius);

} // namespace vtkOctant
