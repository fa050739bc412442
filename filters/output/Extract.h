// Chosen points of any data, as a point set of their own.
#pragma once

#include <vtkPolyData.h>

#include "input/Blocks.h"

namespace vtkOctant {

/// Replaces the content of `output` by the `chosen` points of `blocks`, in the numbering of
/// Blocks::Points and below 2^31, with a vertex cell each. They keep their point arrays (see
/// JoinedArray) and the data's fields, and get OriginalId, which counts within a block. Those of a
/// composite also get OriginalBlock. Throws if they would not fit in memory.
void ExtractPoints(const Blocks& blocks, const std::vector<std::size_t>& chosen,
                   vtkPolyData* output);

} // namespace vtkOctant
