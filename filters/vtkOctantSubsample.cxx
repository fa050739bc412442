#include "vtkOctantSubsample.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>

#include "input/Points.h"
#include "output/Arrays.h"
#include "output/Extract.h"
#include "points/spacing.h"
#include "points/subsample.h"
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
  return PointWorkload(inputs.Input, points);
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
  std::vector<std::size_t> chosen(kept.size());
  octant::download<octant::Index>(
      kept, [&](std::size_t first, std::size_t count, const octant::Index* ids) {
        std::copy_n(ids, count, chosen.data() + first);
      });

  auto* output = vtkPolyData::SafeDownCast(job.Outputs[0]);
  ExtractPoints(job.Input, std::move(chosen), output);
  if (output->GetPointData()->GetScalars() == nullptr) {
    output->GetPointData()->SetActiveScalars("OriginalId");
  }
}
