#include "vtkOctantBodyFilter.h"

#include "support/Properties.h"
#include "trees/Model.h"

using vtkOctant::Blocks;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::Model;
using vtkOctant::Workload;

void vtkOctantBodyFilter::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "BodiesFrom: " << this->BodiesFrom << "\n";
}

void vtkOctantBodyFilter::Validate() {
  vtkOctant::RequireRange("BodiesFrom", this->BodiesFrom, BODIES_AUTOMATIC, BODIES_SHELLS);
}

vtkOctant::Sharing vtkOctantBodyFilter::GetSharing(int port) {
  return this->HasSurface() && port == 0 ? vtkOctant::Sharing::Own : vtkOctant::Sharing::AllCells;
}

vtkOctant::BodySettings vtkOctantBodyFilter::GetBodySettings(Materials materials) {
  vtkOctant::BodySettings settings{static_cast<vtkOctant::BodiesFrom>(this->BodiesFrom),
                                   this->GetSelectedArray(BODY_ARRAY, vtkOctant::DefaultBodyArray)};
  if (materials == Materials::Use) {
    settings.MaterialArray =
        this->GetSelectedArray(MATERIAL_ARRAY, vtkOctant::DefaultMaterialArray);
  }
  if (!this->DividesVolumes()) {
    settings.Volumes = vtkOctant::VolumeSkin::Outer;
  }
  return settings;
}

Workload vtkOctantBodyFilter::EstimateQueries(const Inputs& inputs, double queries,
                                              Materials materials) {
  constexpr double mostQueries = 1e18;
  // With its repair and its ray tree, a triangle takes as long as so many points.
  constexpr std::size_t pointsPerTriangle = 5;
  const Blocks& mesh = this->HasSurface() ? inputs.Reference : inputs.Input;
  const auto hasTree = [&mesh,
                        settings = this->GetBodySettings(materials)](const octant::Device& device) {
    return HasSurfaceIndex(device, mesh, octant::TriangleTree::defaultLeafSize,
                           FindRegionArrays(mesh, settings));
  };
  return {pointsPerTriangle * mesh.CellCount(),
          static_cast<std::size_t>(std::min(queries, mostQueries)), hasTree};
}

Model vtkOctantBodyFilter::FetchModel(Job& job, Materials materials) {
  return {job, this->HasSurface() ? job.Reference : job.Input,
          this->HasSurface() ? "Surface" : "Input", this->GetBodySettings(materials),
          octant::portion(job.Progress, 0, PreparedProgress)};
}
