// The trees in the .octant files that are open. A filter finds one by the content of its input, so
// data that was changed on the way gets none.
#pragma once

#include "archive/Sections.h"
#include "trees/Fingerprint.h"
#include "trees/Trees.h"

namespace vtkOctant {

/// Filters can load a file's trees for as long as the result lives. They start at the section
/// `first`, and are those over `data` as it is now. Null if there are none for this build.
std::shared_ptr<const StoredTrees> OfferTrees(const std::shared_ptr<const SectionReader>& file,
                                              std::size_t first, const Blocks& data);

// These give nothing if no open file has what is asked for. So they do, with a warning in the job,
// if it is damaged.

std::optional<SurfaceIndex> LoadSurfaceIndex(Job& job, const Blocks& surface,
                                             const Fingerprint& fingerprint);
std::optional<PointIndex> LoadPointIndex(Job& job, const Blocks& points,
                                         const Fingerprint& fingerprint);
std::optional<octant::Solids> LoadSolids(Job& job, const SurfaceIndex& index,
                                         const octant::Bodies& bodies);

} // namespace vtkOctant
