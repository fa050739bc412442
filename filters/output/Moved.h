// Giving an output's points new positions.
#pragma once

#include "output/Arrays.h"

namespace vtkOctant {

/// `column` comes with the new positions, NaN for points that stay without an answer, and is left
/// with the steps to them. The coordinates stay float if they all are. Returns false if a block's
/// points are implicit, as an image's are; it then only gets the steps.
bool MovePointsTo(const Blocks& output, const Column<double>& column);

} // namespace vtkOctant
