// Reads one part, in the format that its name gives.
#pragma once

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

#include <filesystem>

namespace vtkOctant {

/// Whether the extension is that of STL, OBJ or PLY, in any case.
bool IsPartFile(const std::filesystem::path& file);

/// Throws, naming the file, if it is unreadable or cut short, or has no polygons. Several threads
/// may read at once.
vtkSmartPointer<vtkPolyData> ReadPart(const std::filesystem::path& file);

} // namespace vtkOctant
