#include <array>

#include "input/Ghosts.h"
#include "input/Skin.h"
#include "mesh/triangle_tree.h"
#include "support/Parallel.h"

namespace vtkOctant {
namespace {

using Triple = std::array<vtkIdType, 3>;

/// The topology of a structured grid. Along an axis with one point, a cell has no thickness.
class Lattice {
public:
  Lattice(vtkDataSet* grid, const int* extent, const Regions& regions)
      : HiddenCells(HiddenCellsOf(grid)), HiddenPoints(HiddenPointsOf(grid)), CellRegions(regions) {
    vtkIdType stride = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const vtkIdType steps = extent[2 * axis + 1] - extent[2 * axis];
      this->Size[axis] = std::max<vtkIdType>(steps, 1);
      this->PointStep[axis] = steps > 0 ? stride : 0;
      stride *= steps + 1;
    }
  }

  void AddOuterFaces(vtkIdType cell, PolygonList& polygons) const {
    const Triple at{cell % this->Size[0], cell / this->Size[0] % this->Size[1],
                    cell / this->Size[0] / this->Size[1]};
    if (!this->IsPresent(at)) {
      return;
    }
    for (int axis = 0; axis < 3; ++axis) {
      const vtkIdType u = this->PointStep[(axis + 1) % 3];
      const vtkIdType v = this->PointStep[(axis + 2) % 3];
      if (u == 0 || v == 0) {
        continue;
      }
      // A flat cell has only its upper face, which looks along the axis.
      if (this->PointStep[axis] != 0 && this->EndsAt(cell, Beside(at, axis, -1))) {
        const vtkIdType low = this->FirstPoint(at);
        polygons.Add(cell, 2 * axis, std::array{low, low + v, low + u + v, low + u}.data(), 4);
      }
      if (this->EndsAt(cell, Beside(at, axis, 1))) {
        const vtkIdType high = this->FirstPoint(at) + this->PointStep[axis];
        const int face = this->PointStep[axis] != 0 ? 2 * axis + 1 : WholeCell;
        polygons.Add(cell, face, std::array{high, high + u, high + u + v, high + v}.data(), 4);
      }
    }
  }

  /// Walls between regions come on top of these. Blanking may leave none.
  std::size_t FewestFaces() const {
    std::size_t count = 0;
    for (int axis = 0; axis < 3 && !this->HiddenCells.Exist() && !this->HiddenPoints.Exist();
         ++axis) {
      const int u = (axis + 1) % 3;
      const int v = (axis + 2) % 3;
      if (this->PointStep[u] != 0 && this->PointStep[v] != 0) {
        count += this->Size[u] * this->Size[v] * (this->PointStep[axis] != 0 ? 2 : 1);
      }
    }
    return count;
  }

private:
  static Triple Beside(Triple at, int axis, int step) {
    at[axis] += step;
    return at;
  }

  vtkIdType FirstPoint(const Triple& at) const {
    return at[0] * this->PointStep[0] + at[1] * this->PointStep[1] + at[2] * this->PointStep[2];
  }

  vtkIdType CellAt(const Triple& at) const {
    return at[0] + this->Size[0] * (at[1] + this->Size[1] * at[2]);
  }

  bool EndsAt(vtkIdType cell, const Triple& neighbor) const {
    return !this->IsPresent(neighbor) || this->CellRegions.Differ(cell, this->CellAt(neighbor));
  }

  bool IsPresent(const Triple& at) const {
    for (int axis = 0; axis < 3; ++axis) {
      if (at[axis] < 0 || at[axis] >= this->Size[axis]) {
        return false;
      }
    }
    for (int corner = 0; this->HiddenPoints.Exist() && corner < 8; ++corner) {
      const Triple point{at[0] + corner % 2, at[1] + corner / 2 % 2, at[2] + corner / 4};
      if (this->HiddenPoints[this->FirstPoint(point)]) {
        return false;
      }
    }
    return !this->HiddenCells[this->CellAt(at)];
  }

  GhostFlags HiddenCells, HiddenPoints;
  Regions CellRegions;
  /// In cells.
  Triple Size{};
  /// The difference between the ids at the two ends of a cell's edge.
  Triple PointStep{};
};

/// A grid takes no memory for its cells, so only this shows that its skin is too large.
void RequireRoomFor(std::size_t faces) {
  const std::string remedy = "Use a coarser grid, or a part of it.";
  if (constexpr std::size_t limit = octant::TriangleTree::maxTriangles; 2 * faces > limit) {
    throw octant::Error("The grid's surface has " + std::to_string(2 * faces) +
                        " triangles, and the limit is " + std::to_string(limit) + ". " + remedy);
  }
  // A face is listed, then given corners of its own, and then cut in two.
  RequireMemory(faces, (6 + 6 + 8) * sizeof(vtkIdType) + 4 * sizeof(octant::Vec3d), remedy);
}

} // namespace

std::vector<PolygonList> SkinOfGrid(vtkDataSet* grid, const int* extent, const Regions& regions) {
  const Lattice lattice(grid, extent, regions);
  RequireRoomFor(lattice.FewestFaces());
  return MapChunks<PolygonList>(grid->GetNumberOfCells(),
                                [&](std::size_t first, std::size_t count) {
                                  PolygonList polygons;
                                  for (std::size_t cell = first; cell < first + count; ++cell) {
                                    lattice.AddOuterFaces(static_cast<vtkIdType>(cell), polygons);
                                  }
                                  return polygons;
                                });
}

} // namespace vtkOctant
