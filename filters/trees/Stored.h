// The trees in the .octant files that are open. A filter finds one by the content of its input, so
// data that was changed on the way gets none.
#pragma once

#include "archive/Sections.h"
#include "trees/Fingerprint.h"
#include "trees/Trees.h"

namespace vtkOctant {

/// Names the sources that the trees and their sections come from. The build computes it.
extern const char* const TreeStamp;

/// Which trees a file gets.
struct TreeChoice {
  bool OverTriangles = true;
  bool OverPoints = true;
};

/// Appends the trees that the filters would use by default on the job's Input. One that cannot be
/// built is left out, with a warning in the job.
void SaveTrees(Job& job, const TreeChoice& choice, SectionWriter& file);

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
