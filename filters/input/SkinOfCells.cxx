#include <tbb/parallel_sort.h>
#include <vtkGenericCell.h>
#include <vtkIdList.h>

#include <tuple>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "input/Ghosts.h"
#include "input/Skin.h"
#include "support/Parallel.h"

namespace vtkOctant {
namespace {

/// Stands for a surface cell itself, in place of one of a volume cell's faces.
constexpr int WholeCell = -1;

struct CellFace {
  /// Equal for the two sides of an inner face: the lowest corner and a hash of all corners.
  std::pair<vtkIdType, std::uint64_t> Key;
  vtkIdType Cell;
  int Face;
};

/// `corners` is scratch space.
CellFace Describe(vtkCell* cell, vtkIdType id, int faceNumber, std::vector<vtkIdType>& corners) {
  vtkCell* face = cell->GetFace(faceNumber);
  // A nonlinear face lists its corners first, and a collapsed one repeats some.
  corners.assign(face->GetPointIds()->begin(),
                 face->GetPointIds()->begin() + face->GetNumberOfEdges());
  std::sort(corners.begin(), corners.end());
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  const std::uint64_t hash = XXH3_64bits(corners.data(), corners.size() * sizeof(vtkIdType));
  return {{corners.empty() ? 0 : corners.front(), hash}, id, faceNumber};
}

std::vector<CellFace> ListFaces(vtkDataSet* data, std::size_t first, std::size_t count) {
  const GhostFlags hiddenCells = HiddenCellsOf(data);
  const GhostFlags hiddenPoints = HiddenPointsOf(data);
  const vtkNew<vtkGenericCell> cell;
  std::vector<vtkIdType> corners;
  std::vector<CellFace> faces;
  for (std::size_t index = first; index < first + count; ++index) {
    const auto id = static_cast<vtkIdType>(index);
    data->GetCell(id, cell);
    if (hiddenCells[id] || std::any_of(cell->GetPointIds()->begin(), cell->GetPointIds()->end(),
                                       [&](vtkIdType point) { return hiddenPoints[point]; })) {
      continue;
    }
    if (cell->GetCellDimension() == 2) {
      faces.push_back({{-1, index}, id, WholeCell});
    }
    const int faceCount = cell->GetCellDimension() == 3 ? cell->GetNumberOfFaces() : 0;
    for (int face = 0; face < faceCount; ++face) {
      faces.push_back(Describe(cell, id, face, corners));
    }
  }
  return faces;
}

std::vector<CellFace> ListAllFaces(vtkDataSet* data) {
  const auto lists = MapChunks<std::vector<CellFace>>(
      data->GetNumberOfCells(),
      [data](std::size_t first, std::size_t count) { return ListFaces(data, first, count); });
  Ranges places;
  for (const auto& list : lists) {
    places.Append(list.size());
  }
  std::vector<CellFace> faces(places.Total());
  tbb::parallel_for(std::size_t{0}, lists.size(), [&](std::size_t part) {
    std::copy(lists[part].begin(), lists[part].end(), faces.data() + places.Start(part));
  });
  return faces;
}

void AddPolygons(vtkCell* face, vtkIdType cell, PolygonList& polygons) {
  const int type = face->GetCellType();
  if (type == VTK_TRIANGLE || type == VTK_QUAD || type == VTK_POLYGON) {
    polygons.Add(cell, face->GetPointIds()->begin(), face->GetNumberOfPoints());
    return;
  }
  const vtkNew<vtkIdList> triangles;
  const vtkNew<vtkPoints> unused;
  face->Triangulate(0, triangles, unused);
  for (vtkIdType corner = 0; corner < triangles->GetNumberOfIds(); corner += 3) {
    polygons.Add(cell, triangles->GetPointer(corner), 3);
  }
}

} // namespace

std::vector<PolygonList> SkinOfCells(vtkDataSet* data) {
  // GetCell is thread safe only after a first call.
  data->GetCell(0, vtkNew<vtkGenericCell>());

  std::vector<CellFace> faces = ListAllFaces(data);
  tbb::parallel_sort(faces, [](const CellFace& a, const CellFace& b) { return a.Key < b.Key; });
  std::vector<std::size_t> outer = Select(faces.size(), [&](std::size_t index) {
    return (index == 0 || faces[index - 1].Key != faces[index].Key) &&
           (index + 1 == faces.size() || faces[index + 1].Key != faces[index].Key);
  });
  tbb::parallel_sort(outer, [&](std::size_t a, std::size_t b) {
    return std::tie(faces[a].Cell, faces[a].Face) < std::tie(faces[b].Cell, faces[b].Face);
  });

  return MapChunks<PolygonList>(outer.size(), [&](std::size_t first, std::size_t count) {
    const vtkNew<vtkGenericCell> cell;
    PolygonList polygons;
    for (std::size_t index = first; index < first + count; ++index) {
      const CellFace& face = faces[outer[index]];
      data->GetCell(face.Cell, cell);
      AddPolygons(face.Face == WholeCell ? cell.Get() : cell->GetFace(face.Face), face.Cell,
                  polygons);
    }
    return polygons;
  });
}

} // namespace vtkOctant
