#include "vtkOctantSurfaceDistance.h"

#include <vtkObjectFactory.h>

#include "input/Points.h"
#include "mesh/surface_distance.h"
#include "output/DistanceSummary.h"
#include "trees/Trees.h"

using vtkOctant::AddField;
using vtkOctant::BodyChoice;
using vtkOctant::CellMap;
using vtkOctant::Column;
using vtkOctant::DefaultBodyArray;
using vtkOctant::GhostPoints;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::PointArrays;
using vtkOctant::RequireLength;
using vtkOctant::RequireMemory;
using vtkOctant::RequireRange;
using vtkOctant::Workload;

namespace {

constexpr double DefaultTolerancePerDiagonal = 1e-3;
/// By vtkOctantSurfaceDistance::Signs.
constexpr std::array KernelSigns{octant::Sign::Automatic, octant::Sign::Inside,
                                 octant::Sign::Normal, octant::Sign::None};

} // namespace

vtkStandardNewMacro(vtkOctantSurfaceDistance);

vtkOctantSurfaceDistance::vtkOctantSurfaceDistance() {
  this->vtkAlgorithm::SetNumberOfInputPorts(2);
}

void vtkOctantSurfaceDistance::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Sign: " << this->Sign << "\n";
  os << indent << "BodiesFrom: " << this->BodiesFrom << "\n";
  os << indent << "MaxDistance: " << this->MaxDistance << "\n";
  os << indent << "Tolerance: " << this->Tolerance << "\n";
  os << indent << "WriteClosestPoint: " << this->WriteClosestPoint << "\n";
  os << indent << "WriteClosestCell: " << this->WriteClosestCell << "\n";
}

void vtkOctantSurfaceDistance::Validate() {
  RequireRange("Sign", this->Sign, SIGN_AUTOMATIC, SIGN_NONE);
  RequireRange("BodiesFrom", this->BodiesFrom, BODIES_AUTOMATIC, BODIES_SHELLS);
  RequireLength("MaxDistance", this->MaxDistance, "for no limit");
  RequireLength("Tolerance", this->Tolerance, "to choose it from the Surface");
}

Workload vtkOctantSurfaceDistance::Estimate(const Inputs& inputs) {
  return {inputs.Reference.CellCount(), inputs.Input.Points.Total(),
          [&inputs](const octant::Device& device) {
            return HasSurfaceIndex(device, inputs.Reference);
          }};
}

void vtkOctantSurfaceDistance::Execute(Job& job) {
  const std::size_t pointBytes = sizeof(double) + 1 +
                                 (this->WriteClosestPoint ? sizeof(octant::Vec3d) : 0) +
                                 (this->WriteClosestCell ? sizeof(vtkIdType) + sizeof(int) : 0);
  RequireMemory(static_cast<double>(pointBytes) * static_cast<double>(job.Input.Points.Total()),
                "Use fewer points, or turn WriteClosestPoint and WriteClosestCell off.");

  const auto surface =
      FetchSurfaceIndex(job, job.Reference, "Surface", octant::portion(job.Progress, 0, 0.1));
  job.Progress(0.1);
  std::shared_ptr<const octant::Solids> solids;
  if (this->Sign != SIGN_NONE) {
    const BodyChoice bodies(job.Reference, surface->Cells,
                            static_cast<vtkOctant::BodiesFrom>(this->BodiesFrom),
                            this->GetSelectedArray(0, DefaultBodyArray));
    solids = FetchSolids(job.Reference, *surface, bodies);
    AddField<vtkIdType>(job.Fields, "SolidCount", {solids->solidCount});
    AddField<vtkIdType>(job.Fields, "SheetCount", {solids->sheetCount});
    job.Progress(0.2);
  }

  vtkOctant::DropEarlierResults(job.Outputs[0], "Distance",
                                {"ClosestPoint", "ClosestCell", "ClosestBlock"},
                                {"SolidCount", "SheetCount"});
  PointArrays arrays(job.Outputs[0]);
  const Column<double> distances = arrays.Add<double>("Distance");
  arrays.Show("Distance");
  octant::DistanceResults<octant::Sink> results;
  results.distance = SinkInto(distances);
  if (this->WriteClosestPoint) {
    results.closestPoint = arrays.AddVectors("ClosestPoint");
  }
  if (this->WriteClosestCell) {
    const CellMap& cells = surface->Cells;
    results.closestTriangle = arrays.AddIds(
        "ClosestCell", "ClosestBlock", 1, job.Reference, cells.Triangles,
        [&cells](std::size_t part, std::size_t triangle) { return cells.CellOf(part, triangle); });
  }

  octant::DistanceQuery query{KernelSigns[this->Sign], solids.get()};
  if (this->MaxDistance > 0) {
    query.maxDistance = this->MaxDistance;
  }
  surfaceDistance(surface->Tree, query, JoinPoints(job.Input.Parts, GhostPoints::Keep), results,
                  octant::portion(job.Progress, 0.2, 1));

  const double tolerance = std::min(
      query.maxDistance,
      this->Tolerance > 0 ? this->Tolerance : DefaultTolerancePerDiagonal * surface->Diagonal);
  const std::size_t unusable =
      SummarizeDistances(job.Input, distances, tolerance, arrays, job.Fields);
  job.Skip(unusable, "point", "Input");
}
