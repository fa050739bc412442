#include "vtkOctantWallThickness.h"

#include <vtkObjectFactory.h>

#include "input/Points.h"
#include "inspection/thickness.h"
#include "reports/ThicknessSummary.h"
#include "support/Properties.h"
#include "trees/Model.h"

using vtkOctant::ByTriangle;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::Model;
using vtkOctant::Workload;

namespace {

/// The work for one triangle, in closest-point searches.
constexpr double QueriesPerRay = 1.5;
constexpr double QueriesPerSphere = 10;

} // namespace

vtkStandardNewMacro(vtkOctantWallThickness);

void vtkOctantWallThickness::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Method: " << this->Method << "\n";
  os << indent << "MinimumThickness: " << this->MinimumThickness << "\n";
}

void vtkOctantWallThickness::Validate() {
  this->Superclass::Validate();
  vtkOctant::RequireRange("Method", this->Method, METHOD_RAY, METHOD_SPHERE);
  vtkOctant::RequireLength("MinimumThickness", this->MinimumThickness,
                           "to choose it from the data");
}

Workload vtkOctantWallThickness::Estimate(const Inputs& inputs) {
  const double perCell = this->Method == METHOD_RAY ? QueriesPerRay : QueriesPerSphere;
  return this->EstimateQueries(inputs, perCell * static_cast<double>(inputs.Input.CellCount()));
}

void vtkOctantWallThickness::Execute(Job& job) {
  vtkOctant::RequireMemory(job.Input.CellCount(), sizeof(double) + 1,
                           "Use fewer cells, or extract the surface of a volume first.");
  const Model model = this->FetchModel(job, Materials::Ignore);
  model.WarnOfOpenBodies(job, Model::Holes::Capped);

  ByTriangle<double> thicknesses(model.GetCells());
  const ByTriangle<double> areas(model.GetCells());
  const auto method =
      this->Method == METHOD_RAY ? octant::ThicknessMethod::Ray : octant::ThicknessMethod::Sphere;
  measureThickness(model.GetTree(), model.GetSolids(), method,
                   {thicknesses.GetSink(), areas.GetSink()},
                   octant::portion(job.Progress, PreparedProgress, 1));
  LevelPolygons(job.Input, model.GetCells(), areas, thicknesses);

  vtkOctant::CellArrays arrays(job.Outputs[0], model.GetCells());
  SummarizeThickness(*model.GetIndex(), thicknesses, areas, this->MinimumThickness,
                     CoarsestRoundoff(job.Input), arrays, job.Fields);
  arrays.FillGhosts();
  arrays.Show("Thickness");
}
