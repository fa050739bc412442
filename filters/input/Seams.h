// The walls between the partitions of one volume, where no ghost cells hide them.
#pragma once

#include "input/Skin.h"

namespace vtkOctant {

struct Partition {
  /// Null if it adds nothing to the surface.
  vtkDataSet* Data;
  /// Empty if its cells are the surface as they stand.
  std::vector<PolygonList> Skin;
  Regions CellRegions{}; // NOLINT(*-member-init)
};

/// Removes the faces at which cells of one region in two partitions meet, corner to corner, and the
/// surface cells that repeat a face. Points match by position, since partitions share no ids.
void RemoveSeams(std::vector<Partition>& partitions);

} // namespace vtkOctant
