#include "vtkOctantOutliers.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>

#include "output/Arrays.h"
#include "output/Extract.h"
#include "parallel/SpreadPopulation.h"
#include "pipeline/SearchCost.h"
#include "points/outliers.h"
#include "support/Properties.h"
#include "trees/SearchedPoints.h"

using vtkOctant::Column;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::Workload;

namespace {

/// The shares of the progress bar at which the tree is built, and the points are scored.
constexpr double Built = 0.25;
constexpr double Scored = 0.9;

/// By point: the results, and what the kernels need beside them.
constexpr std::size_t OutputBytes = sizeof(double) + 1;
constexpr std::size_t ScoringBytes = 32;

/// Judges the scores as they arrive, which saves a download.
octant::Sink<double> JudgeInto(const Column<signed char>& verdicts, double threshold) {
  const auto judge = [threshold](double score) -> signed char {
    return std::isnan(score) ? -1 : score > threshold ? 1 : 0;
  };
  return [=](std::size_t first, std::size_t count, const double* chunk) {
    verdicts.Scatter(first, count, chunk,
                     [&](const double* scores, signed char* target, std::size_t size) {
                       std::transform(scores, scores + size, target, judge);
                     });
  };
}

} // namespace

vtkStandardNewMacro(vtkOctantOutliers);

void vtkOctantOutliers::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Count: " << this->Count << "\n";
  os << indent << "Threshold: " << this->Threshold << "\n";
  os << indent << "Remove: " << this->Remove << "\n";
}

void vtkOctantOutliers::SetRemove(bool remove) {
  if (std::exchange(this->Remove, remove) != remove) {
    this->GetOutputPortInformation(0)->Set(vtkDataObject::DATA_TYPE_NAME(),
                                           remove ? "vtkPolyData" : "vtkDataObject");
    this->Modified();
  }
}

void vtkOctantOutliers::Validate() {
  vtkOctant::RequireRange("Count", this->Count, 1, octant::NeighborSearch::maxCount);
  if (!(this->Threshold > 0)) {
    throw octant::Error("Threshold must be above 0. An ordinary point scores about 1.");
  }
}

Workload vtkOctantOutliers::Estimate(const Inputs& inputs) {
  const std::size_t points = inputs.Input.Points.Total();
  return PointWorkload(inputs.Input,
                       vtkOctant::QueriesOf(points, vtkOctant::NearestSearchCost(this->Count)));
}

void vtkOctantOutliers::Execute(Job& job) {
  vtkOctant::RequireMemory(job, OutputBytes, ScoringBytes);
  vtkOctant::SearchedPoints points(job);
  auto reach = vtkOctant::Reach::Nearest(this->Count + 1);
  reach.GoesTwoSteps = reach.CountsCopiesOnce = true;
  const octant::PointTree& tree = points.Cover(reach);
  const auto whole = points.IsSpread() ? std::optional(SurveyCloud(job.Input)) : std::nullopt;
  job.Progress(Built);

  const auto annotated = this->Remove ? vtkOctant::CopyOfLeaves(job.Input.Whole)
                                      : vtkSmartPointer<vtkDataObject>(job.Outputs[0]);
  vtkOctant::PointArrays arrays(annotated);
  const Column<signed char> verdicts = arrays.Add<signed char>("Outlier");
  const Column<double> scores = arrays.Add<double>("OutlierScore");
  arrays.Show(this->Remove ? "OutlierScore" : "Outlier");
  download(scoreOutliers(tree, this->Count, octant::portion(job.Progress, Built, Scored),
                         whole ? &*whole : nullptr),
           vtkOctant::Both(SinkInto(scores), JudgeInto(verdicts, this->Threshold)));

  const std::size_t outliers =
      CountRealPoints(job.Input, verdicts, [](signed char verdict) { return verdict == 1; });
  vtkOctant::AddField(job.Fields, "OutlierCount", {static_cast<vtkIdType>(outliers)});

  if (this->Remove) {
    // Ghosts have no answer yet, so they go too.
    const auto isKept = [&](std::size_t point) { return verdicts[point] == 0; };
    ExtractPoints(vtkOctant::Blocks(annotated),
                  vtkOctant::Choice::Where(job.Input.Points.Total(), isKept),
                  vtkPolyData::SafeDownCast(job.Outputs[0]));
  } else {
    points.FillCopies(arrays);
  }
}
