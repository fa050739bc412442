// Moves the rows of a dump between ranks, so that sorting each rank's sorts them all.
#pragma once

#include "parallel/Ranks.h"
#include "particles/RowOrder.h"
#include "particles/Staging.h"

namespace vtkOctant {

/// Gives each rank a range of the whole numbers in the array `ids`, ascending by rank. Rows of
/// equal ids keep their order. Returns the rows that `staging` then has.
RowOrder DealByIds(const Ranks& ranks, std::size_t ids, Staging& staging, const RowOrder& rows);

} // namespace vtkOctant
