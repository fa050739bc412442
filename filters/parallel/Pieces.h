// The pieces that all ranks hold of one input, in the order in which they join: by block, and
// within a block by rank.
#pragma once

#include <optional>

#include "input/Blocks.h"

namespace vtkOctant {

struct Piece {
  int Rank;
  /// Among the Blocks::Parts of that rank.
  std::size_t Part;
  /// The pieces of one data set share this.
  std::size_t DataSet;
  /// Without its data and its listed ids.
  Block Description;
  /// Whether it is the first to have its set of arrays and its precision. If all ranks see one
  /// point of each such piece, they decide alike on whatever depends on those.
  bool IsSpecimen;
};

struct Pieces {
  Pieces(const Ranks& ranks, const Blocks& own);

  std::vector<Piece> All;
  /// Whether each piece with points, or with cells, has GlobalIds for them.
  bool HavePointIds = true, HaveCellIds = true;
};

/// The first point that is usable and no ghost.
std::optional<std::size_t> FirstRealPoint(vtkDataSet* data);

} // namespace vtkOctant
