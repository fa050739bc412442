// Tells whether a program had finished writing the last step of a file.
#pragma once

#include "particles/Frame.h"
#include "tables/TextFile.h"

namespace vtkOctant {

enum class Ending {
  Whole,
  /// All rows are there, but the last has no line end, and its last value may lack digits.
  Doubtful,
  Cut
};

/// The frame's rows must reach to the end of the file. Those of an `earlier` step help to judge.
Ending EndingOf(const Frame& frame, std::string_view earlier = {});

/// The warning about a step that is left out, or if `isKept` about one that is doubtful.
std::string CutOffWarning(const TextFile& file, std::string_view step, bool isKept = false);

} // namespace vtkOctant
