#pragma once

#include "rays/rays.h"

namespace vtkOctant {

/// A ray from each point of an input. It has a name of its own so that the filters' headers can
/// mention it without including the kernels'.
struct InputRays : octant::Rays<octant::PointSource> {};

} // namespace vtkOctant
