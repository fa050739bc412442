// Whole .octant files. All failures are Errors that name the file.
#pragma once

#include <vtkDataObject.h>
#include <vtkSmartPointer.h>

#include <filesystem>

#include "trees/SaveTrees.h"
#include "trees/Stored.h"

namespace vtkOctant {

/// Saves the job's Input. A failure or an abort leaves any earlier file as it was.
void WriteArchive(Job& job, const TreeChoice& trees, const std::filesystem::path& path);

struct Archive {
  vtkSmartPointer<vtkDataObject> Data;
  /// While it lives the file stays open, and filters can load its trees. May be null.
  std::shared_ptr<const StoredTrees> Trees;
};

Archive ReadArchive(const std::filesystem::path& path, const octant::Progress& progress);

/// What takes next to no reading.
struct ArchiveOutline {
  /// As EmptyObject and ReadGridOutline give them.
  vtkSmartPointer<vtkDataObject> Empty, Grid;
};

ArchiveOutline ReadOutline(const std::filesystem::path& path);

} // namespace vtkOctant
