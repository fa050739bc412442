#include "output/Lines.h"

#include <vtkCellData.h>
#include <vtkIdList.h>

#include "execution/atomic.h"
#include "input/Ghosts.h"
#include "input/Values.h"
#include "output/Cells.h"
#include "output/Extract.h"

namespace vtkOctant {
namespace {

const vtkIdType* EndsOf(vtkPolyData* lines) {
  return Contiguous<vtkIdType>(lines->GetLines()->GetConnectivityArray());
}

/// `isKept` marks the points that stay even if no line uses them. Returns those that stay.
std::vector<std::size_t> Keep(const std::vector<std::size_t>& kept,
                              std::vector<std::uint8_t> isKept, vtkPolyData* lines) {
  const vtkIdType* ends = EndsOf(lines);
  const auto endAt = [&](std::size_t end) { return ends[2 * kept[end / 2] + end % 2]; };
  ForEach(2 * kept.size(),
          [&](std::size_t end) { octant::atomic::store(isKept[endAt(end)], std::uint8_t{1}); });
  std::vector<std::size_t> points =
      Select(isKept.size(), [&](std::size_t point) { return isKept[point] != 0; });
  std::vector<vtkIdType> newIds(isKept.size());
  ForEach(points.size(), [&](std::size_t id) { newIds[points[id]] = static_cast<vtkIdType>(id); });
  const auto newEnds = NewArray<vtkIdType>("Ends", 2 * kept.size());
  ForEach(2 * kept.size(),
          [&](std::size_t end) { newEnds->GetPointer(0)[end] = newIds[endAt(end)]; });

  const auto result = PickPoints(Blocks(lines), points);
  result->SetLines(UniformCells(newEnds, 2));
  const vtkNew<vtkIdList> cells;
  cells->SetNumberOfIds(static_cast<vtkIdType>(kept.size()));
  std::copy(kept.begin(), kept.end(), cells->begin());
  result->GetCellData()->CopyAllOn();
  result->GetCellData()->CopyAllocate(lines->GetCellData(), cells->GetNumberOfIds());
  result->GetCellData()->CopyData(lines->GetCellData(), cells);
  result->GetFieldData()->ShallowCopy(lines->GetFieldData());
  lines->ShallowCopy(result);
  return points;
}

} // namespace

void KeepLines(const std::vector<std::size_t>& kept, vtkPolyData* lines) {
  Keep(kept, std::vector<std::uint8_t>(lines->GetNumberOfPoints()), lines);
}

void KeepOwnLines(const Blocks& blocks, vtkPolyData* lines,
                  const std::function<bool(std::size_t point)>& mayEndAt) {
  if (blocks.Holders.IsAlone()) {
    return;
  }
  std::vector<std::uint8_t> isOwn(lines->GetNumberOfPoints());
  for (std::size_t part = 0; part < blocks.Parts.size(); ++part) {
    std::fill_n(isOwn.data() + blocks.Points.Start(part), blocks.Points.Size(part),
                blocks.Parts[part].IsBorrowed() ? 0 : 1);
  }
  const vtkIdType* ends = EndsOf(lines);
  const std::vector<std::size_t> kept = Select(lines->GetNumberOfLines(), [&](std::size_t line) {
    const vtkIdType end = ends[2 * line + 1];
    return isOwn[ends[2 * line]] != 0 && (isOwn[end] != 0 || !mayEndAt || mayEndAt(end));
  });
  const std::vector<std::size_t> points = Keep(kept, isOwn, lines);
  FlagAsDuplicates(lines, Select(points.size(), [&](std::size_t id) {
                     return points[id] < blocks.Points.Total() && isOwn[points[id]] == 0;
                   }));
}

} // namespace vtkOctant
