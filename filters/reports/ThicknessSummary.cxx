#include "reports/ThicknessSummary.h"

#include <vtkPolyData.h>

namespace vtkOctant {
namespace {

constexpr double DefaultMinimumPerTypical = 0.5;
/// A triangle with this share of the largest area ties with it, as a rectangle's halves must after
/// any rounding.
constexpr double TyingArea = 0.999;

/// For a cell that has several triangles.
bool IsPolygon(vtkDataSet* data, vtkIdType cell) {
  if (auto* mesh = vtkPolyData::SafeDownCast(data)) {
    // Strips come last. Asking for a type would build a table of all cells.
    return cell < mesh->GetNumberOfCells() - mesh->GetNumberOfStrips();
  }
  const int type = data->GetCellType(cell);
  return type == VTK_POLYGON || type == VTK_QUAD || type == VTK_PIXEL;
}

void Level(std::size_t first, std::size_t end, const ByTriangle<double>& areas,
           ByTriangle<double>& thicknesses) {
  double largest = 0;
  for (std::size_t triangle = first; triangle < end; ++triangle) {
    largest = std::max(largest, std::isnan(thicknesses[triangle]) ? 0 : areas[triangle]);
  }
  double thickness = octant::notANumber;
  for (std::size_t triangle = first; triangle < end; ++triangle) {
    if (areas[triangle] >= TyingArea * largest) {
      thickness = std::fmin(thickness, thicknesses[triangle]);
    }
  }
  for (std::size_t triangle = first; triangle < end; ++triangle) {
    if (!std::isnan(thicknesses[triangle])) {
      thicknesses[triangle] = thickness;
    }
  }
}

struct Tally {
  double Min = octant::notANumber;
  /// Both of the triangles whose thickness is above 0. The logarithms are weighted by area.
  double Area = 0;
  double SumOfLogarithms = 0;
};

Tally Join(const Tally& a, const Tally& b) {
  return {std::fmin(a.Min, b.Min), a.Area + b.Area, a.SumOfLogarithms + b.SumOfLogarithms};
}

Tally Survey(std::size_t size, const ByTriangle<double>& thicknesses,
             const ByTriangle<double>& areas) {
  const auto measure = [&](std::size_t first, std::size_t count) {
    Tally tally;
    for (std::size_t triangle = first; triangle < first + count; ++triangle) {
      const double thickness = thicknesses[triangle];
      const double area = areas[triangle];
      tally = Join(tally, thickness > 0 ? Tally{thickness, area, area * std::log(thickness)}
                                        : Tally{thickness});
    }
    return tally;
  };
  return Reduce(size, Tally(), measure, Join);
}

/// How far the rounding of the coordinates can thin a wall, up to 0.1% of the minimum. So one
/// drawn at exactly the minimum is not too thin.
double Allowance(const octant::Box& bounds, double minimum, double roundoff) {
  const double reach = std::max(largestMagnitude(bounds.low), largestMagnitude(bounds.high));
  return std::min(1e-3 * minimum, 4 * roundoff * reach + 1e-12 * length(bounds.size()));
}

double AreaOfFlaggedCells(const CellMap& cells, const Column<signed char>& flags,
                          const ByTriangle<double>& areas) {
  const auto measure = [&](std::size_t first, std::size_t count) {
    double sum = 0;
    cells.Triangles.Split(first, count, [&](const Ranges::Piece& piece) {
      for (std::size_t index = 0; index < piece.Count; ++index) {
        const vtkIdType cell = cells.CellOf(piece.Part, piece.InPart + index);
        sum += flags.Parts[piece.Part][cell] == 1 ? areas[first + piece.InRun + index] : 0;
      }
    });
    return sum;
  };
  return Reduce(cells.Triangles.Total(), 0.0, measure, std::plus<>());
}

} // namespace

void LevelPolygons(const Blocks& mesh, const CellMap& cells, const ByTriangle<double>& areas,
                   ByTriangle<double>& thicknesses) {
  tbb::parallel_for(std::size_t{0}, mesh.Parts.size(), [&](std::size_t part) {
    cells.ForEachCell(part, [&](vtkIdType cell, std::size_t first, std::size_t end) {
      if (end - first > 1 && IsPolygon(mesh.Parts[part].Data, cell)) {
        Level(first, end, areas, thicknesses);
      }
    });
  });
}

void SummarizeThickness(const SurfaceIndex& mesh, const ByTriangle<double>& thicknesses,
                        const ByTriangle<double>& areas, double minimum, double roundoff,
                        CellArrays& arrays, vtkFieldData* fields) {
  const Tally all = Survey(mesh.Cells.Triangles.Total(), thicknesses, areas);
  // A geometric mean, which the long way across a plate from its rim hardly sways.
  const double typical = std::exp(all.SumOfLogarithms / all.Area);
  const double used = minimum > 0 ? minimum : DefaultMinimumPerTypical * typical;
  const double limit = used - Allowance(mesh.Bounds, used, roundoff);

  arrays.AddMerged(
      "Thickness", octant::notANumber, [&](std::size_t triangle) { return thicknesses[triangle]; },
      [](double a, double b) { return std::fmin(a, b); });
  const auto judge = [&](std::size_t triangle) {
    const int thin = thicknesses[triangle] < limit ? 1 : 0;
    return static_cast<signed char>(std::isnan(thicknesses[triangle]) ? -1 : thin);
  };
  const Column<signed char> flags = arrays.AddMerged<signed char>(
      "TooThin", -1, judge, [](signed char a, signed char b) { return std::max(a, b); });

  AddField(fields, "ThicknessMin", {all.Min});
  AddField(fields, "TypicalThickness", {typical});
  AddField(fields, "MinimumThickness", {used});
  AddField(fields, "AreaTooThin", {AreaOfFlaggedCells(mesh.Cells, flags, areas)});
  AddField(fields, "AreaMeasured", {all.Area});
}

} // namespace vtkOctant
