// The surface of any data as triangles, in the order of the user's blocks and cells.
#pragma once

#include <vtkAOSDataArrayTemplate.h>
#include <vtkSmartPointer.h>

#include "input/Regions.h"
#include "mesh/triangle_tree.h"
#include "support/Parallel.h"

class vtkCellArray;

namespace vtkOctant {

struct Partition;

/// Throws if a cell refers to a point that `data` does not have.
void CheckPointIds(vtkCellArray* cells, vtkDataSet* data);
/// Whether the data has every point that the cells use.
bool HasPointsOf(vtkCellArray* cells, vtkDataSet* data);

/// The surfaces, before they are cut into triangles, of the partitions of the data set whose
/// Block::FirstPartition is `first`.
std::vector<Partition> FindSurfaces(const Blocks& blocks, std::size_t first,
                                    const RegionArrays& regions = {});

/// Leads from a triangle back to its cell. It holds none of the user's data, so it can be cached.
struct CellMap {
  struct Part {
    /// By triangle. Null if each cell from `FirstCell` on is one triangle.
    vtkSmartPointer<vtkAOSDataArrayTemplate<vtkIdType>> Cells;
    vtkIdType FirstCell = 0;
    /// As in Block. The partitions of one data set are one body.
    std::size_t FirstPartition = 0;
  };

  vtkIdType CellOf(std::size_t part, std::size_t triangleInPart) const {
    const Part& map = this->Parts[part];
    const auto triangle = static_cast<vtkIdType>(triangleInPart);
    return map.Cells != nullptr ? map.Cells->GetValue(triangle) : map.FirstCell + triangle;
  }

  /// Calls `visit(cell, first, end)` in parallel for the cells of a part that have triangles, with
  /// their range among all triangles.
  template <class Visit>
  void ForEachCell(std::size_t part, Visit visit) const {
    const std::size_t start = this->Triangles.Start(part);
    const std::size_t size = this->Triangles.Size(part);
    // The triangles of a cell are adjacent, and the first does the work for all.
    ForEach(size, [&](std::size_t first) {
      const vtkIdType cell = this->CellOf(part, first);
      if (first > 0 && this->CellOf(part, first - 1) == cell) {
        return;
      }
      std::size_t end = first + 1;
      while (end < size && this->CellOf(part, end) == cell) {
        ++end;
      }
      visit(cell, start + first, start + end);
    });
  }

  /// Both have a part for each of Blocks::Parts.
  std::vector<Part> Parts;
  Ranges Triangles;
};

/// Leaves out ghost cells, cells on blanked points, the walls between partitions, and blocks that
/// only refine others. Where a cell has a point that is not usable, all of its triangles have it,
/// so that the tree skips the whole cell.
class Triangulation {
public:
  /// Throws if a cell refers to a point that does not exist.
  explicit Triangulation(const Blocks& surface, const RegionArrays& regions = {});

  /// Both sources read from this object and from the user's data.
  octant::PointSource GetVertices() const;
  octant::Source<octant::Triangle> GetTriangles() const;
  const CellMap& GetCells() const { return this->Cells; }

  /// The triangles of one block.
  struct Part {
    vtkSmartPointer<vtkDataSet> Vertices;
    /// Three ids in `Vertices` per triangle. Null if there is none.
    vtkSmartPointer<vtkDataArray> Corners;
    CellMap::Part Cells;
  };

private:
  void Append(Part part, std::size_t firstPartition);

  std::vector<Part> Parts;
  Ranges Vertices;
  CellMap Cells;
};

/// Whether any block has a cell of two or three dimensions.
bool HasFaces(const Blocks& blocks);

} // namespace vtkOctant
