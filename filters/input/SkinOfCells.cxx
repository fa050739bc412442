#include <tbb/parallel_sort.h>
#include <vtkGenericCell.h>
#include <vtkIdList.h>

#include <tuple>

#include <xxhash.h>

#include "input/Ghosts.h"
#include "input/Skin.h"
#include "support/Parallel.h"

namespace vtkOctant {
namespace {

struct CellFace {
  /// Surface cells come first among the faces with a key.
  bool operator<(const CellFace& other) const {
    return std::tie(this->Key, this->Face) < std::tie(other.Key, other.Face);
  }

  /// Equal for the two sides of an inner face: the lowest corner and a hash of all corners.
  std::pair<vtkIdType, std::uint64_t> Key;
  vtkIdType Cell;
  int Face;
};

vtkCell* FaceOf(vtkCell* cell, int number) {
  return number == WholeCell ? cell : cell->GetFace(number);
}

/// `corners` is scratch space.
CellFace Describe(vtkCell* cell, vtkIdType id, int faceNumber, std::vector<vtkIdType>& corners) {
  vtkCell* face = FaceOf(cell, faceNumber);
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
      faces.push_back(Describe(cell, id, WholeCell, corners));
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

bool IsOuter(const std::vector<CellFace>& sorted, std::size_t index, const Regions& regions) {
  const CellFace& face = sorted[index];
  const auto isTwin = [&](std::size_t other) {
    return other < sorted.size() && sorted[other].Key == face.Key &&
           sorted[other].Face != WholeCell &&
           (face.Face == WholeCell || !regions.Differ(face.Cell, sorted[other].Cell));
  };
  if (face.Face == WholeCell) {
    return !isTwin(std::upper_bound(sorted.begin(), sorted.end(), face) - sorted.begin());
  }
  return (index == 0 || !isTwin(index - 1)) && !isTwin(index + 1);
}

void AddPolygons(vtkCell* cell, const CellFace& which, PolygonList& polygons) {
  // A convex point set finds its faces only when they are counted.
  cell->GetNumberOfFaces();
  vtkCell* face = FaceOf(cell, which.Face);
  const int type = face->GetCellType();
  if (type == VTK_TRIANGLE || type == VTK_QUAD || type == VTK_POLYGON) {
    polygons.Add(which.Cell, which.Face, face->GetPointIds()->begin(), face->GetNumberOfPoints());
    return;
  }
  const vtkNew<vtkIdList> triangles;
  const vtkNew<vtkPoints> unused;
  face->Triangulate(0, triangles, unused);
  for (vtkIdType corner = 0; corner < triangles->GetNumberOfIds(); corner += 3) {
    polygons.Add(which.Cell, which.Face, triangles->GetPointer(corner), 3);
  }
}

} // namespace

std::vector<PolygonList> SkinOfCells(vtkDataSet* data, const Regions& regions) {
  // GetCell is thread safe only after a first call.
  data->GetCell(0, vtkNew<vtkGenericCell>());

  std::vector<CellFace> faces = ListAllFaces(data);
  tbb::parallel_sort(faces);
  std::vector<std::size_t> outer =
      Select(faces.size(), [&](std::size_t index) { return IsOuter(faces, index, regions); });
  tbb::parallel_sort(outer, [&](std::size_t a, std::size_t b) {
    return std::tie(faces[a].Cell, faces[a].Face) < std::tie(faces[b].Cell, faces[b].Face);
  });

  return MapChunks<PolygonList>(outer.size(), [&](std::size_t first, std::size_t count) {
    const vtkNew<vtkGenericCell> cell;
    PolygonList polygons;
    for (std::size_t index = first; index < first + count; ++index) {
      const CellFace& face = faces[outer[index]];
      data->GetCell(face.Cell, cell);
      AddPolygons(cell, face, polygons);
    }
    return polygons;
  });
}

} // namespace vtkOctant
