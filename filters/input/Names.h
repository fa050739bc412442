// What users call their bodies and materials.
#pragma once

#include <map>

#include "input/Blocks.h"

namespace vtkOctant {

/// By id. No name is empty.
using Names = std::map<int, std::string>;

/// The names in the field array `<array>Names` of the mesh and its blocks. It is indexed by id,
/// unless `<array>Ids` lists as many ids.
Names NamesOf(const Blocks& mesh, const std::string& array);

/// The names for ids from the cell array `array`, which may be empty. Those of the `usual` array
/// serve too, unless the mesh has that array and they are its own.
Names NamesOf(const Blocks& mesh, const std::string& array, const std::string& usual);

} // namespace vtkOctant
