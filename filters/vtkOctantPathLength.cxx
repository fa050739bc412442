#include "vtkOctantPathLength.h"

#include <vtkObjectFactory.h>

#include "beams/Attenuation.h"
#include "beams/PathArrays.h"
#include "beams/Segments.h"
#include "input/Rays.h"

using vtkOctant::Attenuation;
using vtkOctant::Catalog;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::Model;
using vtkOctant::Workload;

vtkStandardNewMacro(vtkOctantPathLength);

vtkOctantPathLength::vtkOctantPathLength() { this->vtkAlgorithm::SetNumberOfOutputPorts(2); }

void vtkOctantPathLength::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  this->Spectrum.Print(os, indent);
  os << indent << "WriteMaterialLengths: " << this->WriteMaterialLengths << "\n";
  os << indent << "WriteBandTransmissions: " << this->WriteBandTransmissions << "\n";
  os << indent << "WriteSegments: " << this->WriteSegments << "\n";
}

void vtkOctantPathLength::Validate() {
  this->Superclass::Validate();
  this->Spectrum.Validate();
}

Workload vtkOctantPathLength::Estimate(const Inputs& inputs) {
  const double passes = this->WriteSegments ? 2 : 1;
  constexpr double queriesPerRay = 2;
  return this->EstimateQueries(
      inputs, passes * queriesPerRay * static_cast<double>(inputs.Input.Points.Total()),
      Materials::Use);
}

void vtkOctantPathLength::Execute(Job& job) {
  const Attenuation attenuation(this->Spectrum);
  const vtkOctant::InputRays rays = this->GetRays(job);
  const Model model = this->FetchModel(job, Materials::Use);
  const Catalog materials = model.ListMaterials();
  model.WarnOfOpenBodies(job, Model::Holes::Capped);

  const octant::PathResults results =
      AddPathArrays(job.Outputs[0], materials, attenuation.GetBandCount(),
                    {this->WriteMaterialLengths, this->WriteBandTransmissions}, "Use fewer points");
  vtkOctant::PointArrays(job.Outputs[0]).Show("PathLength");
  const double measured = this->WriteSegments ? 0.5 : 1;
  const octant::PathTotals totals =
      measurePaths(model.GetTree(), model.GetSolids(), attenuation.MediaOf(materials), rays,
                   results, octant::portion(job.Progress, PreparedProgress, measured));
  attenuation.RequireCovered(totals, materials);

  if (this->WriteSegments) {
    vtkOctant::WriteSegments(model, job.Input, rays, totals.stretchCount,
                             octant::portion(job.Progress, measured, 1),
                             vtkPolyData::SafeDownCast(job.Outputs[1]));
  }
  model.ListBodies().AddFields(job.Fields, "Body");
  materials.AddFields(job.Fields, "Material");
}
