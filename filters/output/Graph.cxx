#include "output/Graph.h"

#include <vtkCellData.h>
#include <vtkPointData.h>

#include "input/Points.h"
#include "output/Cells.h"

namespace vtkOctant {
namespace {

using octant::NeighborPair;
using octant::Vec3d;

template <class T>
ArrayPointer<T> Gather(const octant::Source<octant::Vec3<T>>& points) {
  auto array = NewArray<T>("Points", points.size, 3);
  auto* target = reinterpret_cast<octant::Vec3<T>*>(array->GetPointer(0));
  ForEachChunk(points.size, [&](std::size_t first, std::size_t count) {
    points.read(first, count, target + first);
  });
  return array;
}

void WritePoints(const Blocks& annotated, vtkPolyData* graph) {
  if (auto* single = vtkPointSet::SafeDownCast(annotated.Whole)) {
    graph->SetPoints(single->GetPoints());
    return;
  }
  vtkNew<vtkPoints> points;
  std::visit([&](const auto& source) { points->SetData(Gather(source)); },
             JoinPoints(annotated.Parts, GhostPoints::Keep));
  graph->SetPoints(points);
}

void WritePointArrays(const Blocks& annotated, vtkPolyData* graph) {
  if (!annotated.IsComposite()) {
    graph->GetPointData()->ShallowCopy(annotated.Parts[0].Data->GetPointData());
    return;
  }
  const Ranges& points = annotated.Points;
  const auto blocks = NewArray<int>("Block", points.Total());
  const auto ids = NewArray<vtkIdType>("PointId", points.Total());
  ForEach(points.Total(), [&](std::size_t point) {
    const std::size_t part = points.PartOf(point);
    blocks->GetPointer(0)[point] = annotated.Parts[part].Number;
    ids->GetPointer(0)[point] = static_cast<vtkIdType>(point - points.Start(part));
  });
  graph->GetPointData()->AddArray(blocks);
  graph->GetPointData()->AddArray(ids);
}

Vec3d MinimumImage(Vec3d offset, Vec3d period) {
  const auto along = [&](int axis) {
    return period[axis] > 0 ? std::remainder(offset[axis], period[axis]) : offset[axis];
  };
  return {along(0), along(1), along(2)};
}

} // namespace

void WriteGraph(const Blocks& annotated, const octant::PointTree& tree,
                const octant::NeighborSearch& search, const octant::Progress& progress,
                vtkPolyData* graph) {
  const auto admit = [](std::size_t pairCount) {
    constexpr double lineBytes = sizeof(NeighborPair) + 3 * sizeof(vtkIdType) + sizeof(double) + 1;
    RequireMemory(lineBytes * static_cast<double>(pairCount),
                  "Lower Count or Radius, or turn WriteGraph off.");
  };
  const octant::Buffer<NeighborPair> pairs = neighborGraph(tree, search, admit, progress);
  WritePoints(annotated, graph);
  WritePointArrays(annotated, graph);

  const PointReader points(graph);
  const auto ends = NewArray<vtkIdType>("Ends", 2 * pairs.size());
  const auto lengths = NewArray<double>("Length", pairs.size());
  const auto wrapped = NewArray<signed char>("Wrapped", pairs.size());
  const auto writeLines = [&](std::size_t first, std::size_t count, const NeighborPair* chunk) {
    for (std::size_t line = first; line < first + count; ++line) {
      const auto [low, high] = chunk[line - first];
      const Vec3d direct = points[high] - points[low];
      const Vec3d shortest = MinimumImage(direct, search.period);
      ends->GetPointer(0)[2 * line] = low;
      ends->GetPointer(0)[2 * line + 1] = high;
      lengths->GetPointer(0)[line] = length(shortest);
      wrapped->GetPointer(0)[line] = shortest == direct ? 0 : 1;
    }
  };
  download(pairs, octant::Sink<NeighborPair>(writeLines));
  graph->SetLines(UniformCells(ends, 2));
  graph->GetCellData()->SetScalars(lengths);
  graph->GetCellData()->AddArray(wrapped);
}

} // namespace vtkOctant
