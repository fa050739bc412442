// Which files make up an assembly, and what each is made of.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace vtkOctant {

struct Part {
  std::filesystem::path File;
  std::string Name;
  int Material = 0;
  /// The start of a message about it: the line that lists it, or empty.
  std::string Where;
};

struct PartList {
  /// By body.
  std::vector<Part> Parts;
  /// By material. Empty if the list gives the materials as numbers.
  std::vector<std::string> MaterialNames;
};

/// The parts in a folder or a table, or the one that a mesh file is. Throws if there are none.
PartList ListParts(const std::filesystem::path& source);

/// A warning if two materials of a table differ only in case, which is likely a slip; else empty.
std::string DoubtAbout(const PartList& list);

/// Whether this is a folder with parts in it, or a table that starts with one. Quick, and silent.
bool IsAssembly(const std::filesystem::path& source);

} // namespace vtkOctant
