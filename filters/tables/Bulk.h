// Reads a large table on all cores, straight into the caller's arrays.
//
// Each line of the text has a *slot* in those arrays, so that a thread knows where its rows go
// without waiting for the others. Comments and empty lines leave slots unused.
#pragma once

#include "execution/progress.h"
#include "support/Ranges.h"
#include "tables/Layout.h"
#include "tables/RowBlocks.h"
#include "tables/Targets.h"

namespace vtkOctant {

class BulkReader {
public:
  /// The file and the layout must outlive the reader.
  BulkReader(const TextFile& file, const Layout& layout, std::vector<RowBlock> blocks);

  std::size_t SlotCount() const { return this->Slots.Total(); }
  std::size_t PartOf(std::size_t slot) const { return this->Blocks[this->Slots.PartOf(slot)].Part; }

  /// Returns the slots that hold rows, in order, or nothing if all do. Of several faulty rows, it
  /// throws for the first.
  std::optional<std::vector<std::size_t>> Read(const Targets& targets,
                                               const octant::Progress& progress) const;

private:
  std::size_t ReadBlock(std::size_t block, const Targets& targets, std::string& buffer) const;

  const TextFile& File;
  const Layout& Shape;
  /// The shares of the threads.
  std::vector<RowBlock> Blocks;
  /// By block.
  Ranges Slots;
};

} // namespace vtkOctant
