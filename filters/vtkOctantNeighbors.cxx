#include "vtkOctantNeighbors.h"

#include <vtkObjectFactory.h>

#include "input/Points.h"
#include "output/Arrays.h"
#include "output/Lines.h"
#include "pipeline/SearchCost.h"
#include "points/spacing.h"
#include "reports/Graph.h"
#include "support/Properties.h"
#include "trees/SearchedPoints.h"

using vtkOctant::AddField;
using vtkOctant::Blocks;
using vtkOctant::Column;
using vtkOctant::FewestPairs;
using vtkOctant::Inputs;
using vtkOctant::IsChosen;
using vtkOctant::Job;
using vtkOctant::JoinedScalars;
using vtkOctant::PointArrays;
using vtkOctant::RequireLength;
using vtkOctant::RequireMemory;
using vtkOctant::RequireRange;
using vtkOctant::SmallerGraph;
using vtkOctant::Workload;

namespace {

using octant::NeighborSearch;

/// The share of the progress bar that building the tree gets.
constexpr double Built = 0.25;

/// By point. `idCount` is the number of components of NeighborIds, or 0 for no such array.
std::size_t OutputBytes(const Blocks& input, int idCount) {
  const std::size_t idBytes = sizeof(vtkIdType) + (input.IsComposite ? sizeof(int) : 0);
  return 3 * sizeof(double) + sizeof(int) + (1 + idCount) * idBytes;
}

std::size_t SearchBytes(int idCount) {
  return 3 * sizeof(double) + (2 + idCount) * sizeof(std::int32_t);
}

struct Results {
  octant::NeighborResults<octant::Sink> Sinks;
  Column<int> Counts;
};

Results AddResults(PointArrays& arrays, const Blocks& input, int idCount) {
  octant::NeighborResults<octant::Sink> results;
  results.meanDistance = SinkInto(arrays.Add<double>("MeanDistance"));
  const Column<int> counts = arrays.Add<int>("NeighborCount");
  results.count = SinkInto(counts);
  results.nearestId = arrays.AddPointIds("NearestId", "NearestBlock", 1, input);
  results.nearestDistance = SinkInto(arrays.Add<double>("NearestDistance"));
  results.density = SinkInto(arrays.Add<double>("Density"));
  if (idCount > 0) {
    results.ids = arrays.AddPointIds("NeighborIds", "NeighborBlocks", idCount, input);
  }
  arrays.Show("MeanDistance");
  return {results, counts};
}

vtkOctant::Reach ReachOf(const NeighborSearch& search, bool forGraph) {
  const bool isNearest = search.kind == NeighborSearch::Kind::Nearest;
  auto reach = isNearest ? vtkOctant::Reach::Nearest(search.count + 1)
                         : vtkOctant::Reach::Within(search.radius);
  reach.Period = search.period;
  // A line needs only one of its ends to be the other's neighbour. Whether a point is among the
  // nearest of a borrowed one depends on all around that one.
  reach.IsMutual = forGraph;
  reach.GoesTwoSteps = forGraph && isNearest;
  return reach;
}

} // namespace

vtkStandardNewMacro(vtkOctantNeighbors);

vtkOctantNeighbors::vtkOctantNeighbors() { this->vtkAlgorithm::SetNumberOfOutputPorts(2); }

void vtkOctantNeighbors::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Search: " << this->Search << "\n";
  os << indent << "Count: " << this->Count << "\n";
  os << indent << "Radius: " << this->Radius << "\n";
  os << indent << "WriteIds: " << this->WriteIds << "\n";
  os << indent << "WriteGraph: " << this->WriteGraph << "\n";
}

void vtkOctantNeighbors::Validate() {
  RequireRange("Search", this->Search, SEARCH_NEAREST, SEARCH_RADIUS);
  RequireRange("Count", this->Count, 1, NeighborSearch::maxCount);
  if (this->Search == SEARCH_RADIUS) {
    RequireLength("Radius", this->Radius, "to choose it from the data");
  }
}

Workload vtkOctantNeighbors::Estimate(const Inputs& inputs) {
  const std::size_t points = inputs.Input.Points.Total();
  double queriesPerPoint = vtkOctant::NearestSearchCost(this->Count);
  if (this->Search == SEARCH_RADIUS) {
    const std::string array = this->GetSelectedArray(0, "");
    const bool given = IsChosen(array) || this->Radius > 0;
    const double neighbors =
        given ? EstimateNeighborCount(inputs.Input, array, this->Radius) : this->Count;
    queriesPerPoint =
        vtkOctant::RadiusSearchCost(neighbors) + (this->WriteIds ? queriesPerPoint : 0);
  }
  const std::size_t searches = this->WriteGraph ? 3 : 1;
  return PointWorkload(inputs.Input, vtkOctant::QueriesOf(points * searches, queriesPerPoint));
}

void vtkOctantNeighbors::Execute(Job& job) {
  const int idCount = this->WriteIds ? this->Count : 0;
  const std::size_t pointBytes = OutputBytes(job.Input, idCount);
  RequireMemory(job, pointBytes, SearchBytes(idCount),
                "Use fewer points, lower Count, or turn WriteIds off.");

  NeighborSearch search;
  search.count = this->Count;
  search.pointRoundoff = CoarsestRoundoff(job.Input);
  search.period = this->ChoosePeriod(job);

  vtkOctant::SearchedPoints points(job);
  job.Progress(Built);

  const bool isByRadius = this->Search == SEARCH_RADIUS;
  const std::string radiusArray = isByRadius ? this->GetSelectedArray(0, "") : "";
  search.kind = isByRadius ? NeighborSearch::Kind::Radius : NeighborSearch::Kind::Nearest;
  if (isByRadius && !IsChosen(radiusArray)) {
    search.radius = this->Radius > 0 ? this->Radius
                                     : typicalRadius(points.GetAll(), search.count, search.period);
    AddField(job.Fields, "Radius", {search.radius});
  }
  vtkOctant::Reach reach = ReachOf(search, this->WriteGraph);
  if (IsChosen(radiusArray)) {
    reach.Radii = JoinedScalars(job.Input, radiusArray, "RadiusArray").Values;
  }
  const octant::PointTree& tree = points.Cover(reach);

  octant::Buffer<double> radii;
  if (IsChosen(radiusArray)) {
    const JoinedScalars array(job.Input, radiusArray, "RadiusArray");
    radii = upload(job.Device, array.Values);
    search.radii = radii.view();
    search.radiusRoundoff = array.Roundoff;
  } else if (this->WriteGraph && !isByRadius) {
    const std::size_t pairs = FewestPairs(tree.size(), this->Count);
    const auto outputBytes = static_cast<double>(pointBytes * job.Input.Points.Total());
    RequireMemory(outputBytes + vtkOctant::GraphBytes(tree, search, pairs), SmallerGraph);
  }

  const double searched = this->WriteGraph ? 0.5 : 1;
  vtkOctant::DropEarlierResults(job.Outputs[0], "MeanDistance",
                                {"NearestBlock", "NeighborIds", "NeighborBlocks"}, {"Radius"});
  PointArrays arrays(job.Outputs[0]);
  const Results results = AddResults(arrays, job.Input, idCount);
  findNeighbors(tree, search, results.Sinks, octant::portion(job.Progress, Built, searched));
  if (this->WriteGraph && isByRadius) {
    // Duplicate points have no counts yet, just as they have no lines.
    const std::size_t pairs = FewestPairs(results.Counts);
    RequireMemory(vtkOctant::GraphBytes(tree, search, pairs), SmallerGraph);
  }
  points.FillCopies(arrays);

  if (this->WriteGraph) {
    auto* graph = vtkPolyData::SafeDownCast(job.Outputs[1]);
    vtkOctant::WriteGraph(Blocks(job.Outputs[0]), tree, search,
                          octant::portion(job.Progress, searched, 1), graph);
    const vtkOctant::JoinedReader positions(job.Input);
    KeepOwnLines(job.Input, graph, [&](std::size_t point) {
      return isByRadius || points.GetHalo().IsInner(positions[point]);
    });
  }
}
