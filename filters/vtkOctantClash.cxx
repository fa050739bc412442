#include "vtkOctantClash.h"

#include <vtkObjectFactory.h>

#include "output/Lines.h"
#include "reports/ClashReport.h"
#include "support/Properties.h"

using vtkOctant::ByTriangle;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::Model;
using vtkOctant::Workload;

namespace {

/// The work for one triangle, in closest-point searches.
constexpr double QueriesPerTriangle = 10;
constexpr double BothPrepared = 0.35;

octant::Index CountBodies(const Model& model) {
  return model.GetSolids().solidCount + model.GetSolids().sheetCount;
}

/// If the inputs are one assembly, the model that divides it more finely. Else null.
const Model* FindCommonAssembly(Job& job, const Model& input, const Model& surface) {
  if (input.GetIndex() != surface.GetIndex() && !AreSameSurface(job.Input, job.Reference)) {
    return nullptr;
  }
  const Model& finer = CountBodies(surface) > CountBodies(input) ? surface : input;
  if (CountBodies(finer) > 1) {
    return &finer;
  }
  job.Warnings.emplace_back(
      "The Input and the Surface are the same single body, which contains itself. If it has "
      "several parts, set BodiesFrom to Shells or Array.");
  return nullptr;
}

} // namespace

vtkStandardNewMacro(vtkOctantClash);

vtkOctantClash::vtkOctantClash() {
  this->vtkAlgorithm::SetNumberOfInputPorts(2);
  this->vtkAlgorithm::SetNumberOfOutputPorts(2);
}

void vtkOctantClash::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Tolerance: " << this->Tolerance << "\n";
  os << indent << "InputBodiesFrom: " << this->InputBodiesFrom << "\n";
}

void vtkOctantClash::Validate() {
  this->Superclass::Validate();
  vtkOctant::RequireRange("InputBodiesFrom", this->InputBodiesFrom, BODIES_AUTOMATIC,
                          BODIES_SHELLS);
  vtkOctant::RequireLength("Tolerance", this->Tolerance, "for the rounding of the coordinates");
}

vtkOctant::Sharing vtkOctantClash::GetSharing(int /*port*/) { return vtkOctant::Sharing::AllCells; }

Workload vtkOctantClash::Estimate(const Inputs& inputs) {
  const std::size_t cells = inputs.Input.CellCount() + inputs.Reference.CellCount();
  return this->EstimateQueries(inputs, QueriesPerTriangle * static_cast<double>(cells));
}

void vtkOctantClash::Execute(Job& job) {
  vtkOctant::RequireMemory(job.Input.CellCount(), sizeof(double) + 1,
                           "Use fewer cells, or extract the surface of a volume first.");
  const Model surface = this->FetchModel(job, Materials::Ignore);
  const Model input(
      job, job.Input, "Input",
      {static_cast<vtkOctant::BodiesFrom>(this->InputBodiesFrom),
       this->GetSelectedArray(FIRST_FREE_ARRAY, vtkOctant::DefaultBodyArray), "", "Input"},
      octant::portion(job.Progress, PreparedProgress, BothPrepared));
  const Model* common = FindCommonAssembly(job, input, surface);
  const Model& first = common != nullptr ? *common : input;
  const vtkOctant::ClashSide inputSide{"Input", job.Input, first.GetCells(), first.ListBodies()};
  const vtkOctant::ClashSide surfaceSide{
      "Surface", job.Reference, (common != nullptr ? first : surface).GetCells(),
      common != nullptr ? inputSide.Bodies : surface.ListBodies()};

  const ByTriangle<octant::ClashState> states(first.GetCells());
  const ByTriangle<double> clearances(first.GetCells());
  const octant::Assembly other{surface.GetTree(), surface.GetSolids()};
  const octant::Clashes clashes = octant::findClashes(
      {first.GetTree(), first.GetSolids()}, {this->Tolerance, common != nullptr ? nullptr : &other},
      {states.GetSink(), clearances.GetSink()}, octant::portion(job.Progress, BothPrepared, 1));

  vtkOctant::CellArrays arrays(job.Outputs[0], first.GetCells());
  AddClashArrays(states, clearances, arrays);
  arrays.FillGhosts();
  arrays.Show("Clash");
  AddClashFields(clashes, inputSide, surfaceSide, job.Fields);
  auto* lines = vtkPolyData::SafeDownCast(job.Outputs[1]);
  WriteClashLines(clashes, inputSide, surfaceSide, lines);
  if (job.Group.Own() > 0) {
    vtkOctant::KeepLines({}, lines);
  }
}
