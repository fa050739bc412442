#include "vtkOctantExposure.h"

#include <vtkObjectFactory.h>

#include <numeric>

#include "input/Points.h"
#include "rays/exposure.h"
#include "support/Properties.h"
#include "support/Text.h"
#include "trees/Model.h"

using octant::ExposureQuery;
using octant::Vec3d;
using vtkOctant::Column;
using vtkOctant::Counted;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::Model;
using vtkOctant::PrintVector;
using vtkOctant::RequireRange;
using vtkOctant::ToVector;
using vtkOctant::Workload;

namespace {

constexpr const char* DefaultNormalArray = "Normals";
/// The work for one ray, in closest-point searches.
constexpr double QueriesPerRay = 0.5;
/// By vtkOctantExposure::Modes.
constexpr std::array Lights{ExposureQuery::Light::Ambient, ExposureQuery::Light::Suns,
                            ExposureQuery::Light::Viewpoint};

void ValidateSuns(const std::vector<std::array<double, 3>>& suns,
                  const std::vector<double>& weights) {
  if (suns.empty() || suns.size() > ExposureQuery::maxDirections) {
    throw octant::Error("SunDirections has " + Counted(suns.size(), "direction") +
                        ". Give from 1 to " + std::to_string(ExposureQuery::maxDirections) +
                        ", as three numbers each.");
  }
  for (std::size_t sun = 0; sun < suns.size(); ++sun) {
    const Vec3d direction = ToVector(suns[sun].data());
    if (!isUsable(direction) || largestMagnitude(direction) == 0) {
      throw octant::Error("Row " + std::to_string(sun + 1) +
                          " of SunDirections is zero or not finite. Point it toward the sun.");
    }
  }
  if (weights.empty()) {
    return;
  }
  if (weights.size() != suns.size()) {
    throw octant::Error("SunWeights has " + Counted(weights.size(), "weight") + " for " +
                        Counted(suns.size(), "sun") + ". Give one for each, or none.");
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!std::isfinite(sum) || sum <= 0 || *std::min_element(weights.begin(), weights.end()) < 0) {
    throw octant::Error("SunWeights must be finite and not negative, and one must be above 0.");
  }
}

} // namespace

vtkStandardNewMacro(vtkOctantExposure);

vtkOctantExposure::vtkOctantExposure() { this->vtkAlgorithm::SetNumberOfInputPorts(2); }

void vtkOctantExposure::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Mode: " << this->Mode << "\n";
  os << indent << "RayCount: " << this->RayCount << "\n";
  os << indent << "SunDirections:";
  for (const auto& [x, y, z] : this->SunDirections) {
    os << " " << x << " " << y << " " << z;
  }
  os << "\n";
  PrintVector(os, indent, "SunWeights", this->SunWeights);
  PrintVector(os, indent, "Viewpoint", this->Viewpoint);
  os << indent << "MaxDistance: " << this->MaxDistance << "\n";
}

void vtkOctantExposure::AddSunDirection(double x, double y, double z) {
  this->SunDirections.push_back({x, y, z});
  this->Modified();
}

void vtkOctantExposure::RemoveAllSunDirections() {
  this->SunDirections.clear();
  this->Modified();
}

void vtkOctantExposure::AddSunWeight(double weight) {
  this->SunWeights.push_back(weight);
  this->Modified();
}

void vtkOctantExposure::RemoveAllSunWeights() {
  this->SunWeights.clear();
  this->Modified();
}

void vtkOctantExposure::Validate() {
  this->Superclass::Validate();
  RequireRange("Mode", this->Mode, MODE_AMBIENT, MODE_VIEWPOINT);
  vtkOctant::RequireLength("MaxDistance", this->MaxDistance, "for no limit");
  if (this->Mode == MODE_AMBIENT) {
    RequireRange("RayCount", this->RayCount, 1, ExposureQuery::maxDirections);
  } else if (this->Mode == MODE_SUN) {
    ValidateSuns(this->SunDirections, this->SunWeights);
  } else if (!isUsable(ToVector(this->Viewpoint))) {
    throw octant::Error("Viewpoint must be a finite position.");
  }
}

Workload vtkOctantExposure::Estimate(const Inputs& inputs) {
  const std::array<std::size_t, 3> raysByMode{static_cast<std::size_t>(this->RayCount),
                                              this->SunDirections.size(), 1};
  return this->EstimateQueries(inputs, QueriesPerRay * static_cast<double>(raysByMode[this->Mode]) *
                                           static_cast<double>(inputs.Input.Points.Total()));
}

void vtkOctantExposure::WarnOfUnusedLights(Job& job) const {
  const auto isOverhead = [](const auto& sun) { return ToVector(sun.data()) == Vec3d{0, 0, 1}; };
  if (this->Mode != MODE_SUN &&
      !std::all_of(this->SunDirections.begin(), this->SunDirections.end(), isOverhead)) {
    job.Warnings.emplace_back("SunDirections have no effect unless Mode is Sun.");
  }
  if (this->Mode != MODE_VIEWPOINT && !(ToVector(this->Viewpoint) == Vec3d{})) {
    job.Warnings.emplace_back("Viewpoint has no effect unless Mode is Viewpoint.");
  }
}

void vtkOctantExposure::Execute(Job& job) {
  this->WarnOfUnusedLights(job);
  vtkOctant::RequireMemory(job, sizeof(double));
  ExposureQuery query;
  query.light = Lights[this->Mode];
  octant::PointSource normals;
  if (this->Mode != MODE_VIEWPOINT) {
    const std::string name = this->GetSelectedArray(FIRST_FREE_ARRAY, DefaultNormalArray);
    if (name != DefaultNormalArray || HasVectors(job.Input, name)) {
      normals = JoinVectors(job.Input, name, "NormalArray");
    }
  }
  if (this->Mode == MODE_AMBIENT) {
    query.rayCount = this->RayCount;
  } else if (this->Mode == MODE_SUN) {
    for (const auto& direction : this->SunDirections) {
      query.suns.push_back(ToVector(direction.data()));
    }
    query.sunWeights = this->SunWeights;
  } else {
    query.viewpoint = ToVector(this->Viewpoint);
  }
  if (this->MaxDistance > 0) {
    query.maxDistance = this->MaxDistance;
  }
  const Model model = this->FetchModel(job, Materials::Ignore);

  vtkOctant::PointArrays arrays(job.Outputs[0]);
  const Column<double> exposures = arrays.Add<double>("Exposure");
  arrays.Show("Exposure");
  measureExposure(model.GetTree(), model.GetSolids(), query,
                  JoinPoints(job.Input.Parts, vtkOctant::GhostPoints::Keep), normals,
                  SinkInto(exposures), octant::portion(job.Progress, PreparedProgress, 1));
  job.Skip(CountRealPoints(job.Input, exposures, [](double share) { return std::isnan(share); }),
           "point", "Input");
}
