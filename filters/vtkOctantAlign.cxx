#include "vtkOctantAlign.h"

#include <vtkObjectFactory.h>

#include "alignment/align.h"
#include "alignment/copy.h"
#include "input/OuterPoints.h"
#include "mesh/surface_distance.h"
#include "output/Motion.h"
#include "points/nearest_point.h"
#include "points/spacing.h"
#include "reports/DistanceSummary.h"
#include "support/Properties.h"
#include "trees/Model.h"
#include "trees/SearchedPoints.h"

using vtkOctant::AddField;
using vtkOctant::Blocks;
using vtkOctant::Column;
using vtkOctant::GhostPoints;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::PointArrays;
using vtkOctant::RequireRange;
using vtkOctant::TurnedArrays;
using vtkOctant::Workload;

namespace {

/// Where the progress bar stands after each step.
constexpr double Built = 0.1;
constexpr double Prepared = 0.2;
constexpr double Aligned = 0.85;

/// The searches of a usual alignment: for each point, and on the samples.
constexpr std::size_t QueriesPerPoint = 8;
constexpr std::size_t QueriesOnSamples = 100'000;

/// The Target as a mesh if it is one, and else as points.
class Target {
public:
  explicit Target(Job& job) {
    if (HasFaces(job.Reference)) {
      vtkOctant::BodySettings settings;
      settings.Volumes = vtkOctant::VolumeSkin::Outer;
      this->Mesh.emplace(job, job.Reference, "Target", settings,
                         octant::portion(job.Progress, 0, Built));
    } else {
      this->Points.emplace(job, "Target");
    }
  }

  octant::Alignment Align(const Job& job, const octant::AlignmentSettings& settings) const {
    const octant::AlignmentTarget target =
        this->Mesh ? octant::AlignmentTarget(this->Mesh->GetTree(), this->Mesh->GetSolids())
                   : octant::AlignmentTarget(this->Points->GetTree(),
                                             octant::portion(job.Progress, Built, Prepared));
    const octant::PointSource all = JoinPoints(job.Input.Parts, GhostPoints::Drop);
    const octant::PointSource fitted = this->Mesh ? JoinOuterPoints(job.Input) : all;
    const std::optional<octant::Pose> known =
        settings.triesOtherStarts
            ? octant::poseOfCopy(all, JoinPoints(job.Reference.Parts, GhostPoints::Drop))
            : std::nullopt;
    const octant::Progress progress = octant::portion(job.Progress, Prepared, Aligned);
    return known ? alignBy(*known, target, fitted, settings, progress)
                 : align(target, fitted, settings, progress);
  }

  void Measure(const octant::PointSource& points, const octant::Sink<double>& distances,
               const octant::Progress& progress) const {
    if (this->Mesh) {
      surfaceDistance(this->Mesh->GetTree(), {octant::Sign::Automatic, &this->Mesh->GetSolids()},
                      points, {distances, {}, {}}, progress);
    } else {
      nearestPoints(this->Points->GetTree(), octant::infinity, points, {distances}, progress);
    }
  }

  double GetDiagonal() const {
    return this->Mesh ? this->Mesh->GetIndex()->GetDiagonal()
                      : bulkDiagonal(this->Points->GetAll());
  }

private:
  std::optional<vtkOctant::Model> Mesh;
  std::optional<vtkOctant::SearchedPoints> Points;
};

void Report(const octant::Alignment& alignment, Job& job) {
  const auto& [x, y, z] = alignment.pose.rotation.axes;
  const octant::Vec3d origin = alignment.pose({0, 0, 0});
  AddField(
      job.Fields, "Transform",
      {x.x, y.x, z.x, origin.x, x.y, y.y, z.y, origin.y, x.z, y.z, z.z, origin.z, 0., 0., 0., 1.});
  // A spreadsheet view sorts components as text, which would put 10 before 2.
  for (int entry = 0; entry < 16; ++entry) {
    const std::string name = "M" + std::to_string(entry / 4) + std::to_string(entry % 4);
    job.Fields->GetArray("Transform")->SetComponentName(entry, name.c_str());
  }
  AddField(job.Fields, "RMSBefore", {alignment.rmsBefore});
  AddField(job.Fields, "RMSAfter", {alignment.rmsAfter});
  AddField(job.Fields, "Overlap", {alignment.overlap});
  AddField(job.Fields, "Converged", {alignment.hasConverged() ? 1 : 0});
  AddField(job.Fields, "Iterations", {alignment.iterations});
  if (std::isnan(alignment.overlap)) {
    return;
  }
  if (!alignment.isAtRest) {
    job.Warnings.emplace_back(
        "The alignment has not converged. Raise MaxIterations, or start closer with a Transform.");
  } else if (!alignment.isSound) {
    job.Warnings.emplace_back(
        "The alignment has not converged on a pose in which the shapes agree. The pose is wrong, "
        "or the Input and the Target differ in shape or unit: look at Distance. Start closer with "
        "a "
        "Transform, or cut the Input down to the part that lies on the Target.");
  }
}

} // namespace

vtkStandardNewMacro(vtkOctantAlign);

vtkOctantAlign::vtkOctantAlign() { this->vtkAlgorithm::SetNumberOfInputPorts(2); }

void vtkOctantAlign::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "KeptFraction: " << this->KeptFraction << "\n";
  os << indent << "Start: " << this->Start << "\n";
  os << indent << "MaxIterations: " << this->MaxIterations << "\n";
  os << indent << "Tolerance: " << this->Tolerance << "\n";
  os << indent << "TurnAllVectors: " << this->TurnAllVectors << "\n";
}

int vtkOctantAlign::GetOutputType(vtkDataObject* input) { return vtkOctant::MovableTypeOf(input); }

void vtkOctantAlign::Validate() {
  if (std::isnan(this->KeptFraction) || this->KeptFraction <= 0 || this->KeptFraction > 1) {
    throw octant::Error(
        "KeptFraction must be above 0 and at most 1: the largest share of the Input that is "
        "fitted, such as 0.9.");
  }
  RequireRange("Start", this->Start, START_AUTOMATIC, START_AS_GIVEN);
  RequireRange("MaxIterations", this->MaxIterations, 1, 10'000);
  vtkOctant::RequireLength("Tolerance", this->Tolerance, "to choose it from the Target");
}

vtkOctant::Sharing vtkOctantAlign::GetSharing(int /*port*/) { return vtkOctant::Sharing::All; }

Workload vtkOctantAlign::Estimate(const Inputs& inputs) {
  const Blocks& target = inputs.Reference;
  const std::size_t queries = QueriesPerPoint * inputs.Input.Points.Total() + QueriesOnSamples;
  return {std::max(target.Points.Total(), target.CellCount()), queries,
          [&target](const octant::Device& device) {
            return HasFaces(target) ? HasSurfaceIndex(device, target)
                                    : HasPointIndex(device, target);
          }};
}

void vtkOctantAlign::Execute(Job& job) {
  vtkOctant::RequireMovable(job.Input);
  vtkOctant::RequireMemory(job, 4 * sizeof(double) + 1);
  const Target target(job);
  const octant::Alignment alignment =
      target.Align(job, {this->KeptFraction, this->MaxIterations, this->Start == START_AUTOMATIC});
  Report(alignment, job);

  vtkOctant::DropEarlierDistances(job.Outputs[0]);
  MoveRigidly(job.Input, alignment.pose,
              this->TurnAllVectors ? TurnedArrays::All : TurnedArrays::Marked, job.Outputs[0]);
  const Blocks moved(job.Outputs[0]);
  PointArrays arrays(job.Outputs[0]);
  const Column<double> distances = arrays.Add<double>("Distance");
  arrays.Show("Distance");
  target.Measure(JoinPoints(moved.Parts, GhostPoints::Keep), SinkInto(distances),
                 octant::portion(job.Progress, Aligned, 1));
  const double tolerance =
      vtkOctant::ChooseTolerance(this->Tolerance, [&] { return target.GetDiagonal(); });
  job.Skip(SummarizeDistances(moved, distances, tolerance, arrays, job.Fields), "point", "Input");
}
