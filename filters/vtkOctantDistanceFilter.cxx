#include "vtkOctantDistanceFilter.h"

#include "mesh/surface_distance.h"
#include "pipeline/Job.h"
#include "support/Properties.h"

void vtkOctantDistanceFilter::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Sign: " << this->Sign << "\n";
}

void vtkOctantDistanceFilter::Validate() {
  this->Superclass::Validate();
  vtkOctant::RequireRange("Sign", this->Sign, SIGN_AUTOMATIC, SIGN_NONE);
}

octant::Sign vtkOctantDistanceFilter::GetKernelSign() const {
  constexpr std::array signs{octant::Sign::Automatic, octant::Sign::Inside, octant::Sign::Normal,
                             octant::Sign::None};
  return signs[this->Sign];
}
