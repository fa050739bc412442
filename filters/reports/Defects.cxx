#include "reports/Defects.h"

#include <vtkPolyData.h>
#include <vtkUnstructuredGrid.h>

#include "support/Compatibility.h"

namespace vtkOctant {
namespace {

namespace flaw = octant::flaw;

/// By bit.
constexpr std::array FlagNames{"Open",      "NonManifold",      "Flipped", "Degenerate",
                               "Duplicate", "SelfIntersecting", "Sewn"};

/// A polygon may be cut into some triangles without area, and be sound.
signed char JoinFlaws(signed char a, signed char b) {
  if (a == flaw::degenerate || b == flaw::degenerate) {
    return a == flaw::degenerate ? b : a;
  }
  return static_cast<signed char>(a | b);
}

/// Faces of fewer than three points have no triangle.
void FlagStubs(vtkDataSet* data, signed char* flaws) {
  const GhostFlags ghosts = GhostCellsOf(data);
  const auto flag = [&](vtkCellArray* list, vtkIdType firstCell, auto isFace) {
    ForEach(list != nullptr ? list->GetNumberOfCells() : 0, [&](std::size_t index) {
      const auto position = static_cast<vtkIdType>(index);
      const vtkIdType cell = firstCell + position;
      if (flaws[cell] < 0 && !ghosts[cell] && list->GetCellSize(position) < 3 && isFace(cell)) {
        flaws[cell] = flaw::degenerate;
      }
    });
  };
  if (auto* mesh = vtkPolyData::SafeDownCast(data)) {
    const vtkIdType firstPolygon = mesh->GetNumberOfVerts() + mesh->GetNumberOfLines();
    const auto always = [](vtkIdType /*cell*/) { return true; };
    flag(mesh->GetPolys(), firstPolygon, always);
    flag(mesh->GetStrips(), firstPolygon + mesh->GetNumberOfPolys(), always);
  } else if (auto* grid = vtkUnstructuredGrid::SafeDownCast(data)) {
    flag(grid->GetCells(), 0,
         [grid](vtkIdType cell) { return DimensionOf(grid->GetCellType(cell)) == 2; });
  }
}

/// Sets `target` to `valueOf` the cells' flaws, or to -1 where they are -1. Returns how many are
/// positive.
template <class ValueOf>
vtkIdType Derive(const Column<signed char>& flaws, const Column<signed char>& target,
                 ValueOf valueOf) {
  const auto derive = [&](std::size_t first, std::size_t count) {
    vtkIdType positive = 0;
    flaws.Values.Split(first, count, [&](const Ranges::Piece& piece) {
      const signed char* from = flaws.Parts[piece.Part] + piece.InPart;
      signed char* to = target.Parts[piece.Part] + piece.InPart;
      std::transform(from, from + piece.Count, to, [&](signed char bits) {
        return static_cast<signed char>(bits < 0 ? -1 : valueOf(bits));
      });
      positive += std::count_if(to, to + piece.Count, [](signed char value) { return value > 0; });
    });
    return positive;
  };
  return Reduce(flaws.Values.Total(), vtkIdType{0}, derive, std::plus<>());
}

} // namespace

void WriteDefects(const CellMap& cells, const ByTriangle<octant::Flaws>& flaws,
                  const ByTriangle<std::int32_t>& shells, vtkDataObject* output,
                  vtkFieldData* fields) {
  CellArrays arrays(output, cells);
  // It holds the bits until the flags have been taken from it.
  const Column<signed char> defects = arrays.AddMerged<signed char>(
      "Defect", -1, [&](std::size_t triangle) { return static_cast<signed char>(flaws[triangle]); },
      JoinFlaws);
  const Blocks blocks(output);
  for (std::size_t part = 0; part < blocks.Parts.size(); ++part) {
    FlagStubs(blocks.Parts[part].Data, defects.Parts[part]);
  }
  for (std::size_t bit = 0; bit < FlagNames.size(); ++bit) {
    const vtkIdType count = Derive(defects, arrays.Add<signed char>(FlagNames[bit]),
                                   [bit](int bits) { return bits >> bit & 1; });
    AddField(fields, (std::string(FlagNames[bit]) + "Count").c_str(), {count});
  }
  const vtkIdType count =
      Derive(defects, defects, [](int bits) { return octant::highestBit(bits & ~flaw::sewn) + 1; });
  AddField(fields, "DefectCount", {count});

  arrays.AddMerged<int>(
      "Shell", -1, [&](std::size_t triangle) { return shells[triangle]; },
      [](int a, int b) { return a >= 0 ? a : b; });
  arrays.FillGhosts();
  arrays.Show("Defect");
}

} // namespace vtkOctant
