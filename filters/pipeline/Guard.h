// Where exceptions end: between Octant's code and VTK's pipeline.
#pragma once

#include <vtkAlgorithm.h>

#include "execution/progress.h"
#include "parallel/Ranks.h"

namespace vtkOctant {

/// Reports to the algorithm's observers, and throws if the user has aborted.
octant::Progress ProgressOf(vtkAlgorithm* algorithm);

/// Runs the work of RequestData, and returns its status. A failure is one error and leaves the
/// outputs empty, as does an abort, which is silent. Either ends the work on all the `ranks`.
int RunGuarded(vtkAlgorithm* algorithm, const std::function<void()>& work, const Ranks& ranks = {});

/// What to tell the user.
const char* Describe(const std::exception& error);

void ClearOutputs(vtkAlgorithm* algorithm);

} // namespace vtkOctant
