// What the pipeline must be told about an output that is a generated image.
#pragma once

#include <vtkInformation.h>

#include <array>

#include "parallel/Ranks.h"

namespace vtkOctant {

/// Promises an image of doubles with so many points along each axis.
void AnnounceImage(vtkInformation* output, const std::array<int, 3>& size);

/// Gives the output the extent that is asked for, which under MPI is this rank's part.
void SizeImage(vtkInformation* output);

/// This rank's part of an image of this size, as an extent. Unlike the extents that are asked for,
/// the parts share no point.
std::array<int, 6> TileOf(const std::array<int, 3>& size, const Ranks& ranks);

/// For an image that has stayed empty. VTK's image filters read all that they asked for without
/// checking that it came, so this empties the current requests of those downstream.
void WithdrawImage(vtkInformation* output);

} // namespace vtkOctant
