// Telling labels from quantities by their names.
#pragma once

#include <string>

namespace vtkOctant {

/// Whether the whole numbers of an array or a column of this name identify or classify, and do not
/// measure.
bool NamesLabels(const std::string& name);

} // namespace vtkOctant
