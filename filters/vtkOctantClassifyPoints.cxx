#include "vtkOctantClassifyPoints.h"

#include <vtkObjectFactory.h>

#include "input/Points.h"
#include "mesh/classify.h"
#include "output/BodyArrays.h"
#include "trees/Model.h"

using vtkOctant::Catalog;
using vtkOctant::Column;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::Model;
using vtkOctant::Workload;

vtkStandardNewMacro(vtkOctantClassifyPoints);

vtkOctantClassifyPoints::vtkOctantClassifyPoints() { this->vtkAlgorithm::SetNumberOfInputPorts(2); }

void vtkOctantClassifyPoints::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "WriteWindingNumber: " << this->WriteWindingNumber << "\n";
}

Workload vtkOctantClassifyPoints::Estimate(const Inputs& inputs) {
  constexpr double queriesPerPoint = 1.5;
  return this->EstimateQueries(
      inputs, queriesPerPoint * static_cast<double>(inputs.Input.Points.Total()), Materials::Use);
}

void vtkOctantClassifyPoints::Execute(Job& job) {
  const std::size_t pointBytes = 3 * sizeof(int) + (this->WriteWindingNumber ? sizeof(double) : 0);
  vtkOctant::RequireMemory(job, pointBytes);
  const Model model = this->FetchModel(job, Materials::Use);
  const Catalog bodies = model.ListBodies();
  model.WarnOfOpenBodies(job, Model::Holes::Open);

  vtkOctant::DropEarlierResults(job.Outputs[0], "BodyCount", {"WindingNumber"}, {});
  vtkOctant::PointArrays arrays(job.Outputs[0]);
  vtkOctant::Census census(job.Input, bodies);
  octant::Classes<octant::Sink> results;
  results.body = vtkOctant::Both(AddBodyArrays(bodies, model.ListMaterials(), arrays, job.Fields),
                                 census.GetSink());
  const Column<int> counts = arrays.Add<int>("BodyCount");
  results.bodyCount = SinkInto(counts);
  if (this->WriteWindingNumber) {
    results.windingNumber = SinkInto(arrays.Add<double>("WindingNumber"));
  }
  arrays.Show("Body");

  classifyPoints(model.GetTree(), model.GetSolids(),
                 JoinPoints(job.Input.Parts, vtkOctant::GhostPoints::Keep), results,
                 octant::portion(job.Progress, PreparedProgress, 1));
  vtkOctant::AddFieldRows(job.Fields, "PointsPerBody", census.GetPointsPerBody());
  job.Skip(CountRealPoints(job.Input, counts, [](int count) { return count < 0; }), "point",
           "Input");
}
