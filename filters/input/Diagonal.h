#pragma once

#include "input/Triangles.h"

namespace vtkOctant {

/// The length of the diagonal of the box around the triangles that are usable and have an area.
/// Points that no such triangle uses do not count.
double Diagonal(const Triangulation& mesh);

} // namespace vtkOctant
