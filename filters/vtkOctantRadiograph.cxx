#include "vtkOctantRadiograph.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>

#include "beams/Attenuation.h"
#include "beams/PathArrays.h"
#include "beams/Stage.h"
#include "pipeline/Images.h"
#include "support/Properties.h"
#include "trees/Model.h"

using octant::Vec3d;
using octant::Window;
using vtkOctant::Attenuation;
using vtkOctant::Catalog;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::Model;
using vtkOctant::PrintVector;
using vtkOctant::RequireLength;
using vtkOctant::RequireRange;
using vtkOctant::Stage;
using vtkOctant::ToVector;
using vtkOctant::UnitVector;
using vtkOctant::Workload;

namespace {

constexpr int MostPixelsPerSide = 1 << 15;

Vec3d ToPosition(const std::string& property, const double* values) {
  if (!isUsable(ToVector(values))) {
    throw octant::Error(property + " is not finite. Give a position.");
  }
  return ToVector(values);
}

/// Sums the shares of the kernels' bodies for each of the user's.
std::vector<double> ByPlace(const std::vector<double>& shares, const Catalog& bodies) {
  std::vector<double> sums(bodies.Ids.size());
  for (std::size_t body = 0; body < shares.size(); ++body) {
    sums[bodies.Places[body]] += shares[body];
  }
  return sums;
}

Window WindowOf(const int* extent) {
  const auto index = [](int value) { return static_cast<octant::Index>(value); };
  const bool isEmpty = extent[5] < extent[4];
  return {index(extent[0]), index(extent[2]), isEmpty ? 0 : index(extent[1] - extent[0] + 1),
          index(extent[3] - extent[2] + 1)};
}

bool Holds(const Window& outer, const Window& inner) {
  return outer.holds(inner.firstColumn, inner.firstRow) &&
         outer.holds(inner.firstColumn + inner.columns - 1, inner.firstRow + inner.rows - 1);
}

/// Of the ranks' tiles.
octant::PathTotals JoinTotals(const vtkOctant::Ranks& ranks, const octant::PathTotals& own) {
  octant::PathTotals all;
  all.missingMaterial = ranks.Reduce(own.missingMaterial, octant::lesser<octant::Index>);
  all.energy = ranks.Reduce(own.energy, std::plus<>());
  std::vector<double> shares = own.absorbed;
  for (double& share : shares) {
    share = own.energy > 0 ? share * (own.energy / all.energy) : 0;
  }
  all.absorbed.resize(shares.size());
  for (const std::vector<double>& part : ranks.GatherLists(std::move(shares))) {
    std::transform(part.begin(), part.end(), all.absorbed.begin(), all.absorbed.begin(),
                   std::plus<>());
  }
  return all;
}

} // namespace

vtkStandardNewMacro(vtkOctantRadiograph);

void vtkOctantRadiograph::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Beam: " << this->Beam << "\n";
  os << indent << "Placement: " << this->Placement << "\n";
  PrintVector(os, indent, "Direction", this->Direction);
  os << indent << "SourceDistance: " << this->SourceDistance << "\n";
  PrintVector(os, indent, "SourcePosition", this->SourcePosition);
  PrintVector(os, indent, "DetectorCenter", this->DetectorCenter);
  PrintVector(os, indent, "DetectorNormal", this->DetectorNormal);
  PrintVector(os, indent, "DetectorUp", this->DetectorUp);
  PrintVector(os, indent, "DetectorSize", this->DetectorSize);
  PrintVector(os, indent, "Pixels", this->Pixels);
  this->Spectrum.Print(os, indent);
  os << indent << "WriteMaterialLengths: " << this->WriteMaterialLengths << "\n";
  os << indent << "WriteBandTransmissions: " << this->WriteBandTransmissions << "\n";
}

int vtkOctantRadiograph::FillOutputPortInformation(int /*port*/, vtkInformation* info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkImageData");
  return 1;
}

void vtkOctantRadiograph::Validate() {
  this->Superclass::Validate();
  this->Spectrum.Validate();
  RequireRange("Beam", this->Beam, BEAM_PARALLEL, BEAM_CONE);
  RequireRange("Placement", this->Placement, PLACEMENT_AUTOMATIC, PLACEMENT_MANUAL);
  RequireLength("SourceDistance", this->SourceDistance, "to choose it from the Input");
  for (const double side : this->DetectorSize) {
    RequireLength("DetectorSize", side, "to choose it");
  }
}

std::array<int, 3> vtkOctantRadiograph::PlanImage() {
  const auto [columns, rows] = this->Pixels;
  if (std::max(columns, rows) > MostPixelsPerSide) {
    vtkOctant::RequireMemory(sizeof(double) * static_cast<double>(columns) * rows, "Lower Pixels.");
  }
  RequireRange("Pixels", columns, 1, MostPixelsPerSide);
  RequireRange("Pixels", rows, 1, MostPixelsPerSide);
  return {columns, rows, 1};
}

Workload vtkOctantRadiograph::Estimate(const Inputs& inputs) {
  constexpr double queriesPerPixel = 1.5;
  return this->EstimateQueries(inputs, queriesPerPixel * this->Pixels[0] * this->Pixels[1],
                               Materials::Use);
}

Stage vtkOctantRadiograph::SetStage(const Model& model) const {
  const octant::Box& bounds = model.GetIndex()->Bounds;
  const bool isManual = this->IsPlacedManually();
  octant::Beam beam{this->Beam == BEAM_CONE};
  if (isManual && beam.isCone) {
    beam.source = ToPosition("SourcePosition", this->SourcePosition);
  } else {
    beam.direction = UnitVector("Direction", ToVector(this->Direction));
  }
  Stage stage = isManual ? Stage(beam, ToPosition("DetectorCenter", this->DetectorCenter),
                                 UnitVector("DetectorNormal", ToVector(this->DetectorNormal)))
                         : Stage::Around(bounds, beam.isCone, beam.direction, this->SourceDistance);
  stage.Turn(ToVector(this->DetectorUp));
  stage.Frame(bounds, {this->DetectorSize[0], this->DetectorSize[1]},
              {this->Pixels[0], this->Pixels[1]});
  return stage;
}

bool vtkOctantRadiograph::HasPose() const {
  const bool isDefault = ToVector(this->SourcePosition) == Vec3d{} &&
                         ToVector(this->DetectorCenter) == Vec3d{} &&
                         ToVector(this->DetectorNormal) == Vec3d{0, 0, 1};
  return !isDefault;
}

bool vtkOctantRadiograph::IsPlacedManually() const {
  // A detector of a given size may be meant to stand at the origin, but no cone can start there
  // too.
  const bool isSized = this->DetectorSize[0] > 0 || this->DetectorSize[1] > 0;
  return this->Placement == PLACEMENT_MANUAL &&
         (this->HasPose() || (isSized && this->Beam == BEAM_PARALLEL));
}

void vtkOctantRadiograph::Execute(Job& job) {
  const Attenuation attenuation(this->Spectrum);
  const Model model = this->FetchModel(job, Materials::Use);
  const Catalog bodies = model.ListBodies();
  const Catalog materials = model.ListMaterials();
  model.WarnOfOpenBodies(job, Model::Holes::Capped);
  if (this->Placement == PLACEMENT_AUTOMATIC && this->HasPose()) {
    job.Warnings.emplace_back(
        "SourcePosition, DetectorCenter and DetectorNormal have no effect unless Placement is "
        "Manual.");
  }

  const Stage stage = this->SetStage(model);
  auto* image = vtkImageData::SafeDownCast(job.Outputs[0]);
  stage.Place(image);
  const bool attenuates = attenuation.GetBandCount() > 0;
  const octant::PathResults results =
      AddPathArrays(image, materials, attenuation.GetBandCount(),
                    {this->WriteMaterialLengths, this->WriteBandTransmissions}, "Lower Pixels");
  vtkOctant::PointArrays(image).Show(attenuates ? "Transmission" : "PathLength");
  const auto trace = [&, media = attenuation.MediaOf(materials)](Window shown, Window counted,
                                                                 const octant::PathResults& sinks,
                                                                 double from, double to) {
    return takeRadiograph(model.GetTree(), model.GetSolids(), media, stage.GetBeam(),
                          stage.GetDetector(), shown, counted, sinks,
                          octant::portion(job.Progress, from, to));
  };
  // The energies are those of the whole detector, whatever part of it is shown.
  const Window shown = WindowOf(image->GetExtent());
  const Window tile = WindowOf(vtkOctant::TileOf(this->GetPlannedImage(), job.Group).data());
  const bool needsMore = attenuates && !Holds(shown, tile);
  octant::PathTotals totals = trace(shown, tile, results, PreparedProgress, needsMore ? 0.5 : 1);
  if (needsMore) {
    totals = trace(tile, tile, {}, 0.5, 1);
  }
  totals = JoinTotals(job.Group, totals);
  attenuation.RequireCovered(totals, materials);

  stage.AddFields(job.Fields);
  bodies.AddFields(job.Fields, "Body");
  materials.AddFields(job.Fields, "Material");
  if (attenuates) {
    vtkOctant::AddFieldRows(job.Fields, "AbsorbedEnergy", ByPlace(totals.absorbed, bodies));
  }
}
