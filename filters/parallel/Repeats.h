// Points that coincide exactly, whichever ranks they are on.
#pragma once

#include "geometry/vec3.h"
#include "input/Blocks.h"

namespace vtkOctant {

/// A real point of this rank's own.
struct Site {
  octant::Vec3d Position;
  /// Its place among the points of all ranks, and in Blocks::Points.
  std::size_t Order, Id;
};

std::vector<Site> ListSites(const Blocks& blocks);

/// For each site, how many on any rank come before it at its position.
std::vector<std::size_t> CountEarlierCopies(const Ranks& ranks, const std::vector<Site>& sites);

/// The points of meshes that a lower rank's piece of the same block has too, as places in
/// Blocks::Points, ascending. Sources repeat those along a cut without flagging them as ghosts.
/// A point that only vertex cells use, or none, is a loose particle and never such a repeat.
std::vector<std::size_t> FindSeamPoints(const Ranks& ranks, const Blocks& own);

} // namespace vtkOctant
