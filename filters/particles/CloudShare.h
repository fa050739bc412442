#pragma once

#include "parallel/Ranks.h"

namespace vtkOctant {

/// Which of a cloud's points are asked for. In their order, the shares are the whole cloud.
struct CloudShare {
  /// They read it together, each its own rows.
  Ranks Readers;
  /// A process that is asked for a piece on its own reads all rows, and keeps these.
  std::size_t Piece = 0, PieceCount = 1;
};

} // namespace vtkOctant
