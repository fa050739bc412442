// From the clusters that each rank finds among its points and their halo, to those of all points.
#pragma once

#include "output/Arrays.h"
#include "parallel/Share.h"

namespace vtkOctant {

/// Replaces the ids and sizes at this rank's own points by those of the joined clusters, which are
/// numbered as findClusters does it, and returns their number. `cores` is by point, and is 1 only
/// where a point is surely a core point.
std::size_t MergeClusters(const Blocks& blocks, const Loans& loans, std::size_t localCount,
                          const std::vector<std::int8_t>& cores, const Column<int>& ids,
                          const Column<int>& sizes);

} // namespace vtkOctant
