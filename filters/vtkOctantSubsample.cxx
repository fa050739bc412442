#include "vtkOctantSubsample.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>

#include "input/Points.h"
#include "output/Arrays.h"
#include "output/Extract.h"
#include "pipeline/SearchCost.h"
#include "points/spacing.h"
#include "points/subsample.h"
#include "support/Properties.h"
#include "trees/SearchedPoints.h"

using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::Workload;

namespace {

/// Within the default spacing of a typical point. About a quarter of the points are then kept.
constexpr int DefaultNeighbors = 8;

/// The shares of the progress bar that are done after each step.
constexpr double Built = 0.2;
constexpr double Thinned = 0.9;

} // namespace

vtkStandardNewMacro(vtkOctantSubsample);

void vtkOctantSubsample::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Spacing: " << this->Spacing << "\n";
}

int vtkOctantSubsample::FillOutputPortInformation(int /*port*/, vtkInformation* info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkPolyData");
  return 1;
}

void vtkOctantSubsample::Validate() {
  vtkOctant::RequireLength("Spacing", this->Spacing, "to choose it from the data");
}

vtkOctant::Sharing vtkOctantSubsample::GetSharing(int /*port*/) { return vtkOctant::Sharing::All; }

Workload vtkOctantSubsample::Estimate(const Inputs& inputs) {
  const std::size_t points = inputs.Input.Points.Total();
  return PointWorkload(inputs.Input,
                       vtkOctant::QueriesOf(points, vtkOctant::RadiusSearchCost(DefaultNeighbors)));
}

void vtkOctantSubsample::Execute(Job& job) {
  const vtkOctant::SearchedPoints points(job);
  job.Progress(Built);
  const double spacing =
      this->Spacing > 0 ? this->Spacing : typicalRadius(points.GetAll(), DefaultNeighbors);
  vtkOctant::AddField(job.Fields, "Spacing", {spacing});

  const octant::Buffer<octant::Index> kept =
      subsample(points.GetTree(), spacing, CoarsestRoundoff(job.Input),
                octant::portion(job.Progress, Built, Thinned));
  const auto ids = vtkOctant::NewMapped<octant::Index>(kept.size());
  download(kept, octant::sinkInto(ids.get()));

  auto* output = vtkPolyData::SafeDownCast(job.Outputs[0]);
  const auto idAt = [&](std::size_t index) { return ids.get()[index]; };
  ExtractPoints(job.Input, vtkOctant::Choice::Listed(kept.size(), idAt), output);
  if (output->GetPointData()->GetScalars() == nullptr) {
    output->GetPointData()->SetActiveScalars("OriginalId");
  }
}
