#pragma once

#include "input/Points.h"

namespace vtkOctant {

/// As JoinPoints without ghosts, but it also reads as NaN the points inside volumes, which a skin
/// has no part for.
octant::PointSource JoinOuterPoints(const Blocks& blocks);

} // namespace vtkOctant
