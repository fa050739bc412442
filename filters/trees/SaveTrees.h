#pragma once

#include "archive/Sections.h"
#include "pipeline/Job.h"

namespace vtkOctant {

/// Which trees a file gets.
struct TreeChoice {
  bool OverTriangles = true;
  bool OverPoints = true;
};

/// Appends the trees that the filters would use by default on the job's Input. One that cannot be
/// built is left out, with a warning in the job.
void SaveTrees(Job& job, const TreeChoice& choice, SectionWriter& file);

} // namespace vtkOctant
