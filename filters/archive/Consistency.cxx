#include "archive/Consistency.h"

#include <vtkCellData.h>
#include <vtkExplicitStructuredGrid.h>
#include <vtkIdTypeArray.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include <cmath>

#include "archive/Encoding.h"
#include "input/Values.h"
#include "support/Compatibility.h"

namespace vtkOctant {
namespace {

constexpr const char* MissingPoint = "a cell refers to a point that does not exist";

/// Calls `use(offsets, ids)` with the list's two arrays, as pointers to its own type of integer.
template <class Use>
void WithIntegers(vtkCellArray* cells, Use use) {
  const auto plain = PlainCells(cells);
  vtkDataArray* offsets = plain->GetOffsetsArray();
  vtkDataArray* ids = plain->GetConnectivityArray();
  if (plain->IsStorage64Bit()) {
    use(Contiguous<vtkTypeInt64>(offsets), Contiguous<vtkTypeInt64>(ids));
  } else {
    use(Contiguous<vtkTypeInt32>(offsets), Contiguous<vtkTypeInt32>(ids));
  }
}

void CheckCellList(vtkCellArray* cells, vtkIdType pointCount) {
  const vtkIdType count = cells->GetNumberOfCells();
  const vtkIdType idCount = cells->GetNumberOfConnectivityIds();
  WithIntegers(cells, [&](const auto* offsets, const auto* ids) {
    const auto falls = [&](std::size_t cell) { return offsets[cell + 1] < offsets[cell]; };
    Expect(count >= 0 && offsets[0] == 0 && offsets[count] == idCount && CountIf(count, falls) == 0,
           "the offsets of its cells do not rise from 0 to the number of point ids");
    const auto isMissing = [&](std::size_t at) { return ids[at] < 0 || ids[at] >= pointCount; };
    Expect(CountIf(idCount, isMissing) == 0, MissingPoint);
  });
}

/// 0 for a type without a fixed number of points.
constexpr int FixedSizeOf(int type) {
  constexpr std::array<int, 38> sizes{0,  1, 0,  2,  0,  3,  0,  0,  4,  4,
                                      4,  8, 8,  6,  5,  10, 12, 0,  0, // Linear cells,
                                      0,  0, 3,  6,  8,  10, 20, 15, 13, 9,
                                      27, 6, 12, 18, 24, 7,  4,  0,  19}; // and from 21 the others.
  return type < static_cast<int>(sizes.size()) ? sizes.at(type) : 0;
}

/// Of a Lagrange or Bezier cell, whose `shape` counts from the curve. In double, which cannot wrap.
double HigherOrderSize(int shape, double p, double q, double r) {
  const double triangle = (p + 1) * (p + 2) / 2;
  return std::array{p + 1,
                    triangle,
                    (p + 1) * (q + 1),
                    triangle * (p + 3) / 3,
                    (p + 1) * (q + 1) * (r + 1),
                    p == q ? triangle * (r + 1) : 0}
      .at(shape);
}

bool FitsHigherOrder(int shape, double size, vtkDataArray* degrees, vtkIdType cell) {
  enum Shapes { Curve, Triangle, Quadrilateral, Tetrahedron, Hexahedron, Wedge };
  if (degrees != nullptr && (shape == Quadrilateral || shape >= Hexahedron)) {
    const auto along = [&](int axis) { return std::floor(degrees->GetComponent(cell, axis)); };
    const double r = shape == Quadrilateral ? 1 : along(2);
    const bool isQuadratic = along(0) == 2 && along(1) == 2 && r == 2;
    return along(0) >= 1 && along(1) >= 1 && r >= 1 &&
           (HigherOrderSize(shape, along(0), along(1), r) == size ||
            (shape == Wedge && size == 21 && isQuadratic));
  }
  double order = 1;
  while (HigherOrderSize(shape, order, order, order) < size) {
    ++order;
  }
  // Three quadratic cells also come with points amid their faces.
  return HigherOrderSize(shape, order, order, order) == size || (shape == Triangle && size == 7) ||
         (shape == Tetrahedron && size == 15) || (shape == Wedge && size == 21);
}

bool FitsType(int type, vtkIdType size, vtkDataArray* degrees, vtkIdType cell) {
  switch (type) {
    case VTK_EMPTY_CELL:
    case VTK_POLY_VERTEX:
    case VTK_POLY_LINE:
    case VTK_TRIANGLE_STRIP:
    case VTK_POLYGON:
      return true;
    case VTK_QUADRATIC_POLYGON:
      return size >= 6 && size % 2 == 0;
    case VTK_CONVEX_POINT_SET:
    case VTK_POLYHEDRON:
      return size >= 4;
    default:
      break;
  }
  for (const int curve : {VTK_LAGRANGE_CURVE, VTK_BEZIER_CURVE}) {
    if (type >= curve && type <= curve + VTK_LAGRANGE_WEDGE - VTK_LAGRANGE_CURVE) {
      return FitsHigherOrder(type - curve, static_cast<double>(size), degrees, cell);
    }
  }
  return size > 0 && size == FixedSizeOf(type);
}

/// Returns where the faces of the polyhedron end, or -1 if they are not sound.
vtkIdType EndOfFaces(vtkIdTypeArray* faces, vtkIdType at, vtkIdType pointCount) {
  const vtkIdType* values = faces->GetPointer(0);
  const vtkIdType size = faces->GetNumberOfValues();
  const auto exists = [=](vtkIdType id) { return id >= 0 && id < pointCount; };
  if (at < 0 || at >= size || values[at] < 1) {
    return -1;
  }
  for (vtkIdType left = values[at++]; left > 0; --left) {
    if (at == size || values[at] < 3 || values[at] >= size - at ||
        !std::all_of(values + at + 1, values + at + 1 + values[at], exists)) {
      return -1;
    }
    at += 1 + values[at];
  }
  return at;
}

void CheckPolyhedra(vtkUnstructuredGrid* grid, const unsigned char* types) {
  const vtkIdType count = grid->GetNumberOfCells();
  const vtkIdType pointCount = grid->GetNumberOfPoints();
  const FaceStream stream = FaceStreamOf(grid);
  vtkIdTypeArray* starts = stream.Starts;
  vtkIdTypeArray* faces = stream.Faces;
  const bool hasFaces = starts != nullptr && faces != nullptr;
  const auto isUnsound = [&](std::size_t index) {
    const auto cell = static_cast<vtkIdType>(index);
    const vtkIdType start = hasFaces ? starts->GetValue(cell) : -1;
    return (types[cell] == VTK_POLYHEDRON || start != -1) &&
           (!hasFaces || EndOfFaces(faces, start, pointCount) < 0);
  };
  Expect((!hasFaces || starts->GetNumberOfValues() == count) && CountIf(count, isUnsound) == 0,
         "the faces of a polyhedron are not polygons on its grid's points");
}

void CheckGrid(vtkUnstructuredGrid* grid) {
  if (grid->GetCells() == nullptr) {
    return;
  }
  CheckCellList(grid->GetCells(), grid->GetNumberOfPoints());
  const vtkIdType count = grid->GetNumberOfCells();
  const auto typeArray = PlainCellTypesOf(grid);
  Expect(typeArray->GetNumberOfValues() == count, "not each cell has one type");
  const unsigned char* types = typeArray->GetPointer(0);
  vtkDataArray* degrees = grid->GetCellData()->GetHigherOrderDegrees();
  WithIntegers(grid->GetCells(), [&](const auto* offsets, const auto* /*ids*/) {
    const auto isMisfit = [&](std::size_t cell) {
      return !FitsType(types[cell], offsets[cell + 1] - offsets[cell], degrees,
                       static_cast<vtkIdType>(cell));
    };
    Expect(CountIf(count, isMisfit) == 0,
           "a cell is of an unknown type, or has the wrong number of points for its type");
  });
  CheckPolyhedra(grid, types);
}

vtkIdType PointsAlong(const Extent& extent, int axis) {
  return vtkIdType{extent.at(2 * axis + 1)} - extent.at(2 * axis) + 1;
}

void CheckAxes(vtkRectilinearGrid* grid) {
  const Extent extent = CheckedExtent(grid->GetExtent());
  const std::array axes{grid->GetXCoordinates(), grid->GetYCoordinates(), grid->GetZCoordinates()};
  for (int axis = 0; axis < 3 && PointsAlong(extent, axis) > 0; ++axis) {
    Expect(axes.at(axis) != nullptr && axes.at(axis)->GetNumberOfComponents() == 1 &&
               axes.at(axis)->GetNumberOfTuples() == PointsAlong(extent, axis),
           "the coordinates of a grid do not match its extent");
  }
}

void CheckExplicitGrid(vtkExplicitStructuredGrid* grid) {
  CheckHexahedra(CheckedExtent(grid->GetExtent()), grid->GetCells());
  // VTK counts cells in a flat or empty one too, and would look for their points.
  Expect(grid->GetCells() != nullptr && grid->GetCells()->GetNumberOfCells() > 0,
         "an explicit grid has no cells");
  CheckCellList(grid->GetCells(), grid->GetNumberOfPoints());
  Expect(grid->GetCells()->IsHomogeneous() == 8, "a cell of an explicit grid is no hexahedron");
}

void CheckLengths(vtkFieldData* arrays, vtkIdType count, const std::string& noun) {
  for (int index = 0; index < arrays->GetNumberOfArrays(); ++index) {
    vtkAbstractArray* array = arrays->GetAbstractArray(index);
    if (array->GetNumberOfTuples() != count) {
      throw Malformed("the array '" + NameOf(array->GetName()).value_or("") + "' has " +
                      std::to_string(array->GetNumberOfTuples()) + " tuples for " +
                      std::to_string(count) + " " + noun);
    }
  }
}

} // namespace

Extent CheckedExtent(const int* extent) {
  constexpr int farthest = (1 << 30) - 1;
  constexpr double mostPoints = 0x1p48;
  Extent checked{};
  std::copy_n(extent, checked.size(), checked.begin());
  double points = 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (PointsAlong(checked, axis) <= 0) {
      return {0, -1, 0, -1, 0, -1};
    }
    points *= static_cast<double>(PointsAlong(checked, axis));
  }
  const auto [low, high] = std::minmax_element(checked.begin(), checked.end());
  Expect(*low >= -farthest && *high <= farthest && points <= mostPoints, "an extent is too large");
  return checked;
}

void CheckHexahedra(const Extent& extent, vtkCellArray* cells) {
  vtkIdType count = 1;
  for (int axis = 0; axis < 3; ++axis) {
    count *= std::max<vtkIdType>(PointsAlong(extent, axis) - 1, 0);
  }
  Expect((cells != nullptr ? cells->GetNumberOfCells() : 0) == count &&
             (count == 0 || cells->GetNumberOfConnectivityIds() == 8 * count),
         "the cells of a grid do not match its extent");
}

void CheckConsistency(vtkDataSet* data) {
  CheckLengths(data->GetPointData(), data->GetNumberOfPoints(), "points");
  CheckLengths(data->GetCellData(), data->GetNumberOfCells(), "cells");
  if (auto* mesh = vtkPolyData::SafeDownCast(data)) {
    for (auto* cells : {mesh->GetVerts(), mesh->GetLines(), mesh->GetPolys(), mesh->GetStrips()}) {
      CheckCellList(cells, mesh->GetNumberOfPoints());
    }
  } else if (auto* grid = vtkUnstructuredGrid::SafeDownCast(data)) {
    CheckGrid(grid);
  } else if (auto* hexahedra = vtkExplicitStructuredGrid::SafeDownCast(data)) {
    CheckExplicitGrid(hexahedra);
  } else if (auto* rectilinear = vtkRectilinearGrid::SafeDownCast(data)) {
    CheckAxes(rectilinear);
  } else if (auto* curvilinear = vtkStructuredGrid::SafeDownCast(data)) {
    const Extent extent = CheckedExtent(curvilinear->GetExtent());
    Expect(PointsAlong(extent, 0) * PointsAlong(extent, 1) * PointsAlong(extent, 2) ==
               data->GetNumberOfPoints(),
           "the points of a grid do not match its extent");
  }
}

} // namespace vtkOctant
