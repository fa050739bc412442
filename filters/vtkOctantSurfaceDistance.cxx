#include "vtkOctantSurfaceDistance.h"

#include <vtkObjectFactory.h>

#include "input/Points.h"
#include "mesh/surface_distance.h"
#include "reports/DistanceSummary.h"
#include "support/Properties.h"
#include "trees/Model.h"

using vtkOctant::Column;
using vtkOctant::GhostPoints;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::PointArrays;
using vtkOctant::RequireLength;
using vtkOctant::RequireMemory;
using vtkOctant::Workload;

vtkStandardNewMacro(vtkOctantSurfaceDistance);

vtkOctantSurfaceDistance::vtkOctantSurfaceDistance() {
  this->vtkAlgorithm::SetNumberOfInputPorts(2);
}

void vtkOctantSurfaceDistance::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "MaxDistance: " << this->MaxDistance << "\n";
  os << indent << "Tolerance: " << this->Tolerance << "\n";
  os << indent << "WriteClosestPoint: " << this->WriteClosestPoint << "\n";
  os << indent << "WriteClosestCell: " << this->WriteClosestCell << "\n";
}

void vtkOctantSurfaceDistance::Validate() {
  this->Superclass::Validate();
  RequireLength("MaxDistance", this->MaxDistance, "for no limit");
  RequireLength("Tolerance", this->Tolerance, "to choose it from the Surface");
}

Workload vtkOctantSurfaceDistance::Estimate(const Inputs& inputs) {
  return this->EstimateQueries(inputs, static_cast<double>(inputs.Input.Points.Total()));
}

void vtkOctantSurfaceDistance::Execute(Job& job) {
  const std::size_t pointBytes = sizeof(double) + 1 +
                                 (this->WriteClosestPoint ? sizeof(octant::Vec3d) : 0) +
                                 (this->WriteClosestCell ? sizeof(vtkIdType) + sizeof(int) : 0);
  RequireMemory(job.Input.Points.Total(), pointBytes,
                "Use fewer points, or turn WriteClosestPoint and WriteClosestCell off.");

  // Without a sign there is no need to repair the surface.
  std::optional<vtkOctant::Model> model;
  if (this->GetSign() != SIGN_NONE) {
    model.emplace(this->FetchModel(job, Materials::Ignore));
  }
  const auto surface = model
                           ? model->GetIndex()
                           : FetchSurfaceIndex(job, job.Reference, "Surface",
                                               octant::portion(job.Progress, 0, PreparedProgress));

  vtkOctant::DropEarlierDistances(job.Outputs[0]);
  PointArrays arrays(job.Outputs[0]);
  const Column<double> distances = arrays.Add<double>("Distance");
  arrays.Show("Distance");
  octant::DistanceResults<octant::Sink> results;
  results.distance = SinkInto(distances);
  if (this->WriteClosestPoint) {
    results.closestPoint = arrays.AddVectors("ClosestPoint");
  }
  if (this->WriteClosestCell) {
    results.closestTriangle =
        arrays.AddCellIds("ClosestCell", "ClosestBlock", job.Reference, surface->Cells);
  }

  octant::DistanceQuery query{this->GetKernelSign(), model ? &model->GetSolids() : nullptr};
  if (this->MaxDistance > 0) {
    query.maxDistance = this->MaxDistance;
  }
  surfaceDistance(surface->Tree, query, JoinPoints(job.Input.Parts, GhostPoints::Keep), results,
                  octant::portion(job.Progress, PreparedProgress, 1));

  const double tolerance =
      std::min(query.maxDistance,
               vtkOctant::ChooseTolerance(this->Tolerance, [&] { return surface->GetDiagonal(); }));
  const std::size_t unusable =
      SummarizeDistances(job.Input, distances, tolerance, arrays, job.Fields);
  job.Skip(unusable, "point", "Input");
}
