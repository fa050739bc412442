#include "input/Triangles.h"

#include <vtkIdList.h>
#include <vtkUnstructuredGrid.h>

#include "input/Ghosts.h"
#include "input/Points.h"
#include "input/Polygon.h"
#include "input/Seams.h"
#include "input/Values.h"
#include "support/Compatibility.h"
#include "support/Memory.h"
#include "support/Parallel.h"

namespace vtkOctant {
namespace {

/// A linear cell, or a face of one: where its points are listed, and the user's id for it.
struct Face {
  vtkCellArray* List;
  vtkIdType Position;
  int Type;
  vtkIdType Cell;
};

/// Cuts faces into triangles. One object serves one thread.
class FaceCutter {
public:
  FaceCutter(vtkDataSet* vertices, GhostFlags ghostCells)
      : Points(vertices), HiddenPoints(HiddenPointsOf(vertices)), GhostCells(ghostCells) {}

  /// The number of triangles that Cut writes.
  std::size_t Count(const Face& face) {
    if (DimensionOf(face.Type) != 2 || this->GhostCells[face.Cell]) {
      return 0;
    }
    face.List->GetCellAtId(face.Position, this->Size, this->Ids, this->Scratch);
    const bool hidden = std::any_of(this->Ids, this->Ids + this->Size,
                                    [this](vtkIdType id) { return this->HiddenPoints[id]; });
    return hidden || this->Size < 3 ? 0 : this->Size - 2;
  }

  std::size_t Cut(const Face& face, vtkIdType* corners) {
    const std::size_t count = this->Count(face);
    const auto emit = [&](std::size_t a, std::size_t b, std::size_t c) {
      corners =
          std::copy_n(std::array{this->Ids[a], this->Ids[b], this->Ids[c]}.begin(), 3, corners);
    };
    if (count == 1) {
      emit(0, 1, 2);
    }
    if (count <= 1) {
      return count;
    }

    this->Positions.resize(this->Size);
    std::transform(this->Ids, this->Ids + this->Size, this->Positions.begin(),
                   [this](vtkIdType id) { return this->Points[id]; });
    const std::size_t unusable =
        std::find_if_not(this->Positions.begin(), this->Positions.end(), octant::isUsable) -
        this->Positions.begin();
    if (unusable < this->Positions.size()) {
      for (std::size_t triangle = 0; triangle < count; ++triangle) {
        emit(unusable, (unusable + 1) % this->Size, (unusable + 2) % this->Size);
      }
    } else if (face.Type == VTK_TRIANGLE_STRIP || face.Type == VTK_PIXEL) {
      // A pixel lists its corners as a strip does. Every second triangle is turned over.
      for (std::size_t triangle = 0; triangle < count; ++triangle) {
        emit(triangle + triangle % 2, triangle + 1 - triangle % 2, triangle + 2);
      }
    } else {
      for (const auto& [a, b, c] : this->Polygons.Cut(this->Positions)) {
        emit(a, b, c);
      }
    }
    return count;
  }

private:
  PointReader Points;
  GhostFlags HiddenPoints, GhostCells;
  /// The points of the face last counted.
  vtkIdType Size = 0;
  const vtkIdType* Ids = nullptr;
  vtkSmartPointer<vtkIdList> Scratch = vtkSmartPointer<vtkIdList>::New();
  std::vector<octant::Vec3d> Positions;
  PolygonCutter Polygons;
};

template <class FaceAt>
Triangulation::Part CutFaces(vtkDataSet* vertices, GhostFlags ghostCells, std::size_t faceCount,
                             FaceAt faceAt) {
  const Ranges places = PlaceChunks(faceCount, [&](std::size_t first, std::size_t count) {
    FaceCutter cutter(vertices, ghostCells);
    std::size_t triangles = 0;
    for (std::size_t index = first; index < first + count; ++index) {
      triangles += cutter.Count(faceAt(static_cast<vtkIdType>(index)));
    }
    return triangles;
  });
  const auto corners = NewArray<vtkIdType>("Corners", 3 * places.Total());
  const auto cells = NewArray<vtkIdType>("Cells", places.Total());
  ForEachChunk(faceCount, [&](std::size_t first, std::size_t count) {
    FaceCutter cutter(vertices, ghostCells);
    std::size_t next = places.Start(first / ChunkSize);
    for (std::size_t index = first; index < first + count; ++index) {
      const Face face = faceAt(static_cast<vtkIdType>(index));
      const std::size_t triangles = cutter.Cut(face, corners->GetPointer(0) + 3 * next);
      std::fill_n(cells->GetPointer(0) + next, triangles, face.Cell);
      next += triangles;
    }
  });
  return {vertices, corners, {cells, 0}};
}

/// Whether `holds(position, value)` for all values of an array of a cell list.
template <class Predicate>
bool AllValues(vtkDataArray* array, Predicate holds) {
  const auto check = [&](std::size_t first, std::size_t count) {
    std::vector<vtkIdType> values(count);
    ReadValues(array, first, count, values.data());
    bool all = true;
    for (std::size_t index = 0; index < count; ++index) {
      all &= holds(static_cast<vtkIdType>(first + index), values[index]);
    }
    return all;
  };
  return Reduce(array->GetNumberOfValues(), true, check, std::logical_and<>());
}

/// Whether the list of points of these surface cells can serve as it is.
bool ArePlainTriangles(vtkCellArray* cells, vtkDataSet* data) {
  const auto isThird = [](vtkIdType cell, vtkIdType offset) { return offset == 3 * cell; };
  return !GhostCellsOf(data).Exist() && !HiddenPointsOf(data).Exist() &&
         AllValues(cells->GetOffsetsArray(), isThird);
}

template <class Predicate>
bool AllTypes(vtkUnstructuredGrid* grid, Predicate holds) {
  return CountIf(grid->GetNumberOfCells(), [&](std::size_t cell) {
           return !holds(grid->GetCellType(static_cast<vtkIdType>(cell)));
         }) == 0;
}

Triangulation::Part TriangulateSkin(vtkDataSet* data, const std::vector<PolygonList>& lists) {
  const Skin skin(data, lists);
  vtkCellArray* polygons = skin.Mesh->GetPolys();
  return CutFaces(skin.Mesh, GhostCellsOf(data), polygons->GetNumberOfCells(),
                  [&](vtkIdType index) {
                    return Face{polygons, index, VTK_POLYGON, skin.Cells->GetValue(index)};
                  });
}

Triangulation::Part TriangulatePolyData(vtkPolyData* mesh) {
  vtkCellArray* polygons = mesh->GetPolys();
  vtkCellArray* strips = mesh->GetStrips();
  const vtkIdType firstCell = mesh->GetNumberOfVerts() + mesh->GetNumberOfLines();
  const vtkIdType polygonCount = mesh->GetNumberOfPolys();
  if (mesh->GetNumberOfStrips() == 0 && ArePlainTriangles(polygons, mesh)) {
    return {mesh, polygons->GetConnectivityArray(), {nullptr, firstCell}};
  }
  const vtkIdType faceCount = polygonCount + mesh->GetNumberOfStrips();
  return CutFaces(mesh, GhostCellsOf(mesh), faceCount, [&](vtkIdType index) {
    return index < polygonCount
               ? Face{polygons, index, VTK_POLYGON, firstCell + index}
               : Face{strips, index - polygonCount, VTK_TRIANGLE_STRIP, firstCell + index};
  });
}

Triangulation::Part TriangulateGrid(vtkUnstructuredGrid* grid) {
  vtkCellArray* cells = grid->GetCells();
  if (AllTypes(grid, [](int type) { return type == VTK_TRIANGLE; }) &&
      ArePlainTriangles(cells, grid)) {
    return {grid, cells->GetConnectivityArray(), {}};
  }
  return CutFaces(grid, GhostCellsOf(grid), grid->GetNumberOfCells(), [&](vtkIdType cell) {
    return Face{cells, cell, grid->GetCellType(cell), cell};
  });
}

/// Checks a block's cells, and finds its skin unless they are all flat and linear.
Partition Prepare(const Block& block, const RegionArrays& arrays) {
  if (block.Refines || block.Data->GetNumberOfCells() == 0) {
    return {nullptr, {}};
  }
  if (auto* mesh = vtkPolyData::SafeDownCast(block.Data)) {
    CheckPointIds(mesh->GetPolys(), mesh);
    CheckPointIds(mesh->GetStrips(), mesh);
    return {mesh, {}};
  }
  if (auto* grid = vtkUnstructuredGrid::SafeDownCast(block.Data)) {
    CheckPointIds(grid->GetCells(), grid);
    // The linear cells of up to two dimensions come first in VTK's numbering.
    if (AllTypes(grid, [](int type) { return type <= VTK_QUAD; })) {
      return {grid, {}};
    }
  }
  const Regions regions(block.Data, arrays);
  std::vector<PolygonList> skin = FindSkin(block.Data, regions);
  return {skin.empty() ? nullptr : block.Data, std::move(skin), regions};
}

Triangulation::Part Triangulate(const Partition& partition) {
  if (!partition.Skin.empty()) {
    return TriangulateSkin(partition.Data, partition.Skin);
  }
  if (auto* mesh = vtkPolyData::SafeDownCast(partition.Data)) {
    return TriangulatePolyData(mesh);
  }
  if (auto* grid = vtkUnstructuredGrid::SafeDownCast(partition.Data)) {
    return TriangulateGrid(grid);
  }
  return {vtkSmartPointer<vtkPolyData>::New(), nullptr, {}};
}

} // namespace

bool HasPointsOf(vtkCellArray* cells, vtkDataSet* data) {
  const vtkIdType size = data->GetNumberOfPoints();
  const auto exists = [size](vtkIdType /*position*/, vtkIdType id) { return id >= 0 && id < size; };
  return AllValues(cells->GetConnectivityArray(), exists);
}

void CheckPointIds(vtkCellArray* cells, vtkDataSet* data) {
  if (!HasPointsOf(cells, data)) {
    throw octant::Error("A cell refers to a point that does not exist. Repair the mesh's file.");
  }
}

std::vector<Partition> FindSurfaces(const Blocks& blocks, std::size_t first,
                                    const RegionArrays& regions) {
  std::vector<Partition> partitions;
  for (std::size_t part = first;
       part < blocks.Parts.size() && blocks.Parts[part].FirstPartition == first; ++part) {
    partitions.push_back(Prepare(blocks.Parts[part], regions));
  }
  RemoveSeams(partitions);
  return partitions;
}

Triangulation::Triangulation(const Blocks& surface, const RegionArrays& regions) {
  while (this->Parts.size() < surface.Parts.size()) {
    const std::size_t first = this->Parts.size();
    for (const Partition& partition : FindSurfaces(surface, first, regions)) {
      this->Append(Triangulate(partition), first);
    }
  }
}

void Triangulation::Append(Part part, std::size_t firstPartition) {
  part.Cells.FirstPartition = firstPartition;
  this->Vertices.Append(part.Vertices->GetNumberOfPoints());
  this->Cells.Parts.push_back(part.Cells);
  this->Cells.Triangles.Append(part.Corners != nullptr ? part.Corners->GetNumberOfValues() / 3 : 0);
  this->Parts.push_back(std::move(part));
}

octant::PointSource Triangulation::GetVertices() const {
  std::vector<Block> blocks(this->Parts.size());
  std::transform(this->Parts.begin(), this->Parts.end(), blocks.begin(), [](const Part& part) {
    return Block{part.Vertices, 0};
  });
  return JoinPoints(blocks, GhostPoints::Keep);
}

octant::Source<octant::Triangle> Triangulation::GetTriangles() const {
  const auto read = [this](std::size_t first, std::size_t count, octant::Triangle* chunk) {
    this->Cells.Triangles.Split(first, count, [&](const Ranges::Piece& piece) {
      auto* ids = reinterpret_cast<octant::Index*>(chunk + piece.InRun);
      ReadValues(this->Parts[piece.Part].Corners, 3 * piece.InPart, 3 * piece.Count, ids);
      const auto shift = static_cast<octant::Index>(this->Vertices.Start(piece.Part));
      std::for_each(ids, ids + 3 * piece.Count, [shift](octant::Index& id) { id += shift; });
    });
  };
  return {this->Cells.Triangles.Total(), read};
}

bool HasFaces(const Blocks& blocks) {
  return std::any_of(blocks.Parts.begin(), blocks.Parts.end(), [](const Block& block) {
    if (auto* mesh = vtkPolyData::SafeDownCast(block.Data)) {
      return mesh->GetNumberOfPolys() + mesh->GetNumberOfStrips() > 0;
    }
    if (auto* grid = vtkUnstructuredGrid::SafeDownCast(block.Data)) {
      return !AllTypes(grid, [](int type) { return DimensionOf(type) < 2; });
    }
    // A structured grid of lines has just one point more than it has cells.
    const vtkIdType cellCount = block.Data->GetNumberOfCells();
    return cellCount > 0 && block.Data->GetNumberOfPoints() > cellCount + 1;
  });
}

} // namespace vtkOctant
