#include "input/Ghosts.h"

#include <tbb/parallel_sort.h>
#include <vtkPointData.h>

#include "execution/atomic.h"
#include "input/Points.h"
#include "support/Parallel.h"

namespace vtkOctant {
namespace {

struct Duplicate {
  octant::Vec3d Position;
  std::size_t Id;

  bool operator<(const Duplicate& other) const { return precedes(this->Position, other.Position); }
};

std::vector<Duplicate> SortedDuplicates(const Blocks& blocks) {
  std::vector<Duplicate> duplicates;
  for (std::size_t part = 0; part < blocks.Parts.size(); ++part) {
    vtkDataSet* data = blocks.Parts[part].Data;
    const GhostFlags ghosts = GhostPointsOf(data);
    const GhostFlags hidden = HiddenPointsOf(data);
    if (!ghosts.Exist()) {
      continue;
    }
    const PointReader points(data);
    const std::vector<std::size_t> ids = Select(blocks.Points.Size(part), [&](std::size_t id) {
      return ghosts[id] && !hidden[id] && isUsable(points[id]);
    });
    const std::size_t before = duplicates.size();
    duplicates.resize(before + ids.size());
    ForEach(ids.size(), [&](std::size_t index) {
      duplicates[before + index] = {points[ids[index]], blocks.Points.Start(part) + ids[index]};
    });
  }
  tbb::parallel_sort(duplicates);
  return duplicates;
}

} // namespace

void FlagAsDuplicates(vtkDataSet* data, const std::vector<std::size_t>& points) {
  const vtkNew<vtkUnsignedCharArray> flags;
  if (vtkUnsignedCharArray* earlier = data->GetPointGhostArray()) {
    flags->DeepCopy(earlier);
  } else {
    flags->SetNumberOfValues(data->GetNumberOfPoints());
    flags->FillValue(0);
  }
  flags->SetName(vtkDataSetAttributes::GhostArrayName());
  for (const std::size_t point : points) {
    flags->GetPointer(0)[point] |= vtkDataSetAttributes::DUPLICATEPOINT;
  }
  data->GetPointData()->AddArray(flags);
}

std::vector<GhostCopy> FindGhostCopies(const Blocks& blocks) {
  const std::vector<Duplicate> duplicates = SortedDuplicates(blocks);
  if (duplicates.empty()) {
    return {};
  }

  const std::size_t nobody = blocks.Points.Total();
  std::vector<std::size_t> owners(duplicates.size(), nobody);
  for (std::size_t part = 0; part < blocks.Parts.size(); ++part) {
    const PointReader points(blocks.Parts[part].Data);
    const GhostFlags ghosts = GhostPointsOf(blocks.Parts[part].Data);
    ForEach(blocks.Points.Size(part), [&](std::size_t id) {
      const Duplicate real{points[id], blocks.Points.Start(part) + id};
      if (!ghosts[id] && isUsable(real.Position)) {
        const auto [first, last] = std::equal_range(duplicates.begin(), duplicates.end(), real);
        for (auto match = first; match != last; ++match) {
          octant::atomic::lower(owners[match - duplicates.begin()], real.Id);
        }
      }
    });
  }

  const std::vector<std::size_t> owned =
      Select(owners.size(), [&](std::size_t index) { return owners[index] != nobody; });
  std::vector<GhostCopy> copies(owned.size());
  ForEach(owned.size(), [&](std::size_t index) {
    copies[index] = {duplicates[owned[index]].Id, owners[owned[index]]};
  });
  return copies;
}

} // namespace vtkOctant
