// The XYZ format of chemistry: frames of a count, a comment, and rows of an element and x y z. In
// extended XYZ, the comment names the columns and gives the box.
#pragma once

#include "particles/Frame.h"

namespace vtkOctant {

/// What the first line that is not empty says, if it is only a count.
std::optional<std::size_t> CountAtTop(std::string_view text);

/// Tells it from a plain table under a count and a title.
bool IsXyz(TextFile& file);

/// The step's number or time, if its comment has one.
std::optional<double> XyzTime(TextFile& file, Span step);

/// `step` starts with its count.
Frame XyzFrame(TextFile& file, Span step);

} // namespace vtkOctant
