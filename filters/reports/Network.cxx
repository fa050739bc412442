#include "reports/Network.h"

#include <vtkPointData.h>

#include <optional>

#include "input/Points.h"
#include "output/Extract.h"
#include "output/Lines.h"
#include "points/metric.h"
#include "points/pair_measures.h"
#include "reports/Graph.h"

namespace vtkOctant {
namespace {

using octant::NeighborPair;
using octant::Vec3d;

/// Hands one `end` of each pair to a sink of ids.
octant::Sink<NeighborPair> EndsInto(octant::Index NeighborPair::*end,
                                    const octant::Sink<std::int32_t>& sink) {
  return [=](std::size_t first, std::size_t count, const NeighborPair* pairs) {
    std::array<std::int32_t, ChunkSize> ids;
    for (std::size_t done = 0; done < count; done += ChunkSize) {
      const std::size_t size = std::min(ChunkSize, count - done);
      std::transform(pairs + done, pairs + done + size, ids.begin(), std::mem_fn(end));
      sink(first + done, size, ids.data());
    }
  };
}

/// The lines and their arrays, and the sinks that fill them.
struct Network {
  Network(const Blocks& annotated, std::size_t lineCount, vtkPolyData* output)
      : Ends(AddLines(annotated, lineCount, output)) {
    LineArrays arrays(output);
    const auto firsts = arrays.AddPointIds("FirstId", "FirstBlock", 1, annotated);
    const auto seconds = arrays.AddPointIds("SecondId", "SecondBlock", 1, annotated);
    this->Pairs = Both(this->Ends.Sink, Both(EndsInto(&NeighborPair::low, firsts),
                                             EndsInto(&NeighborPair::high, seconds)));
    this->Measures.overlap = SinkInto(arrays.Add<double>("Overlap"));
    this->Measures.direction = arrays.AddVectors("Normal");
    const Column<signed char> wrapped = arrays.Add<signed char>("Wrapped");
    this->Measures.wraps = SinkInto(wrapped);
    this->Wrapped = wrapped.Parts[0];
    arrays.Show("Overlap");
  }

  LineEnds Ends;
  octant::Sink<NeighborPair> Pairs;
  octant::PairMeasures Measures;
  const signed char* Wrapped;
};

/// Adds a point after the others for each of the `originals`, with its values.
void RepeatPointValues(const std::vector<std::size_t>& originals, vtkPolyData* network) {
  const std::size_t pointCount = network->GetNumberOfPoints();
  const auto originalOf = [&](std::size_t point) {
    return point < pointCount ? point : originals[point - pointCount];
  };
  const vtkNew<vtkPointData> extended;
  PickArrays(Blocks(network), Choice::Listed(pointCount + originals.size(), originalOf), extended);
  network->GetPointData()->ShallowCopy(extended);
}

/// Ends each of the lines at a new point, the image of its second sphere, so that it is as short as
/// the contact and does not run across the box.
void EndAtImages(const octant::Metric& space, const std::vector<std::size_t>& lines,
                 vtkIdType* ends, vtkPolyData* network) {
  if (lines.empty()) {
    return;
  }
  const std::size_t pointCount = network->GetNumberOfPoints();
  const auto coordinates = NewArray<double>("Points", pointCount + lines.size(), 3);
  auto* positions = reinterpret_cast<Vec3d*>(coordinates->GetPointer(0));
  const PointReader centers(network);
  ForEachChunk(pointCount, [&](std::size_t first, std::size_t count) {
    centers.Read(first, count, positions + first);
  });

  std::vector<std::size_t> originals(lines.size());
  ForEach(lines.size(), [&](std::size_t image) {
    const Vec3d first = positions[ends[2 * lines[image]]];
    vtkIdType& second = ends[2 * lines[image] + 1];
    positions[pointCount + image] = first + space.between(first, positions[second]);
    originals[image] = std::exchange(second, static_cast<vtkIdType>(pointCount + image));
  });

  RepeatPointValues(originals, network);
  const vtkNew<vtkPoints> points;
  points->SetData(coordinates);
  network->SetPoints(points);
}

void RequireNetworkMemory(const Blocks& input, const octant::Device& device,
                          std::size_t contactCount) {
  const std::size_t idBytes = sizeof(vtkIdType) + (input.IsComposite ? sizeof(int) : 0);
  RequireMemory(contactCount, LineBytes(device) + 4 * sizeof(double) + 2 * idBytes + 1,
                "The network has " + std::to_string(contactCount) +
                    " contacts. Check the radii, or turn WriteNetwork off.");
}

} // namespace

void WriteNetwork(const Blocks& annotated, const octant::PointTree& tree,
                  const octant::ContactSearch& search, std::size_t contactCount,
                  const octant::Progress& progress, vtkPolyData* network) {
  RequireNetworkMemory(annotated, tree.device(), contactCount);
  std::optional<Network> lines;
  const auto admit = [&](std::size_t count) { lines.emplace(annotated, count, network); };
  const auto pairs = contactNetwork(tree, search, admit, octant::portion(progress, 0, PairsFound));
  download(pairs, lines.value().Pairs);
  measurePairs(tree, {search.period, search.radius, search.radii}, pairs.view(), lines->Measures,
               octant::portion(progress, PairsFound, 1));

  if (const octant::Metric space(search.period); space.isPeriodic()) {
    const auto wraps = [&](std::size_t line) { return lines->Wrapped[line] != 0; };
    EndAtImages(space, Select(pairs.size(), wraps), lines->Ends.Ids, network);
  }
  KeepOwnLines(annotated, network);
}

void WriteEmptyNetwork(const Blocks& annotated, vtkPolyData* network) {
  const Network lines(annotated, 0, network);
}

} // namespace vtkOctant
