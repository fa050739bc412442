#include "output/Network.h"

#include <vtkCellData.h>
#include <vtkIdList.h>
#include <vtkPointData.h>

#include "input/Points.h"
#include "output/Graph.h"
#include "output/Lines.h"
#include "points/metric.h"

namespace vtkOctant {
namespace {

using octant::Vec3d;

class LineArrays : public AttributeArrays {
public:
  explicit LineArrays(vtkPolyData* lines) : AttributeArrays(lines, vtkDataObject::CELL) {}
};

/// The spheres on the host, by id.
struct Spheres {
  octant::PointSpan Centers;
  octant::Span<const double> Radii;
  double CommonRadius;
  octant::Metric Space;

  double RadiusOf(vtkIdType id) const {
    return this->Radii.empty() ? this->CommonRadius : this->Radii[id];
  }

  /// To the nearest image of the second.
  Vec3d Between(vtkIdType first, vtkIdType second) const {
    return this->Space.between(this->Centers[first], this->Centers[second]);
  }
};

/// Hands the sink the `end` of each line, 0 or 1.
void WriteIds(const vtkIdType* ends, int end, std::size_t lineCount,
              const octant::Sink<std::int32_t>& sink) {
  ForEachChunk(lineCount, [&](std::size_t first, std::size_t count) {
    std::array<std::int32_t, ChunkSize> ids;
    for (std::size_t line = 0; line < count; ++line) {
      ids[line] = static_cast<std::int32_t>(ends[2 * (first + line) + end]);
    }
    sink(first, count, ids.data());
  });
}

/// Returns the lines that cross a periodic face.
std::vector<std::size_t> MeasureContacts(const Spheres& spheres, const vtkIdType* ends,
                                         std::size_t lineCount, LineArrays& arrays) {
  double* overlaps = arrays.Add<double>("Overlap").Parts[0];
  auto* normals = reinterpret_cast<Vec3d*>(arrays.Add<double>("Normal", 3).Parts[0]);
  signed char* wrapped = arrays.Add<signed char>("Wrapped").Parts[0];
  ForEach(lineCount, [&](std::size_t line) {
    const vtkIdType first = ends[2 * line];
    const vtkIdType second = ends[2 * line + 1];
    const Vec3d step = spheres.Between(first, second);
    const double distance = length(step);
    overlaps[line] = std::max(spheres.RadiusOf(first) + spheres.RadiusOf(second) - distance, 0.0);
    // NaN for spheres with one centre.
    normals[line] = {step.x / distance, step.y / distance, step.z / distance};
    wrapped[line] = step == spheres.Centers[second] - spheres.Centers[first] ? 0 : 1;
  });
  return Select(lineCount, [=](std::size_t line) { return wrapped[line] != 0; });
}

/// Adds a point after the others for each of the `originals`, with its values.
void RepeatPointValues(vtkIdList* originals, vtkPolyData* network) {
  const vtkIdType pointCount = network->GetNumberOfPoints();
  vtkPointData* values = network->GetPointData();
  const vtkNew<vtkPointData> extended;
  extended->CopyAllOn();
  extended->CopyAllocate(values, pointCount + originals->GetNumberOfIds());
  extended->CopyData(values, 0, pointCount, 0);
  extended->CopyData(values, originals, pointCount);
  values->ShallowCopy(extended);
}

/// Ends each of the lines at a new point, the image of its second sphere, so that it is as short as
/// the contact and does not run across the box.
void EndAtImages(const Spheres& spheres, const std::vector<std::size_t>& lines, vtkIdType* ends,
                 vtkPolyData* network) {
  const std::size_t pointCount = spheres.Centers.size();
  const auto coordinates = NewArray<double>("Points", pointCount + lines.size(), 3);
  auto* positions = reinterpret_cast<Vec3d*>(coordinates->GetPointer(0));
  ForEach(pointCount, [&](std::size_t id) { positions[id] = spheres.Centers[id]; });

  const vtkNew<vtkIdList> originals;
  originals->SetNumberOfIds(static_cast<vtkIdType>(lines.size()));
  ForEach(lines.size(), [&](std::size_t image) {
    const vtkIdType first = ends[2 * lines[image]];
    vtkIdType& second = ends[2 * lines[image] + 1];
    positions[pointCount + image] = spheres.Centers[first] + spheres.Between(first, second);
    originals->SetId(static_cast<vtkIdType>(image), second);
    second = static_cast<vtkIdType>(pointCount + image);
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

/// Adds the cell arrays to the lines, whose point ids are `ends`.
void DescribeLines(const Blocks& annotated, const octant::ContactSearch& search,
                   const octant::Source<double>& radii, vtkIdType* ends, vtkPolyData* network) {
  const std::size_t lineCount = network->GetNumberOfLines();

  LineArrays arrays(network);
  WriteIds(ends, 0, lineCount, arrays.AddPointIds("FirstId", "FirstBlock", 1, annotated));
  WriteIds(ends, 1, lineCount, arrays.AddPointIds("SecondId", "SecondBlock", 1, annotated));

  const auto measure = [&](const auto& points) {
    const octant::Resident centers(octant::cpuDevice(), points);
    const octant::Resident ownRadii(octant::cpuDevice(), radii);
    const Spheres spheres{centers.view(), ownRadii.view(), search.radius,
                          octant::Metric(search.period)};
    const std::vector<std::size_t> wrapped = MeasureContacts(spheres, ends, lineCount, arrays);
    if (!wrapped.empty()) {
      EndAtImages(spheres, wrapped, ends, network);
    }
  };
  std::visit(measure, JoinPoints(Blocks(network).Parts, GhostPoints::Keep));
  arrays.Show("Overlap");
}

} // namespace

void WriteNetwork(const Blocks& annotated, const octant::PointTree& tree,
                  const octant::ContactSearch& search, const octant::Source<double>& radii,
                  std::size_t contactCount, const octant::Progress& progress,
                  vtkPolyData* network) {
  RequireNetworkMemory(annotated, tree.device(), contactCount);
  const auto admitAny = [](std::size_t /*pairs*/) {};
  const auto ends =
      WriteLines(annotated, contactNetwork(tree, search, admitAny, progress), network);
  DescribeLines(annotated, search, radii, ends->GetPointer(0), network);
  KeepOwnLines(annotated, network);
}

void WriteEmptyNetwork(const Blocks& annotated, vtkPolyData* network) {
  const octant::Buffer<octant::NeighborPair> none(octant::cpuDevice(), 0);
  DescribeLines(annotated, {}, {}, WriteLines(annotated, none, network)->GetPointer(0), network);
}

} // namespace vtkOctant
