#pragma once

#include <functional>

#include "output/Arrays.h"

namespace vtkOctant {

/// `given`, or for 0 a share of the reference's `diagonal`, which may be costly.
double ChooseTolerance(double given, const std::function<double()>& diagonal);

/// Removes what an earlier filter wrote beside its Distance, which is about to be replaced.
void DropEarlierDistances(vtkDataObject* output);

/// Judges the `distances` of the points of `input` against a tolerance. Adds the point array
/// WithinTolerance, and the statistics to `fields`; ghost points are left out of those.
/// Returns the number of points that are not usable.
std::size_t SummarizeDistances(const Blocks& input, const Column<double>& distances,
                               double tolerance, PointArrays& arrays, vtkFieldData* fields);

} // namespace vtkOctant
