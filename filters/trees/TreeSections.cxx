#include "trees/TreeSections.h"

#include <vtkPointSet.h>

#include "archive/Encoding.h"
#include "storage/soundness.h"
#include "support/Memory.h"
#include "support/Parallel.h"

namespace vtkOctant {
namespace {

using octant::cpuDevice;
using octant::requireSound;

/// No writer makes as many. Each costs a reader a pass over the data.
constexpr std::size_t MostTrees = 16;

/// How the triangles of one block lead back to its cells.
struct CellRun {
  std::uint64_t Triangles, FirstCell;
  /// Not 0 if a section lists the cell of each triangle.
  std::uint64_t IsListed;
};

CellMap::Part LoadCellRun(const CellRun& run, const Block& block, SectionCursor& sections) {
  const std::size_t cellCount = block.Data->GetNumberOfCells();
  if (run.IsListed == 0) {
    const bool hasCellLists = vtkPointSet::SafeDownCast(block.Data) != nullptr;
    requireSound(run.FirstCell <= cellCount &&
                 run.Triangles <= (hasCellLists ? cellCount - run.FirstCell : 0));
    return {nullptr, static_cast<vtkIdType>(run.FirstCell), block.FirstPartition};
  }
  requireSound(run.Triangles == sections.nextCount<vtkIdType>());
  const auto listed = NewArray<vtkIdType>("Cells", run.Triangles);
  vtkIdType* cells = listed->GetPointer(0);
  sections.take(cpuDevice(), cells);
  requireSound(CountIf(run.Triangles, [&](std::size_t triangle) {
                 return cells[triangle] < (triangle > 0 ? cells[triangle - 1] : 0) ||
                        cells[triangle] >= static_cast<vtkIdType>(cellCount);
               }) == 0);
  return {listed, 0, block.FirstPartition};
}

} // namespace

std::string EncodeList(const std::vector<TreeEntry>& entries) {
  Encoder out;
  out.Number(entries.size());
  for (const TreeEntry& entry : entries) {
    out.Number(entry.Kind);
    out.Number(entry.FirstSection);
    out.Number(entry.Copies);
    out.Text(entry.Regions.Body);
    out.Text(entry.Regions.Material);
    out.Number(entry.Tree);
    out.Number(entry.Key[0]);
    out.Number(entry.Key[1]);
  }
  return std::move(out.Bytes);
}

std::vector<TreeEntry> DecodeList(std::string_view bytes) {
  Decoder in(bytes);
  std::vector<TreeEntry> entries(in.Code(MostTrees));
  for (TreeEntry& entry : entries) {
    entry = {in.Code(TreeKind::Solids),
             in.Number(),
             in.Code(octant::Copies::All),
             {std::string(in.Text()), std::string(in.Text())},
             in.Number(),
             {in.Number(), in.Number()}};
  }
  in.Finish();
  return entries;
}

Fingerprint::Hash HashOf(const octant::Bodies& bodies) {
  Fingerprint fingerprint;
  fingerprint.AddNumber(static_cast<std::uint64_t>(bodies.from));
  fingerprint.AddNumber(bodies.count);
  const auto hashOfRun = [](const std::vector<octant::Index>& run) {
    return HashBytes(run.data(), run.size() * sizeof(octant::Index));
  };
  auto hashes = MapChunks<Fingerprint::Hash>(bodies.labels.size, [&](auto first, auto count) {
    std::vector<octant::Index> labels(count);
    bodies.labels.read(first, count, labels.data());
    return hashOfRun(labels);
  });
  hashes.push_back(hashOfRun(bodies.families));
  hashes.push_back(fingerprint.HashContent());
  return HashBytes(hashes.data(), hashes.size() * sizeof(Fingerprint::Hash));
}

void SaveCells(const CellMap& cells, SectionWriter& file) {
  std::vector<CellRun> runs;
  runs.reserve(cells.Parts.size());
  for (std::size_t part = 0; part < cells.Parts.size(); ++part) {
    runs.push_back({cells.Triangles.Size(part),
                    static_cast<std::uint64_t>(cells.Parts[part].FirstCell),
                    cells.Parts[part].Cells != nullptr});
  }
  file.save(runs);
  for (const CellMap::Part& part : cells.Parts) {
    if (part.Cells != nullptr) {
      file.put(cpuDevice(), part.Cells->GetPointer(0),
               part.Cells->GetNumberOfValues() * sizeof(vtkIdType));
    }
  }
}

CellMap LoadCells(const Blocks& surface, SectionCursor& sections) {
  std::vector<CellRun> runs;
  sections.load(cpuDevice(), runs);
  requireSound(runs.size() == surface.Parts.size());
  CellMap cells;
  for (std::size_t part = 0; part < runs.size(); ++part) {
    cells.Parts.push_back(LoadCellRun(runs[part], surface.Parts[part], sections));
    cells.Triangles.Append(runs[part].Triangles);
  }
  return cells;
}

} // namespace vtkOctant
