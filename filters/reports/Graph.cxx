#include "reports/Graph.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkPointData.h>

#include "input/Points.h"
#include "output/Extract.h"
#include "points/pair_measures.h"

namespace vtkOctant {
namespace {

using octant::NeighborPair;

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
  const Ranges& points = annotated.Points;
  if (!annotated.IsComposite && annotated.Parts.size() == 1) {
    graph->GetPointData()->ShallowCopy(annotated.Parts[0].Data->GetPointData());
    return;
  }
  const auto isAny = [](std::size_t /*point*/) { return true; };
  PickArrays(annotated, Choice::Where(points.Total(), isAny), graph->GetPointData());
  if (!annotated.IsComposite) {
    return;
  }
  const auto blocks = NewArray<int>("Block", points.Total());
  const auto ids = NewArray<vtkIdType>("PointId", points.Total());
  ForEach(points.Total(), [&](std::size_t point) {
    const std::size_t part = points.PartOf(point);
    blocks->GetPointer(0)[point] = annotated.Parts[part].Number;
    ids->GetPointer(0)[point] = annotated.Parts[part].PointIds[point - points.Start(part)];
  });
  graph->GetPointData()->AddArray(blocks);
  graph->GetPointData()->AddArray(ids);
}

} // namespace

std::size_t LineBytes(const octant::Device& device) {
  const bool onHost = device.backend() == octant::Backend::Cpu;
  return 3 * sizeof(vtkIdType) + (onHost ? 2 * sizeof(NeighborPair) : 0);
}

LineEnds AddLines(const Blocks& annotated, std::size_t count, vtkPolyData* graph) {
  WritePoints(annotated, graph);
  WritePointArrays(annotated, graph);
  const auto offsets = NewArray<vtkIdType>("Offsets", count + 1);
  const auto ends = NewArray<vtkIdType>("Ends", 2 * count);
  offsets->SetValue(0, 0);
  const vtkNew<vtkCellArray> lines;
  lines->SetData(offsets, ends);
  graph->SetLines(lines);
  const auto write = [offset = offsets->GetPointer(0), end = ends->GetPointer(0)](
                         std::size_t first, std::size_t size, const NeighborPair* chunk) {
    for (std::size_t line = first; line < first + size; ++line) {
      end[2 * line] = chunk[line - first].low;
      end[2 * line + 1] = chunk[line - first].high;
      offset[line + 1] = static_cast<vtkIdType>(2 * (line + 1));
    }
  };
  return {ends->GetPointer(0), write};
}

std::size_t FewestPairs(std::size_t pointCount, std::size_t nearestCount) {
  return pointCount * std::min(nearestCount, pointCount - 1) / 2;
}

std::size_t FewestPairs(const Column<int>& counts) {
  const auto sum = [&](std::size_t first, std::size_t count) {
    std::size_t neighbors = 0;
    for (std::size_t id = first; id < first + count; ++id) {
      neighbors += std::max(counts[id], 0);
    }
    return neighbors;
  };
  return Reduce(counts.Values.Total(), std::size_t{0}, sum, std::plus<>()) / 2;
}

double GraphBytes(const octant::PointTree& tree, const octant::NeighborSearch& search,
                  std::size_t pairCount) {
  const bool onHost = tree.device().backend() == octant::Backend::Cpu;
  const bool listsIds = onHost && search.kind == octant::NeighborSearch::Kind::Nearest;
  const std::size_t pointBytes = listsIds ? search.count * sizeof(std::int32_t) : 0;
  const std::size_t lineBytes = LineBytes(tree.device()) + sizeof(double) + 1;
  return static_cast<double>(pointBytes) * tree.inputSize() +
         static_cast<double>(lineBytes) * static_cast<double>(pairCount);
}

void WriteGraph(const Blocks& annotated, const octant::PointTree& tree,
                const octant::NeighborSearch& search, const octant::Progress& progress,
                vtkPolyData* graph) {
  LineEnds ends;
  octant::PairMeasures measures;
  const auto admit = [&](std::size_t pairCount) {
    // The ids are allocated by now.
    RequireMemory(GraphBytes(tree, search, pairCount) - GraphBytes(tree, search, 0), SmallerGraph);
    ends = AddLines(annotated, pairCount, graph);
    LineArrays arrays(graph);
    measures.length = SinkInto(arrays.Add<double>("Length"));
    measures.wraps = SinkInto(arrays.Add<signed char>("Wrapped"));
  };
  const auto pairs = neighborGraph(tree, search, admit, octant::portion(progress, 0, PairsFound));
  download(pairs, ends.Sink);
  measurePairs(tree, {search.period}, pairs.view(), measures,
               octant::portion(progress, PairsFound, 1));
  graph->GetCellData()->SetActiveScalars("Length");
}

} // namespace vtkOctant
