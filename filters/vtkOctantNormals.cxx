#include "vtkOctantNormals.h"

#include <vtkObjectFactory.h>
#include <vtkPointData.h>

#include "input/Points.h"
#include "output/Arrays.h"
#include "pipeline/SearchCost.h"
#include "points/normals.h"
#include "support/Properties.h"
#include "trees/SearchedPoints.h"

using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::PrintVector;
using vtkOctant::RequireRange;
using vtkOctant::ToVector;
using vtkOctant::Workload;

namespace {

using octant::NeighborSearch;

/// The share of the progress bar that building the tree gets.
constexpr double Built = 0.15;

/// By point: the results, and what the kernels need beside them without and with the votes.
constexpr std::size_t OutputBytes = 6 * sizeof(double);
constexpr std::size_t FittingBytes = 56;
constexpr std::size_t VotingBytes = 160;

octant::Orientation OrientationOf(vtkOctantNormals& filter) {
  using Kind = octant::Orientation::Kind;
  switch (filter.GetOrientation()) {
    case vtkOctantNormals::ORIENTATION_CONSISTENT:
      return {Kind::Consistent};
    case vtkOctantNormals::ORIENTATION_VIEWPOINT:
      return {Kind::Viewpoint, ToVector(filter.GetViewpoint())};
    case vtkOctantNormals::ORIENTATION_DIRECTION:
      return {Kind::Direction, ToVector(filter.GetDirection())};
    default:
      return {Kind::None};
  }
}

} // namespace

vtkStandardNewMacro(vtkOctantNormals);

void vtkOctantNormals::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Count: " << this->Count << "\n";
  os << indent << "Radius: " << this->Radius << "\n";
  os << indent << "Orientation: " << this->Orientation << "\n";
  PrintVector(os, indent, "Viewpoint", this->Viewpoint);
  PrintVector(os, indent, "Direction", this->Direction);
}

void vtkOctantNormals::Validate() {
  vtkOctant::RequireLength("Radius", this->Radius, "to take the Count nearest");
  if (this->Radius == 0) {
    RequireRange("Count", this->Count, 2, NeighborSearch::maxCount);
  }
  RequireRange("Orientation", this->Orientation, ORIENTATION_CONSISTENT, ORIENTATION_NONE);
  if (this->Orientation == ORIENTATION_VIEWPOINT && !isUsable(ToVector(this->Viewpoint))) {
    throw octant::Error("Viewpoint must be a finite position.");
  }
  const octant::Vec3d direction = ToVector(this->Direction);
  if (this->Orientation == ORIENTATION_DIRECTION &&
      (!isUsable(direction) || largestMagnitude(direction) == 0)) {
    throw octant::Error("Direction must be finite and not zero.");
  }
}

vtkOctant::Sharing vtkOctantNormals::GetSharing(int /*port*/) {
  // A consistent sense passes through the whole of a shape.
  return this->Orientation == ORIENTATION_CONSISTENT ? vtkOctant::Sharing::All
                                                     : vtkOctant::Sharing::Own;
}

Workload vtkOctantNormals::Estimate(const Inputs& inputs) {
  const std::size_t searches = this->Orientation == ORIENTATION_CONSISTENT ? 2 : 1;
  const double cost = SearchCost(inputs.Input, this->Count, this->Radius);
  const std::size_t points = inputs.Input.Points.Total();
  return PointWorkload(inputs.Input, vtkOctant::QueriesOf(points * searches, cost));
}

void vtkOctantNormals::Execute(Job& job) {
  const std::size_t working =
      this->Orientation == ORIENTATION_CONSISTENT ? VotingBytes : FittingBytes;
  vtkOctant::RequireMemory(job, OutputBytes, working);

  NeighborSearch search;
  search.pointRoundoff = CoarsestRoundoff(job.Input);
  if (this->Radius > 0) {
    search.kind = NeighborSearch::Kind::Radius;
    search.radius = this->Radius;
  } else {
    search.count = this->Count;
  }

  vtkOctant::SearchedPoints points(job);
  const octant::PointTree& tree =
      points.Cover(this->Radius > 0 ? vtkOctant::Reach::Within(this->Radius)
                                    : vtkOctant::Reach::Nearest(this->Count + 1));
  job.Progress(Built);

  vtkOctant::PointArrays arrays(job.Outputs[0]);
  const octant::NormalResults<octant::Sink> results{
      arrays.AddVectors("Normals"), SinkInto(arrays.Add<double>("Curvature")),
      SinkInto(arrays.Add<double>("Planarity")), SinkInto(arrays.Add<double>("Linearity"))};
  estimateNormals(tree, search, OrientationOf(*this), results,
                  octant::portion(job.Progress, Built, 1));
  points.FillCopies(arrays);
  arrays.Show("Curvature");
  for (const vtkOctant::Block& block : vtkOctant::Blocks(job.Outputs[0]).Parts) {
    block.Data->GetPointData()->SetActiveNormals("Normals");
  }
}
