#pragma once

#include "output/Arrays.h"

namespace vtkOctant {

/// Judges the `distances` of the points of `input` against a tolerance. Adds the point array
/// WithinTolerance, and the statistics to `fields`; ghost points are left out of those.
/// Returns the number of points that are not usable.
std::size_t SummarizeDistances(const Blocks& input, const Column<double>& distances,
                               double tolerance, PointArrays& arrays, vtkFieldData* fields);

} // namespace vtkOctant
