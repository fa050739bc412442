#include "assembly/Assembly.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <vtkCellData.h>

#include "assembly/PartFile.h"
#include "execution/error.h"
#include "input/Values.h"
#include "output/Arrays.h"

namespace vtkOctant {
namespace {

using Meshes = std::vector<vtkSmartPointer<vtkPolyData>>;

/// The end of the parts from `first` on that are read at once. Each is held whole in memory and
/// asks only for its own share, so large files go alone.
std::size_t EndOfBatch(const std::vector<Part>& parts, std::size_t first) {
  constexpr std::size_t mostBytes = std::size_t{512} << 20;
  const std::size_t mostParts = 4 * tbb::this_task_arena::max_concurrency();
  std::size_t end = first;
  for (std::size_t bytes = 0; end < std::min(first + mostParts, parts.size()); ++end) {
    std::error_code unreadable;
    const std::size_t size = std::filesystem::file_size(parts[end].File, unreadable);
    bytes += unreadable ? 0 : size;
    if (bytes > mostBytes) {
      break;
    }
  }
  return std::max(end, first + 1);
}

Meshes ReadParts(const std::vector<Part>& parts, const octant::Progress& progress) {
  Meshes meshes(parts.size());
  std::vector<std::string> errors(parts.size());
  // Progress is reported between batches, since it must come from this thread.
  for (std::size_t first = 0, last = 0; first < parts.size(); first = last) {
    last = EndOfBatch(parts, first);
    tbb::parallel_for(first, last, [&](std::size_t part) {
      try {
        meshes[part] = ReadPart(parts[part].File);
      } catch (const octant::Error& error) {
        errors[part] = parts[part].Where + error.what();
      }
    });
    for (std::size_t part = first; part < last; ++part) {
      if (!errors[part].empty()) {
        throw octant::Error(errors[part]);
      }
    }
    progress(0.9 * static_cast<double>(last) / static_cast<double>(parts.size()));
  }
  return meshes;
}

template <class T>
vtkSmartPointer<vtkDataArray> JoinPositions(const Meshes& meshes, const Ranges& points) {
  const ArrayPointer<T> joined = NewArray<T>("Points", points.Total(), 3);
  tbb::parallel_for(std::size_t{0}, meshes.size(), [&](std::size_t part) {
    ReadValues(meshes[part]->GetPoints()->GetData(), 0, 3 * points.Size(part),
               joined->GetPointer(0) + 3 * points.Start(part));
  });
  return joined;
}

void ReadShifted(vtkDataArray* ids, std::size_t count, std::size_t shift, vtkIdType* target) {
  ReadValues(ids, 0, count, target);
  std::for_each_n(target, count, [shift](vtkIdType& id) { id += static_cast<vtkIdType>(shift); });
}

} // namespace

void ReadAssembly(const PartList& list, const octant::Progress& progress, vtkPolyData* assembly) {
  const Meshes meshes = ReadParts(list.Parts, progress);
  Ranges points;
  Ranges cells;
  Ranges corners;
  bool anyDouble = false;
  for (vtkPolyData* mesh : meshes) {
    points.Append(mesh->GetNumberOfPoints());
    cells.Append(mesh->GetNumberOfPolys());
    corners.Append(mesh->GetPolys()->GetNumberOfConnectivityIds());
    anyDouble |= mesh->GetPoints()->GetDataType() == VTK_DOUBLE;
  }

  const auto offsets = NewArray<vtkIdType>("Offsets", cells.Total() + 1);
  const auto ids = NewArray<vtkIdType>("Corners", corners.Total());
  const auto bodies = NewArray<int>("Body", cells.Total());
  const auto materials = NewArray<int>("Material", cells.Total());
  tbb::parallel_for(std::size_t{0}, meshes.size(), [&](std::size_t part) {
    vtkCellArray* polygons = meshes[part]->GetPolys();
    const std::size_t first = cells.Start(part);
    ReadShifted(polygons->GetOffsetsArray(), cells.Size(part), corners.Start(part),
                offsets->GetPointer(0) + first);
    ReadShifted(polygons->GetConnectivityArray(), corners.Size(part), points.Start(part),
                ids->GetPointer(0) + corners.Start(part));
    std::fill_n(bodies->GetPointer(0) + first, cells.Size(part), static_cast<int>(part));
    std::fill_n(materials->GetPointer(0) + first, cells.Size(part), list.Parts[part].Material);
  });
  offsets->GetPointer(0)[cells.Total()] = static_cast<vtkIdType>(corners.Total());

  const vtkNew<vtkPoints> positions;
  positions->SetData(anyDouble ? JoinPositions<double>(meshes, points)
                               : JoinPositions<float>(meshes, points));
  const vtkNew<vtkCellArray> polygons;
  polygons->SetData(offsets, ids);
  assembly->SetPoints(positions);
  assembly->SetPolys(polygons);
  assembly->GetCellData()->SetScalars(bodies);
  assembly->GetCellData()->AddArray(materials);

  std::vector<std::string> names(list.Parts.size());
  std::transform(list.Parts.begin(), list.Parts.end(), names.begin(),
                 [](const Part& part) { return part.Name; });
  AddFieldRows(assembly->GetFieldData(), "BodyNames", names);
  if (!list.MaterialNames.empty()) {
    AddFieldRows(assembly->GetFieldData(), "MaterialNames", list.MaterialNames);
  }
}

} // namespace vtkOctant
