// Tables as small simulation programs write them: under their count and the size of their box, on
// one line or two. Those numbers could be a faulty row, so it takes a right count to tell.
#pragma once

#include "particles/Frame.h"

namespace vtkOctant {

/// The rows of each such table, or nothing if the file is not made of them. `first` is the start of
/// the file as a plain table, whose views this ends.
std::vector<Span> FindBoxedTables(TextFile& file, const Frame& first, Warnings& warnings);

} // namespace vtkOctant
