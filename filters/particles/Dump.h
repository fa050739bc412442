// The text dumps of LAMMPS and LIGGGHTS. A step is a head of items, each a line "ITEM: name" with
// its values below, and ends with the rows of the item ATOMS.
#pragma once

#include "execution/progress.h"
#include "particles/Frame.h"
#include "tables/TextFile.h"

namespace vtkOctant {

bool IsDump(std::string_view text);

/// Reads only the heads. Leaves out a step that is cut off, with a warning.
StepIndex IndexDump(TextFile& file, const octant::Progress& progress, Warnings& warnings);

Frame DumpFrame(TextFile& file, Span step);

} // namespace vtkOctant
