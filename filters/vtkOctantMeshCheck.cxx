#include "vtkOctantMeshCheck.h"

#include <vtkObjectFactory.h>

#include "reports/Defects.h"
#include "trees/Model.h"

using octant::Body;
using octant::Flaws;
using vtkOctant::AddField;
using vtkOctant::AddFieldRows;
using vtkOctant::ByTriangle;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::Model;
using vtkOctant::Workload;

namespace {

/// The work for one triangle, in closest-point searches.
constexpr double QueriesPerTriangle = 4;

void AddBodyFields(const vtkOctant::Catalog& catalog, const std::vector<Body>& bodies,
                   std::size_t shellCount, vtkFieldData* fields) {
  std::vector<double> areas;
  std::vector<double> volumes;
  std::vector<vtkIdType> holes;
  for (const Body& body : bodies) {
    if (body.kind != Body::Kind::Nothing) {
      areas.push_back(body.area);
      volumes.push_back(body.kind == Body::Kind::Solid ? body.volume : octant::notANumber);
      holes.push_back(body.holeCount);
    }
  }
  AddField(fields, "ShellCount", {static_cast<vtkIdType>(shellCount)});
  catalog.AddFields(fields, "Body");
  AddFieldRows(fields, "BodyArea", areas);
  AddFieldRows(fields, "BodyVolume", volumes);
  AddFieldRows(fields, "BodyHoleCount", holes);
}

void Check(Job& job, const Model& model, const octant::Progress& progress) {
  const ByTriangle<Flaws> flaws(model.GetCells());
  const ByTriangle<std::int32_t> shells(model.GetCells());
  checkMesh(model.GetTree(), model.GetSolids(), {flaws.GetSink(), shells.GetSink()}, progress);
  WriteDefects(model.GetCells(), flaws, shells, job.Outputs[0], job.Fields);
  AddBodyFields(model.ListBodies(), model.GetBodies(), model.GetSolids().shells.size(), job.Fields);
}

/// A mesh without any area has no tree.
void FlagAllAsDegenerate(Job& job) {
  const vtkOctant::CellMap cells = vtkOctant::Triangulation(job.Input).GetCells();
  const ByTriangle<Flaws> flaws(cells);
  const ByTriangle<std::int32_t> shells(cells);
  flaws.Fill(octant::flaw::degenerate);
  shells.Fill(-1);
  WriteDefects(cells, flaws, shells, job.Outputs[0], job.Fields);
  AddBodyFields({}, {}, 0, job.Fields);
  AddField<vtkIdType>(job.Fields, "SolidCount", {0});
  AddField<vtkIdType>(job.Fields, "SheetCount", {0});
}

} // namespace

vtkStandardNewMacro(vtkOctantMeshCheck);

Workload vtkOctantMeshCheck::Estimate(const Inputs& inputs) {
  return this->EstimateQueries(inputs,
                               QueriesPerTriangle * static_cast<double>(inputs.Input.CellCount()));
}

void vtkOctantMeshCheck::Execute(Job& job) {
  vtkOctant::RequireMemory(job.Input.CellCount(), vtkOctant::DefectBytesPerCell,
                           "Use fewer cells, or extract the surface of a volume first.");
  try {
    Check(job, this->FetchModel(job, Materials::Ignore),
          octant::portion(job.Progress, PreparedProgress, 1));
  } catch (const octant::NoArea&) {
    FlagAllAsDegenerate(job);
  }
}
