// Chosen points of any data, as a point set of their own.
#pragma once

#include <vtkPolyData.h>

#include "input/Blocks.h"
#include "output/Choice.h"

namespace vtkOctant {

/// Adds the point arrays of the `chosen` points to `arrays`: see JoinedArray.
void PickArrays(const Blocks& blocks, const Choice& chosen, vtkPointData* arrays);

/// The `chosen` points with their point arrays, and no cells.
vtkSmartPointer<vtkPolyData> PickPoints(const Blocks& blocks, const Choice& chosen);
vtkSmartPointer<vtkPolyData> PickPoints(const Blocks& blocks,
                                        const std::vector<std::size_t>& chosen);

/// Adds the named arrays of `source` that `target` has none of that name for.
void AddLackingFields(vtkFieldData* source, vtkFieldData* target);

/// Replaces the content of `output` by those of the `chosen` points that are this rank's own, with
/// a vertex cell each. They keep their point arrays and the data's fields, and get OriginalId,
/// which counts within a block. Those of a composite also get OriginalBlock. Throws if they would
/// not fit in memory.
void ExtractPoints(const Blocks& blocks, const Choice& chosen, vtkPolyData* output);

} // namespace vtkOctant
