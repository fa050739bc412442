// Reads any bytes as an .octant file whose checksums are right, and queries what loads. Each must
// give answers or an octant::Error.
//
// Saved trees follow the sources, so the seeds that have some are written at the start.

#include "archive/Archive.h"

#include <sys/mman.h>
#include <tbb/global_control.h>
#include <unistd.h>
#include <vtkCellData.h>
#include <vtkGenericCell.h>
#include <vtkIntArray.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPolyData.h>

#include <cstring>

#include "archive/Message.h"
#include "mesh/surface_distance.h"
#include "points/neighbors.h"
#include "rays/ray_cast.h"
#include "trees/Model.h"
#include "trees/TreeSections.h"

namespace vtkOctant {

const char* const TreeStamp = "fuzzer";

namespace {

using octant::Vec3d;

/// An image's size costs its file nothing.
constexpr std::size_t MostPointsQueried = 4096;

void RepairChecksums(std::string& file) {
  FileHeader header{};
  if (file.size() < sizeof(header)) {
    return;
  }
  std::memcpy(&header, file.data(), sizeof(header));
  if (header.SectionCount > (file.size() - sizeof(header)) / sizeof(SectionEntry)) {
    return;
  }
  const std::string_view bytes = file;
  const std::size_t table = file.size() - header.SectionCount * sizeof(SectionEntry);
  std::size_t start = sizeof(header);
  for (std::size_t at = table; at < file.size(); at += sizeof(SectionEntry)) {
    SectionEntry section{};
    std::memcpy(&section, &file[at], sizeof(section));
    const std::string_view content = bytes.substr(start, std::min(section.Size, table - start));
    section.Checksum = ChecksumOf(content);
    std::memcpy(&file[at], &section, sizeof(section));
    start += content.size();
  }
  header.FileSize = file.size();
  header.TableChecksum = ChecksumOf(bytes.substr(table));
  std::memcpy(file.data(), &header, sizeof(header));
}

template <class Work>
void AllowRefusal(Work work) {
  try {
    work();
  } catch (const octant::Error&) { // NOLINT(*-empty-catch)
  }
}

/// Uses each id as a filter would: to look something up.
octant::Sink<std::int32_t> IdsBelow(std::size_t limit) {
  return [limit](std::size_t /*first*/, std::size_t count, const std::int32_t* ids) {
    if (std::any_of(ids, ids + count,
                    [&](auto id) { return id != -1 && std::size_t(id) >= limit; })) {
      std::abort();
    }
  };
}

void QuerySurface(Job& job) {
  const Model model(job, job.Input, "Input", {}, {});
  const std::vector<Vec3d> points{
      {0.5, 0.5, 0.5}, {0, 0, 0}, {2.5, 0.3, 0.9}, {-3, 0.4, 0.6}, {1e15, 0, 0}};
  const auto triangles = IdsBelow(model.GetCells().Triangles.Total());
  const auto bodies = IdsBelow(model.GetBodies().size());
  const auto ignore = [](auto...) {};
  for (const auto sign : {octant::Sign::Automatic, octant::Sign::Normal}) {
    surfaceDistance(model.GetTree(), {sign, &model.GetSolids()}, octant::sourceOf(points),
                    {ignore, ignore, triangles, bodies});
  }
  castRays(model.GetTree(), model.GetSolids(), {octant::sourceOf(points), {}, {1, 0.01, 0}},
           octant::Hits<octant::Sink>{ignore, ignore, ignore, triangles, bodies});
}

void QueryPoints(Job& job) {
  const auto index = FetchPointIndex(job, job.Input);
  octant::NeighborResults<octant::Sink> results;
  results.nearestId = results.ids = IdsBelow(job.Input.Points.Total());
  octant::NeighborSearch search;
  search.count = 3;
  findNeighbors(index->Tree, search, results);
  search.kind = octant::NeighborSearch::Kind::Radius;
  search.radius = 0.5;
  findNeighbors(index->Tree, search, results);
}

/// As any of ParaView's filters may.
void VisitCells(vtkDataSet* data) {
  const vtkNew<vtkGenericCell> cell;
  for (vtkIdType id = 0; id < data->GetNumberOfCells(); ++id) {
    data->GetCell(id, cell);
  }
}

void ReadAndQuery(const std::string& path) {
  AllowRefusal([&] { ReadOutline(path); });
  const Archive archive = ReadArchive(path, {});
  const std::vector<char> packed = Pack(archive.Data);
  if (Pack(Unpack(packed.data(), packed.size())) != packed) {
    std::abort();
  }
  const Inputs inputs{Blocks(archive.Data), Blocks(nullptr)};
  if (inputs.Input.Points.Total() <= MostPointsQueried) {
    for (const Block& block : inputs.Input.Parts) {
      VisitCells(block.Data);
    }
    Job job(inputs, octant::cpuDevice());
    AllowRefusal([&] { QuerySurface(job); });
    AllowRefusal([&] { QueryPoints(job); });
  }
}

/// Two labelled boxes in a row: the first has a hole, and the second a crack.
vtkSmartPointer<vtkPolyData> Boxes() {
  constexpr vtkIdType quads[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                     {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
  const vtkNew<vtkPoints> points;
  const vtkNew<vtkCellArray> cells;
  const vtkNew<vtkIntArray> bodies;
  bodies->SetName(DefaultBodyArray);
  for (int box = 0; box < 2; ++box) {
    for (int face = 1 - box; face < 6; ++face) {
      cells->InsertNextCell(4);
      for (const vtkIdType corner : quads[face]) {
        const double lift = box == 1 && face == 0 ? 1e-6 : 0;
        cells->InsertCellPoint(
            points->InsertNextPoint(2 * box + (corner & 1), corner >> 1 & 1, (corner >> 2) + lift));
      }
      bodies->InsertNextValue(box);
    }
  }
  auto mesh = vtkSmartPointer<vtkPolyData>::New();
  mesh->SetPoints(points);
  mesh->SetPolys(cells);
  mesh->GetCellData()->AddArray(bodies);
  return mesh;
}

/// With a pile.
vtkSmartPointer<vtkPolyData> Cloud() {
  const vtkNew<vtkPoints> points;
  for (int id = 0; id < 80; ++id) {
    points->InsertNextPoint(id % 2 * id * 0.1, id % 2 * (id % 7), 0);
  }
  auto cloud = vtkSmartPointer<vtkPolyData>::New();
  cloud->SetPoints(points);
  return cloud;
}

void WriteSeeds(const std::filesystem::path& folder) {
  const auto write = [&](vtkDataObject* data, const TreeChoice& trees, const char* name) {
    const Inputs inputs{Blocks(data), Blocks(nullptr)};
    Job job(inputs, octant::cpuDevice());
    WriteArchive(job, trees, folder / name);
  };
  write(Boxes(), {true, false}, "boxes");
  write(Cloud(), {}, "cloud");
  const vtkNew<vtkMultiBlockDataSet> blocks;
  blocks->SetBlock(0, Boxes());
  blocks->SetBlock(2, Cloud());
  write(blocks, {}, "blocks");
}

} // namespace
} // namespace vtkOctant

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  // With one thread, an input always takes the same course.
  static const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 1);
  vtkObject::GlobalWarningDisplayOff();
  char** const end = *arguments + *count;
  char** corpus = std::find_if(*arguments + 1, end, [](const char* word) { return *word != '-'; });
  if (corpus != end && std::filesystem::is_directory(*corpus)) {
    vtkOctant::WriteSeeds(*corpus);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const int file = memfd_create("archive", 0);
  std::string content(reinterpret_cast<const char*>(bytes), size);
  vtkOctant::RepairChecksums(content);
  if (ftruncate(file, 0) != 0 ||
      pwrite(file, content.data(), size, 0) != static_cast<ssize_t>(size)) {
    std::abort();
  }
  vtkOctant::AllowRefusal(
      [&] { vtkOctant::ReadAndQuery("/proc/self/fd/" + std::to_string(file)); });
  return 0;
}
