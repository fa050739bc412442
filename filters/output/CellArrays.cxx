#include "output/CellArrays.h"

#include <vtkIdList.h>

#include "execution/atomic.h"
#include "input/Places.h"

namespace vtkOctant {
namespace {

struct Duplicate {
  Place Where;
  std::size_t Part;
  vtkIdType Cell;

  bool operator<(const Duplicate& other) const { return this->Where < other.Where; }
};

Place PlaceOf(vtkDataSet* data, vtkIdType cell) {
  const vtkNew<vtkIdList> points;
  data->GetCellPoints(cell, points);
  return PlaceHasher(data, 0)(points->begin(), points->end());
}

std::vector<Duplicate> SortedDuplicates(const Blocks& blocks) {
  std::vector<Duplicate> duplicates;
  for (std::size_t part = 0; part < blocks.Parts.size(); ++part) {
    vtkDataSet* data = blocks.Parts[part].Data;
    const GhostFlags ghosts = GhostCellsOf(data);
    const GhostFlags hidden = HiddenCellsOf(data);
    const auto isDuplicate = [&](std::size_t cell) { return ghosts[cell] && !hidden[cell]; };
    for (const std::size_t cell :
         Select(ghosts.Exist() ? data->GetNumberOfCells() : 0, isDuplicate)) {
      const auto id = static_cast<vtkIdType>(cell);
      duplicates.push_back({PlaceOf(data, id), part, id});
    }
  }
  tbb::parallel_sort(duplicates);
  return duplicates;
}

} // namespace

void CellArrays::FillGhosts() const {
  const std::vector<Duplicate> duplicates = SortedDuplicates(this->Output);
  if (duplicates.empty()) {
    return;
  }
  // By duplicate, the first triangle of the first real cell in its place.
  const Ranges& triangles = this->Map.Triangles;
  std::vector<std::size_t> owners(duplicates.size(), triangles.Total());
  for (std::size_t part = 0; part < this->Output.Parts.size(); ++part) {
    vtkDataSet* data = this->Output.Parts[part].Data;
    if (triangles.Size(part) > 0) {
      // The first call makes the later ones safe for threads.
      PlaceOf(data, 0);
    }
    this->Map.ForEachCell(part, [&](vtkIdType cell, std::size_t first, std::size_t /*end*/) {
      const auto [match, end] = std::equal_range(duplicates.begin(), duplicates.end(),
                                                 Duplicate{PlaceOf(data, cell), part, cell});
      for (auto duplicate = match; duplicate != end; ++duplicate) {
        octant::atomic::lower(owners[duplicate - duplicates.begin()], first);
      }
    });
  }
  ForEach(duplicates.size(), [&](std::size_t index) {
    if (owners[index] == triangles.Total()) {
      return;
    }
    const std::size_t part = triangles.PartOf(owners[index]);
    const vtkIdType cell = this->Map.CellOf(part, owners[index] - triangles.Start(part));
    for (const std::vector<vtkDataArray*>& parts : this->Added) {
      parts[duplicates[index].Part]->SetTuple(duplicates[index].Cell, cell, parts[part]);
    }
  });
}

} // namespace vtkOctant
