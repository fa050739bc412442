// Gives the columns of a particle file the names that they are then known by: the user's, the
// header's in their usual spelling, or those that their order implies.
#pragma once

#include "particles/Candidates.h"

namespace vtkOctant {

/// Sets aside a header that has too many or too few names, if the user's `columnNames` suit the
/// rows.
void FitToNames(Layout& layout, const std::string& columnNames);

/// The user's `columnNames` replace the header's, from the left. Throws if the order of unnamed
/// columns leaves the position in doubt, and warns if it leaves only other columns so.
Candidates NameColumns(const TextFile& file, const Frame& frame, const std::string& columnNames,
                       Warnings& warnings);

} // namespace vtkOctant
