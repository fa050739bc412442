// Periodic boxes. Data carries its own in two field arrays: `PeriodicBox`, the six bounds, and
// `Periodic`, three flags. A triclinic box has a third, `BoxEdges`, its three edge vectors.
#pragma once

#include "geometry/vec3.h"
#include "input/Blocks.h"

namespace vtkOctant {

/// The box's length along each periodic axis, else 0, from a filter's three switches and six
/// bounds. With `useDataBox`, the data's flags stand in when no switch is set, and its box when
/// no switch is set or the bounds are all 0. Throws if a periodic axis has no length,
/// or is a tilted edge of the data's box.
octant::Vec3d ChoosePeriod(const Blocks& input, const int* switches, const double* bounds,
                           bool useDataBox);

} // namespace vtkOctant
