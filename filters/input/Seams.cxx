#include "input/Seams.h"

#include <tbb/concurrent_vector.h>
#include <tbb/parallel_for_each.h>
#include <tbb/parallel_sort.h>
#include <vtkIdList.h>
#include <vtkImageData.h>

#include <tuple>

#include "input/Ghosts.h"
#include "input/Places.h"
#include "support/Parallel.h"

namespace vtkOctant {
namespace {

/// Marks a polygon for removal, in place of its cell.
constexpr vtkIdType NoCell = -1;

/// A face of a volume cell, or a surface cell.
struct SkinFace {
  /// Surface cells come first among the faces at a place.
  bool operator<(const SkinFace& other) const {
    return std::tie(this->Where, this->OfVolume, this->Within, this->Part) <
           std::tie(other.Where, other.OfVolume, other.Within, other.Part);
  }

  Place Where;
  bool OfVolume;
  Region Within;
  std::size_t Part;
  Place WhereCellIs{}; // NOLINT(*-member-init)
  /// Its polygons' entries in PolygonList::Cells.
  vtkIdType* Cells = nullptr;
  std::size_t PolygonCount = 0;
};

/// Images compute their points, each from its own origin, so equal ones differ by rounding.
/// Returns a step to round them to, far below a cell; or 0 if any partition is not an image.
double RoundingStep(const std::vector<Partition>& partitions) {
  double finest = octant::infinity;
  for (const Partition& partition : partitions) {
    if (auto* image = vtkImageData::SafeDownCast(partition.Data)) {
      const double* spacing = image->GetSpacing();
      finest =
          std::min({finest, std::fabs(spacing[0]), std::fabs(spacing[1]), std::fabs(spacing[2])});
    } else if (!partition.Skin.empty()) {
      return 0;
    }
  }
  return std::isnormal(finest) ? std::ldexp(1.0, std::ilogb(finest) - 12) : 0;
}

std::vector<SkinFace> ListFaces(const Partition& partition, std::size_t part, PolygonList& list,
                                double step) {
  vtkDataSet* data = partition.Data;
  const GhostFlags ghosts = GhostCellsOf(data);
  PlaceHasher placeOf(data, step);
  const vtkNew<vtkIdList> cellPoints;
  std::vector<SkinFace> faces;
  for (std::size_t first = 0, end = 0; first < list.Cells.size(); first = end) {
    const vtkIdType cell = list.Cells[first];
    const int face = list.Faces[first];
    while (end < list.Cells.size() && list.Cells[end] == cell && list.Faces[end] == face) {
      ++end;
    }
    if (!ghosts[cell]) {
      data->GetCellPoints(cell, cellPoints);
      faces.push_back({placeOf(list.PointsFrom(first), list.PointsFrom(end)), face != WholeCell,
                       partition.CellRegions[cell], part,
                       placeOf(cellPoints->begin(), cellPoints->end()), &list.Cells[first],
                       end - first});
    }
  }
  return faces;
}

bool IsSeam(const SkinFace& face, const tbb::concurrent_vector<SkinFace>& sorted) {
  if (!face.OfVolume) {
    const auto next =
        std::lower_bound(sorted.begin(), sorted.end(), SkinFace{face.Where, true, {}, 0});
    return next != sorted.end() && next->Where == face.Where;
  }
  const auto first =
      std::lower_bound(sorted.begin(), sorted.end(), SkinFace{face.Where, true, face.Within, 0});
  const auto end =
      std::upper_bound(first, sorted.end(), SkinFace{face.Where, true, face.Within, SIZE_MAX});
  // A cell that two partitions both hold is not its own neighbour.
  const SkinFace& last = *std::prev(end);
  return first->Part != last.Part && first->WhereCellIs != last.WhereCellIs;
}

void DropMarked(PolygonList& list) {
  list.DropCells([](vtkIdType cell) { return cell == NoCell; });
}

} // namespace

void RemoveSeams(std::vector<Partition>& partitions) {
  const auto hasSkin = [](const Partition& partition) { return !partition.Skin.empty(); };
  if (std::count_if(partitions.begin(), partitions.end(), hasSkin) < 2) {
    return;
  }

  const double step = RoundingStep(partitions);
  tbb::concurrent_vector<SkinFace> faces;
  for (std::size_t part = 0; part < partitions.size(); ++part) {
    tbb::parallel_for_each(partitions[part].Skin, [&](PolygonList& list) {
      const std::vector<SkinFace> found = ListFaces(partitions[part], part, list, step);
      faces.grow_by(found.begin(), found.end());
    });
  }
  tbb::parallel_sort(faces);
  ForEach(faces.size(), [&](std::size_t index) {
    if (const SkinFace& face = faces[index]; IsSeam(face, faces)) {
      std::fill_n(face.Cells, face.PolygonCount, NoCell);
    }
  });
  for (Partition& partition : partitions) {
    tbb::parallel_for_each(partition.Skin, DropMarked);
  }
}

} // namespace vtkOctant
