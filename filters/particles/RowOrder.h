// Which row of a file each point is.
#pragma once

#include <optional>
#include <vector>

namespace vtkOctant {

/// By point, the slot that its row was read into.
struct RowOrder {
  std::size_t operator[](std::size_t point) const {
    return this->Slots ? (*this->Slots)[point] : point;
  }

  std::size_t Count = 0;
  /// Absent if the points are the slots.
  std::optional<std::vector<std::size_t>> Slots;
};

/// The same rows by ascending id, and those of equal ids as they were. `ids` is by slot, and whole.
RowOrder SortByIds(const RowOrder& rows, const double* ids);

} // namespace vtkOctant
