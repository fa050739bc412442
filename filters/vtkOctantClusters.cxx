#include "vtkOctantClusters.h"

#include <vtkMath.h>
#include <vtkObjectFactory.h>

#include "input/Points.h"
#include "output/Arrays.h"
#include "parallel/Clusters.h"
#include "pipeline/SearchCost.h"
#include "points/clusters.h"
#include "points/spacing.h"
#include "support/Properties.h"
#include "trees/SearchedPoints.h"

using vtkOctant::AddField;

namespace {

/// The share of the progress bar that building the tree gets.
constexpr double Built = 0.4;

/// What a chosen radius gives a typical point: enough that an evenly filled region holds together,
/// and that nearly all of its points are core points.
int TypicalNeighborCount(int minPoints) {
  return 2 * std::clamp(minPoints, 8, octant::NeighborSearch::maxCount / 2);
}

struct Results {
  explicit Results(vtkOctant::PointArrays& arrays)
      : Ids(arrays.Add<int>("ClusterId")), Sizes(arrays.Add<int>("ClusterSize")) {
    arrays.Show("ClusterId");
  }

  vtkOctant::Column<int> Ids, Sizes;
};

void AddSummary(vtkFieldData* fields, std::size_t count, double radius) {
  AddField(fields, "ClusterCount", {static_cast<vtkIdType>(count)});
  AddField(fields, "Radius", {radius});
}

} // namespace

vtkStandardNewMacro(vtkOctantClusters);

void vtkOctantClusters::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Radius: " << this->Radius << "\n";
  os << indent << "MinPoints: " << this->MinPoints << "\n";
}

void vtkOctantClusters::Validate() {
  vtkOctant::RequireLength("Radius", this->Radius, "to choose it from the data");
  vtkOctant::RequireRange("MinPoints", this->MinPoints, 1, VTK_INT_MAX);
}

vtkOctant::Workload vtkOctantClusters::Estimate(const vtkOctant::Inputs& inputs) {
  const double neighbors = this->Radius > 0 ? EstimateNeighborCount(inputs.Input, "", this->Radius)
                                            : TypicalNeighborCount(this->MinPoints);
  const std::size_t points = inputs.Input.Points.Total();
  const std::size_t searches = this->MinPoints > 1 ? 2 : 1;
  return PointWorkload(inputs.Input, vtkOctant::QueriesOf(points * searches,
                                                          vtkOctant::RadiusSearchCost(neighbors)));
}

void vtkOctantClusters::Execute(vtkOctant::Job& job) {
  constexpr std::size_t pointBytes = 2 * sizeof(int);
  vtkOctant::RequireMemory(job, pointBytes, pointBytes);

  octant::ClusterSearch search;
  search.minPoints = this->MinPoints;
  search.pointRoundoff = CoarsestRoundoff(job.Input);
  search.period = this->ChoosePeriod(job);

  vtkOctant::SearchedPoints points(job);
  job.Progress(Built);
  search.radius =
      this->Radius > 0
          ? this->Radius
          : typicalRadius(points.GetAll(), TypicalNeighborCount(this->MinPoints), search.period);
  // Whether a neighbour is a core point depends on its own neighbours.
  auto reach = vtkOctant::Reach::Within(search.radius * (this->MinPoints > 1 ? 2 : 1));
  reach.Period = search.period;
  const octant::PointTree& tree = points.Cover(reach);

  vtkOctant::PointArrays arrays(job.Outputs[0]);
  const Results results(arrays);
  std::vector<std::int8_t> cores(points.IsSpread() ? tree.inputSize() : 0);
  const octant::ClusterResults<octant::Sink> sinks{
      SinkInto(results.Ids), SinkInto(results.Sizes),
      points.IsSpread() ? octant::sinkInto(cores.data()) : nullptr};
  std::size_t count = findClusters(tree, search, sinks, octant::portion(job.Progress, Built, 1));
  if (points.IsSpread()) {
    count =
        MergeClusters(job.Input, points.GetHalo().Lent, count, cores, results.Ids, results.Sizes);
  }
  points.FillCopies(arrays);
  AddSummary(job.Fields, count, search.radius);
}

void vtkOctantClusters::ExecuteEmpty(vtkOctant::Job& job) {
  this->ChoosePeriod(job);
  vtkOctant::PointArrays arrays(job.Outputs[0]);
  const Results none(arrays);
  AddSummary(job.Fields, 0, this->Radius > 0 ? this->Radius : vtkMath::Nan());
}
