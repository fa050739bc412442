#pragma once

#include "geometry/box.h"
#include "input/Triangles.h"

namespace vtkOctant {

/// The box around the triangles that are usable and have an area, or Box::none(). Points that no
/// such triangle uses do not count.
octant::Box BoundsOf(const Triangulation& mesh);

} // namespace vtkOctant
