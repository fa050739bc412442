// Which body each triangle of a surface belongs to.
#pragma once

#include "input/Triangles.h"
#include "mesh/solids.h"

namespace vtkOctant {

/// In the order of the `BodiesFrom` property.
enum class BodiesFrom { Automatic, Array, Blocks, Shells };

constexpr const char* DefaultBodyArray = "Body";

/// A filter's settings, resolved against a surface.
struct BodyChoice {
  /// Throws if an array that was asked for is missing.
  BodyChoice(const Blocks& surface, const CellMap& cells, BodiesFrom from,
             const std::string& arrayName);

  /// Labels are numbered from 0 in ascending order. The result reads from `cells`.
  octant::Bodies Label(const CellMap& cells) const;

  octant::Bodies::From From = octant::Bodies::From::Blocks;
  /// For Labels: the cell array of each block, null where a block has no triangles.
  std::vector<vtkDataArray*> Arrays;
};

} // namespace vtkOctant
