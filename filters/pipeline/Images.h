// What the pipeline must be told about an output that is a generated image.
#pragma once

#include <vtkInformation.h>

#include <array>

namespace vtkOctant {

/// Promises an image of doubles with so many points along each axis.
void AnnounceImage(vtkInformation* output, const std::array<int, 3>& size);

/// For an image that has stayed empty. VTK's image filters read all that they asked for without
/// checking that it came, so this empties the current requests of those downstream.
void WithdrawImage(vtkInformation* output);

} // namespace vtkOctant
