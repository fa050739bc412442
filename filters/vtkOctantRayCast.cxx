#include "vtkOctantRayCast.h"

#include <vtkObjectFactory.h>

#include "input/Rays.h"
#include "rays/ray_cast.h"
#include "trees/Model.h"

using vtkOctant::Both;
using vtkOctant::Catalog;
using vtkOctant::Column;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::Model;
using vtkOctant::Workload;

vtkStandardNewMacro(vtkOctantRayCast);

Workload vtkOctantRayCast::Estimate(const Inputs& inputs) {
  return this->EstimateQueries(inputs, static_cast<double>(inputs.Input.Points.Total()),
                               Materials::Use);
}

void vtkOctantRayCast::Execute(Job& job) {
  const std::size_t pointBytes = sizeof(double) + 2 * sizeof(octant::Vec3d) + sizeof(vtkIdType) +
                                 (job.Reference.IsComposite ? 3 : 2) * sizeof(int);
  vtkOctant::RequireMemory(job, pointBytes);
  const vtkOctant::InputRays rays = this->GetRays(job);
  const Model model = this->FetchModel(job, Materials::Use);
  const Catalog bodies = model.ListBodies();
  const Catalog materials = model.ListCellMaterials();
  bodies.AddFields(job.Fields, "Body");
  materials.AddFields(job.Fields, "Material");

  vtkOctant::DropEarlierResults(job.Outputs[0], "HitDistance", {"HitBlock"}, {});
  vtkOctant::PointArrays arrays(job.Outputs[0]);
  octant::Hits<octant::Sink> hits;
  hits.distance = SinkInto(arrays.Add<double>("HitDistance"));
  hits.point = arrays.AddVectors("HitPoint");
  hits.normal = arrays.AddVectors("HitNormal");
  hits.triangle = arrays.AddCellIds("HitCell", "HitBlock", job.Reference, model.GetCells());
  const Column<int> hitBodies = arrays.Add<int>("HitBody");
  hits.body = bodies.SinkInto(hitBodies);
  const Column<int> hitMaterials = arrays.Add<int>("HitMaterial");
  if (model.HasMaterialArray()) {
    hits.triangle = Both(hits.triangle, model.SinkOfCellMaterials(hitMaterials));
  } else {
    hits.body = Both(hits.body, materials.SinkInto(hitMaterials));
  }
  arrays.Show("HitDistance");

  castRays(model.GetTree(), model.GetSolids(), rays, hits,
           octant::portion(job.Progress, PreparedProgress, 1));
  const std::size_t hitCount =
      CountRealPoints(job.Input, hitBodies, [](int body) { return body >= 0; });
  vtkOctant::AddField(job.Fields, "HitCount", {static_cast<vtkIdType>(hitCount)});
}
