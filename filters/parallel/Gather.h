// All ranks' data as one object on the first rank, for a file.
#pragma once

#include <vtkDataObject.h>
#include <vtkSmartPointer.h>

#include "parallel/Ranks.h"

namespace vtkOctant {

/// Null on the other ranks. The pieces of poly data or of an unstructured grid are appended in the
/// order of the ranks. Others, and those whose arrays differ, become partitions, so nothing is
/// lost.
vtkSmartPointer<vtkDataObject> GatherOnFirstRank(const Ranks& ranks, vtkDataObject* own);

} // namespace vtkOctant
