#include "particles/RowOrder.h"

#include <tbb/parallel_sort.h>

#include <cstdint>

#include "support/Parallel.h"

namespace vtkOctant {
namespace {

using Slots = std::vector<std::size_t>;

/// Ids are mostly a run of numbers, less some that have left, and then each can go straight to its
/// place. Nothing if they are too sparse for that, or repeat.
std::optional<Slots> PlaceDenseIds(const RowOrder& rows, const double* ids) {
  constexpr std::size_t placesPerRow = 4;
  using Bounds = std::pair<double, double>;
  const auto join = [](const Bounds& a, const Bounds& b) {
    return Bounds(std::min(a.first, b.first), std::max(a.second, b.second));
  };
  const Bounds ofFirst(ids[rows[0]], ids[rows[0]]);
  const auto boundsOf = [&](std::size_t first, std::size_t count) {
    Bounds bounds = ofFirst;
    for (std::size_t row = first; row < first + count; ++row) {
      bounds = join(bounds, {ids[rows[row]], ids[rows[row]]});
    }
    return bounds;
  };
  const Bounds bounds = Reduce(rows.Count, ofFirst, boundsOf, join);
  const auto placeOf = [&](double id) { return static_cast<std::size_t>(id - bounds.first); };
  if (placeOf(bounds.second) >= placesPerRow * rows.Count) {
    return std::nullopt;
  }
  constexpr std::size_t vacant = SIZE_MAX;
  Slots slots(placeOf(bounds.second) + 1, vacant);
  ForEach(rows.Count, [&](std::size_t row) {
    // Rows of one id race for its place.
    __atomic_store_n(&slots[placeOf(ids[rows[row]])], rows[row], __ATOMIC_RELAXED);
  });
  slots.erase(std::remove(slots.begin(), slots.end(), vacant), slots.end());
  if (slots.size() != rows.Count) {
    return std::nullopt;
  }
  return slots;
}

Slots SortSparseIds(const RowOrder& rows, const double* ids) {
  std::vector<std::pair<double, std::size_t>> keys(rows.Count);
  ForEach(rows.Count, [&](std::size_t row) { keys[row] = {ids[rows[row]], rows[row]}; });
  tbb::parallel_sort(keys);
  Slots slots(rows.Count);
  ForEach(rows.Count, [&](std::size_t point) { slots[point] = keys[point].second; });
  return slots;
}

} // namespace

RowOrder SortByIds(const RowOrder& rows, const double* ids) {
  const auto descends = [&](std::size_t row) { return ids[rows[row]] > ids[rows[row + 1]]; };
  if (rows.Count == 0 || CountIf(rows.Count - 1, descends) == 0) {
    return rows;
  }
  std::optional<Slots> dense = PlaceDenseIds(rows, ids);
  return {rows.Count, dense ? std::move(*dense) : SortSparseIds(rows, ids)};
}

} // namespace vtkOctant
