// Cutting an output of two-point lines down to what one rank answers for.
#pragma once

#include <vtkPolyData.h>

#include <functional>

#include "input/Blocks.h"

namespace vtkOctant {

/// Keeps these lines, which ascend, and the points that they use.
void KeepLines(const std::vector<std::size_t>& kept, vtkPolyData* lines);

/// For lines whose points start with those of `blocks`, and which run from the lower id to the
/// higher. Keeps those that start at this rank's own points and end where `mayEndAt` allows. All
/// own points stay, and borrowed ones that a line needs become ghosts. Does nothing on one rank.
void KeepOwnLines(const Blocks& blocks, vtkPolyData* lines,
                  const std::function<bool(std::size_t point)>& mayEndAt = {});

} // namespace vtkOctant
