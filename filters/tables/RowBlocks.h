// Cuts a table into blocks of whole rows, which threads and ranks can read on their own.
#pragma once

#include "parallel/Ranks.h"
#include "tables/TextFile.h"

namespace vtkOctant {

struct RowBlock {
  Span Text;
  std::size_t Lines;
  /// Which of the table's parts it is from.
  std::size_t Part;
};

/// This rank's share of the blocks, which are the same for any number of ranks. Each part is a run
/// of whole rows.
std::vector<RowBlock> ShareBlocks(const TextFile& file, const std::vector<Span>& parts,
                                  const Ranks& ranks);

} // namespace vtkOctant
