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
/// It ends the frame's views.
Ending EndingOf(TextFile& file, const Frame& frame, Span earlier = {});

/// The warning about the step at an offset, which is left out, or if `isKept` is doubtful.
std::string CutOffWarning(const TextFile& file, std::size_t step, bool isKept = false);

} // namespace vtkOctant
