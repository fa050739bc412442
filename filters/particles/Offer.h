#pragma once

#include <filesystem>

namespace vtkOctant {

/// Whether to offer the reader for a file. It says yes to a faulty particle file, so that the user
/// learns of the fault, and no to other formats that share an extension with one.
bool IsParticleFile(const std::filesystem::path& path);

} // namespace vtkOctant
