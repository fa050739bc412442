// What users call their bodies and materials.
#pragma once

#include <map>

#include "input/Blocks.h"

class vtkFieldData;

namespace vtkOctant {

/// By id. No name is empty.
using Names = std::map<int, std::string>;

/// A filter's `BodyNames` are about its results. Where they are added to a mesh, the mesh's own
/// names go on under this prefix.
constexpr const char* OwnNamesPrefix = "Mesh";

/// The names in the field array `Mesh<array>Names`, or else `<array>Names`. It is indexed by id,
/// unless the matching `Ids` lists as many ids.
Names NamesIn(vtkFieldData* fields, const std::string& array);

/// Those of all blocks, and of the composite for any that they lack.
Names NamesOf(const Blocks& mesh, const std::string& array);

/// The names for ids from the cell array `array`, which may be empty. Those of the `usual` array
/// serve too, unless the mesh has that array and they are its own.
Names NamesOf(const Blocks& mesh, const std::string& array, const std::string& usual);

} // namespace vtkOctant
