#include "vtkOctantPeriodicFilter.h"

#include "input/Period.h"
#include "output/Arrays.h"
#include "pipeline/Job.h"
#include "support/Properties.h"

using vtkOctant::PrintVector;

void vtkOctantPeriodicFilter::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  PrintVector(os, indent, "Periodic", this->Periodic);
  PrintVector(os, indent, "PeriodicBox", this->PeriodicBox);
  os << indent << "UseDataBox: " << this->UseDataBox << "\n";
}

octant::Vec3d vtkOctantPeriodicFilter::ChoosePeriod(vtkOctant::Job& job) {
  const octant::Vec3d period =
      vtkOctant::ChoosePeriod(job.Input, this->Periodic, this->PeriodicBox, this->UseDataBox);
  vtkOctant::AddField(job.Fields, "Period", {period.x, period.y, period.z});
  return period;
}
