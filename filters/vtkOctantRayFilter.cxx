#include "vtkOctantRayFilter.h"

#include "input/Points.h"
#include "input/Rays.h"
#include "pipeline/Job.h"
#include "support/Properties.h"

using vtkOctant::RequireLength;

vtkOctantRayFilter::vtkOctantRayFilter() { this->vtkAlgorithm::SetNumberOfInputPorts(2); }

void vtkOctantRayFilter::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  vtkOctant::PrintVector(os, indent, "Direction", this->Direction);
  os << indent << "MinLength: " << this->MinLength << "\n";
  os << indent << "MaxLength: " << this->MaxLength << "\n";
}

void vtkOctantRayFilter::Validate() {
  this->Superclass::Validate();
  RequireLength("MinLength", this->MinLength, "to start at the origin");
  RequireLength("MaxLength", this->MaxLength, "for no limit");
  if (this->MaxLength > 0 && this->MinLength > this->MaxLength) {
    throw octant::Error("MinLength exceeds MaxLength, which leaves nothing of a ray. Lower it.");
  }
}

vtkOctant::InputRays vtkOctantRayFilter::GetRays(vtkOctant::Job& job) {
  vtkOctant::InputRays rays;
  rays.origins = JoinPoints(job.Input.Parts, vtkOctant::GhostPoints::Keep);
  rays.directions =
      JoinVectors(job.Input, this->GetSelectedArray(FIRST_FREE_ARRAY, ""), "DirectionArray");
  rays.direction = vtkOctant::ToVector(this->Direction);
  rays.minLength = this->MinLength;
  if (this->MaxLength > 0) {
    rays.maxLength = this->MaxLength;
  }
  job.Skip(job.Group.Sum(CountUnusable(job.Input)), "point", "Input");
  return rays;
}
