#include "beams/Segments.h"

#include <vtkCellData.h>

#include "input/Ghosts.h"
#include "output/Cells.h"
#include "output/Lines.h"
#include "rays/path_length.h"

namespace vtkOctant {

void WriteSegments(const Model& model, const Blocks& origins,
                   const octant::Rays<octant::PointSource>& rays, std::size_t count,
                   const octant::Progress& progress, vtkPolyData* lines) {
  constexpr std::size_t lineBytes = 7 * sizeof(double) + 4 * sizeof(vtkIdType) + 3 * sizeof(int);
  RequireMemory(static_cast<double>(lineBytes) * static_cast<double>(count),
                "Use fewer points, or turn WriteSegments off.");
  const Catalog bodyCatalog = model.ListBodies();
  const Catalog materialCatalog = model.ListMaterials();

  const bool composite = origins.IsComposite;
  const auto positions = NewArray<double>("Points", 2 * count, 3);
  const auto ends = NewArray<vtkIdType>("Ends", 2 * count);
  const auto rayIds = NewArray<vtkIdType>("RayId", count);
  const auto rayBlocks = NewArray<int>("RayBlock", composite ? count : 0);
  const auto bodies = NewArray<int>("Body", count);
  const auto materials = NewArray<int>("Material", count);
  const auto lengths = NewArray<double>("Length", count);
  // Under MPI the ray from a ghost is another rank's.
  std::vector<std::uint8_t> isRepeat(origins.Holders.IsAlone() ? 0 : count);
  std::vector<GhostFlags> ghosts;
  ghosts.reserve(origins.Parts.size());
  for (const Block& block : origins.Parts) {
    ghosts.emplace_back(block.Data->GetPointGhostArray(), vtkDataSetAttributes::DUPLICATEPOINT);
  }
  const auto write = [&](std::size_t first, std::size_t size, const octant::Stretch* chunk) {
    auto* position = reinterpret_cast<octant::Vec3d*>(positions->GetPointer(0));
    for (std::size_t line = first; line < first + size; ++line) {
      const octant::Stretch& stretch = chunk[line - first];
      const std::size_t part = origins.Points.PartOf(stretch.ray);
      const auto body = static_cast<std::int32_t>(stretch.body);
      position[2 * line] = stretch.from;
      position[2 * line + 1] = stretch.to;
      ends->GetPointer(0)[2 * line] = static_cast<vtkIdType>(2 * line);
      ends->GetPointer(0)[2 * line + 1] = static_cast<vtkIdType>(2 * line + 1);
      const std::size_t point = stretch.ray - origins.Points.Start(part);
      rayIds->GetPointer(0)[line] = origins.Parts[part].PointIds[point];
      if (!isRepeat.empty()) {
        isRepeat[line] = ghosts[part][point] ? 1 : 0;
      }
      if (composite) {
        rayBlocks->GetPointer(0)[line] = origins.Parts[part].Number;
      }
      bodies->GetPointer(0)[line] = bodyCatalog.IdOf(body);
      materials->GetPointer(0)[line] = materialCatalog.IdOf(body);
      lengths->GetPointer(0)[line] = stretch.length;
    }
  };
  listStretches(model.GetTree(), model.GetSolids(), rays, write, progress);

  const vtkNew<vtkPoints> points;
  points->SetData(positions);
  lines->SetPoints(points);
  lines->SetLines(UniformCells(ends, 2));
  vtkCellData* arrays = lines->GetCellData();
  arrays->AddArray(rayIds);
  if (composite) {
    arrays->AddArray(rayBlocks);
  }
  arrays->AddArray(bodies);
  arrays->SetScalars(materials);
  arrays->AddArray(lengths);
  if (std::count(isRepeat.begin(), isRepeat.end(), 1) > 0) {
    KeepLines(Select(count, [&](std::size_t line) { return isRepeat[line] == 0; }), lines);
  }
}

} // namespace vtkOctant
