#include "input/Outlines.h"

#include <vtkIdList.h>
#include <vtkUnstructuredGrid.h>

#include "input/Ghosts.h"
#include "input/Seams.h"
#include "input/Triangles.h"
#include "input/Values.h"
#include "support/Compatibility.h"

namespace vtkOctant {
namespace {

using octant::Index;

bool IsLine(int type) { return type == VTK_LINE || type == VTK_POLY_LINE; }

template <class Predicate>
bool AnyCell(vtkDataSet* data, Predicate typeFits) {
  const auto fits = [&](std::size_t cell) {
    return typeFits(data->GetCellType(static_cast<vtkIdType>(cell)));
  };
  // GetCellType is thread safe only after a first call.
  return data->GetNumberOfCells() > 0 && (fits(0) || CountIf(data->GetNumberOfCells(), fits) > 0);
}

void AddCell(vtkIdType cell, int type, const vtkIdType* ids, vtkIdType size, PolygonList& list) {
  const auto addRuns = [&](vtkIdType length) {
    for (vtkIdType first = 0; first + length <= size; ++first) {
      list.Add(cell, WholeCell, ids + first, length);
    }
  };
  if (IsLine(type)) {
    addRuns(2);
  } else if (type == VTK_TRIANGLE_STRIP) {
    addRuns(3);
  } else if (type == VTK_PIXEL && size == 4) {
    list.Add(cell, WholeCell, std::array{ids[0], ids[1], ids[3], ids[2]}.data(), 4);
  } else if (type == VTK_TRIANGLE || type == VTK_QUAD || type == VTK_POLYGON) {
    list.Add(cell, WholeCell, ids, size);
  }
}

/// `cells` are those of `data` from `firstCell` on, and `typeOf` takes a position among them.
template <class TypeOf>
std::vector<PolygonList> ListCells(vtkDataSet* data, vtkCellArray* cells, vtkIdType firstCell,
                                   TypeOf typeOf) {
  const GhostFlags ghosts = GhostCellsOf(data);
  const GhostFlags hidden = HiddenPointsOf(data);
  const auto list = [&](std::size_t first, std::size_t count) {
    const vtkNew<vtkIdList> scratch;
    PolygonList polygons;
    for (std::size_t index = first; index < first + count; ++index) {
      const auto position = static_cast<vtkIdType>(index);
      vtkIdType size = 0;
      const vtkIdType* ids = nullptr;
      cells->GetCellAtId(position, size, ids, scratch);
      if (!ghosts[firstCell + position] &&
          std::none_of(ids, ids + size, [&](vtkIdType id) { return hidden[id]; })) {
        AddCell(firstCell + position, typeOf(position), ids, size, polygons);
      }
    }
    return polygons;
  };
  return MapChunks<PolygonList>(cells->GetNumberOfCells(), list);
}

void DropGhostCells(Partition& surface) {
  const GhostFlags ghosts = GhostCellsOf(surface.Data);
  for (auto list = surface.Skin.begin(); ghosts.Exist() && list != surface.Skin.end(); ++list) {
    list->DropCells([&](vtkIdType cell) { return ghosts[cell]; });
  }
}

void Shift(Index* values, std::size_t count, std::size_t shift) {
  std::for_each(values, values + count,
                [shift](Index& value) { value += static_cast<Index>(shift); });
}

} // namespace

Outlines::Outlines(const Blocks& blocks) {
  for (std::size_t part = 0; part < blocks.Parts.size();) {
    for (Partition& surface : FindSurfaces(blocks, part)) {
      const std::size_t firstPoint = blocks.Points.Start(part++);
      if (surface.Skin.empty()) {
        this->AddCells(firstPoint, surface.Data);
      } else {
        DropGhostCells(surface);
        this->Add(firstPoint, std::move(surface.Skin));
      }
    }
  }
}

void Outlines::AddCells(std::size_t firstPoint, vtkDataSet* data) {
  if (auto* grid = vtkUnstructuredGrid::SafeDownCast(data)) {
    const auto typeOf = [grid](vtkIdType cell) { return grid->GetCellType(cell); };
    this->Add(firstPoint, ListCells(grid, grid->GetCells(), 0, typeOf));
  }
  auto* mesh = vtkPolyData::SafeDownCast(data);
  if (mesh == nullptr) {
    return;
  }
  CheckPointIds(mesh->GetLines(), mesh);
  const bool hasGhosts = GhostCellsOf(mesh).Exist() || HiddenPointsOf(mesh).Exist();
  vtkIdType firstCell = mesh->GetNumberOfVerts();
  for (const auto& [cells, type] :
       {std::pair(mesh->GetLines(), VTK_POLY_LINE), std::pair(mesh->GetPolys(), VTK_POLYGON),
        std::pair(mesh->GetStrips(), VTK_TRIANGLE_STRIP)}) {
    if (type == VTK_POLYGON && !hasGhosts) {
      this->Parts.push_back({firstPoint, cells});
      this->Polygons.Append(cells->GetNumberOfCells());
      this->Corners.Append(cells->GetNumberOfConnectivityIds());
    } else {
      this->Add(firstPoint,
                ListCells(mesh, cells, firstCell, [same = type](vtkIdType) { return same; }));
    }
    firstCell += cells->GetNumberOfCells();
  }
}

void Outlines::Add(std::size_t firstPoint, std::vector<PolygonList> lists) {
  for (PolygonList& list : lists) {
    this->Polygons.Append(list.Cells.size());
    this->Corners.Append(list.Points.size());
    this->Parts.push_back({firstPoint, nullptr, std::move(list)});
  }
}

octant::Polygons Outlines::GetPolygons() const {
  const auto readStarts = [this](std::size_t first, std::size_t count, Index* chunk) {
    if (first + count > this->Polygons.Total()) {
      chunk[--count] = static_cast<Index>(this->Corners.Total());
    }
    this->Polygons.Split(first, count, [&](const Ranges::Piece& piece) {
      const Part& part = this->Parts[piece.Part];
      if (part.Cells != nullptr) {
        ReadValues(part.Cells->GetOffsetsArray(), piece.InPart, piece.Count, chunk + piece.InRun);
      } else {
        std::copy_n(part.List.Starts.data() + piece.InPart, piece.Count, chunk + piece.InRun);
      }
      Shift(chunk + piece.InRun, piece.Count, this->Corners.Start(piece.Part));
    });
  };
  const auto readCorners = [this](std::size_t first, std::size_t count, Index* chunk) {
    this->Corners.Split(first, count, [&](const Ranges::Piece& piece) {
      const Part& part = this->Parts[piece.Part];
      if (part.Cells != nullptr) {
        ReadValues(part.Cells->GetConnectivityArray(), piece.InPart, piece.Count,
                   chunk + piece.InRun);
      } else {
        std::copy_n(part.List.Points.data() + piece.InPart, piece.Count, chunk + piece.InRun);
      }
      Shift(chunk + piece.InRun, piece.Count, part.FirstPoint);
    });
  };
  return {{this->Polygons.Total() + 1, readStarts}, {this->Corners.Total(), readCorners}};
}

bool HasOutlines(const Blocks& blocks) {
  const auto hasLines = [](const Block& block) {
    auto* mesh = vtkPolyData::SafeDownCast(block.Data);
    return mesh != nullptr
               ? mesh->GetNumberOfLines() > 0
               : block.Data->IsA("vtkUnstructuredGrid") != 0 && AnyCell(block.Data, IsLine);
  };
  return HasFaces(blocks) || std::any_of(blocks.Parts.begin(), blocks.Parts.end(), hasLines);
}

bool HasVolumes(const Blocks& blocks) {
  const auto isSolid = [](int type) { return DimensionOf(type) == 3; };
  return std::any_of(blocks.Parts.begin(), blocks.Parts.end(), [&](const Block& block) {
    return block.Refines || (block.Data->IsA("vtkPolyData") == 0 && AnyCell(block.Data, isSolid));
  });
}

} // namespace vtkOctant
