#include "vtkOctantCloudDistance.h"

#include <vtkObjectFactory.h>

#include "input/Points.h"
#include "pipeline/SearchCost.h"
#include "points/nearest_point.h"
#include "points/spacing.h"
#include "reports/DistanceSummary.h"
#include "support/Properties.h"
#include "trees/SearchedPoints.h"

using vtkOctant::Column;
using vtkOctant::GhostPoints;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::PointArrays;
using vtkOctant::RequireLength;
using vtkOctant::Workload;

namespace {

/// The share of the progress bar that building the tree gets.
constexpr double Built = 0.25;

} // namespace

vtkStandardNewMacro(vtkOctantCloudDistance);

vtkOctantCloudDistance::vtkOctantCloudDistance() { this->vtkAlgorithm::SetNumberOfInputPorts(2); }

void vtkOctantCloudDistance::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "MaxDistance: " << this->MaxDistance << "\n";
  os << indent << "Tolerance: " << this->Tolerance << "\n";
}

void vtkOctantCloudDistance::Validate() {
  RequireLength("MaxDistance", this->MaxDistance, "for no limit");
  RequireLength("Tolerance", this->Tolerance, "to choose it from the Source");
}

Workload vtkOctantCloudDistance::Estimate(const Inputs& inputs) {
  const std::size_t points = inputs.Input.Points.Total();
  return PointWorkload(inputs.Reference,
                       vtkOctant::QueriesOf(points, vtkOctant::NearestSearchCost(1)));
}

void vtkOctantCloudDistance::Execute(Job& job) {
  vtkOctant::RequireMemory(job, 4 * sizeof(double) + sizeof(vtkIdType) + sizeof(int) + 1);
  const double maxDistance = this->MaxDistance > 0 ? this->MaxDistance : octant::infinity;
  vtkOctant::SearchedPoints source(job, "Source");
  const double tolerance = std::min(maxDistance, vtkOctant::ChooseTolerance(this->Tolerance, [&] {
                                      return bulkDiagonal(source.GetAll());
                                    }));
  const octant::PointTree& tree = source.Cover(vtkOctant::Reach::Nearest(1, maxDistance));
  job.Progress(Built);

  vtkOctant::DropEarlierDistances(job.Outputs[0]);
  PointArrays arrays(job.Outputs[0]);
  const Column<double> distances = arrays.Add<double>("Distance");
  arrays.Show("Distance");
  const octant::NearestPointResults<octant::Sink> results{
      SinkInto(distances), arrays.AddPointIds("NearestId", "NearestBlock", 1, job.Reference),
      arrays.AddVectors("Offset")};
  nearestPoints(tree, maxDistance, JoinPoints(job.Input.Parts, GhostPoints::Keep), results,
                octant::portion(job.Progress, Built, 1));

  job.Skip(SummarizeDistances(job.Input, distances, tolerance, arrays, job.Fields), "point",
           "Input");
}
