// Ghosts are points and cells that are blanked, or that repeat those of another block.
#pragma once

#include <vtkDataSetAttributes.h>
#include <vtkUnsignedCharArray.h>

#include "input/Blocks.h"

namespace vtkOctant {

/// Tells the ghosts of some kinds from the rest. Without a ghost array there are none.
class GhostFlags {
public:
  GhostFlags() = default;
  GhostFlags(vtkUnsignedCharArray* flags, int kinds)
      : Flags(flags != nullptr ? flags->GetPointer(0) : nullptr), Kinds(kinds) {}

  bool Exist() const { return this->Flags != nullptr; }
  bool operator[](std::size_t id) const {
    return this->Exist() && (this->Flags[id] & this->Kinds) != 0;
  }

private:
  const unsigned char* Flags = nullptr;
  int Kinds = 0;
};

inline GhostFlags GhostPointsOf(vtkDataSet* data) {
  return {data->GetPointGhostArray(),
          vtkDataSetAttributes::DUPLICATEPOINT | vtkDataSetAttributes::HIDDENPOINT};
}

inline GhostFlags HiddenPointsOf(vtkDataSet* data) {
  return {data->GetPointGhostArray(), vtkDataSetAttributes::HIDDENPOINT};
}

inline GhostFlags HiddenCellsOf(vtkDataSet* data) {
  return {data->GetCellGhostArray(), vtkDataSetAttributes::HIDDENCELL};
}

inline GhostFlags GhostCellsOf(vtkDataSet* data) {
  return {data->GetCellGhostArray(),
          vtkDataSetAttributes::DUPLICATECELL | vtkDataSetAttributes::HIDDENCELL};
}

/// Gives the data a ghost array of its own, in which these points are duplicates too.
void FlagAsDuplicates(vtkDataSet* data, const std::vector<std::size_t>& points);

/// A duplicate point and the real point that it stands for, in the numbering of Blocks::Points.
struct GhostCopy {
  std::size_t Ghost, Owner;
};

/// The owner of a duplicate is the first real point at its position. Those without are left out.
std::vector<GhostCopy> FindGhostCopies(const Blocks& blocks);

} // namespace vtkOctant
