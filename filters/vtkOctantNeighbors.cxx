#include "vtkOctantNeighbors.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>

#include "input/Period.h"
#include "input/Points.h"
#include "output/Arrays.h"
#include "output/Graph.h"
#include "trees/Trees.h"

using vtkOctant::AddField;
using vtkOctant::Blocks;
using vtkOctant::Inputs;
using vtkOctant::IsChosen;
using vtkOctant::Job;
using vtkOctant::JoinedScalars;
using vtkOctant::PointArrays;
using vtkOctant::RequireLength;
using vtkOctant::RequireMemory;
using vtkOctant::RequireRange;
using vtkOctant::Workload;

namespace {

using octant::NeighborSearch;

/// A search for this many neighbours costs about as much as one for a closest point.
constexpr int NeighborsPerQuery = 16;

/// A radius that gives about `search.count` neighbours, and that the periodic box allows.
double ChooseRadius(const octant::PointTree& tree, const NeighborSearch& search) {
  double radius = typicalRadius(tree, search.count);
  for (const double period : {search.period.x, search.period.y, search.period.z}) {
    radius = period > 0 ? std::min(radius, period / 2) : radius;
  }
  return radius;
}

/// `idCount` is the number of components of NeighborIds, or 0 for no such array.
double OutputBytes(const Blocks& input, int idCount) {
  const std::size_t idBytes = sizeof(vtkIdType) + (input.IsComposite() ? sizeof(int) : 0);
  const std::size_t pointBytes = 3 * sizeof(double) + sizeof(int) + (1 + idCount) * idBytes;
  return static_cast<double>(pointBytes) * static_cast<double>(input.Points.Total());
}

octant::NeighborResults<octant::Sink> AddResults(PointArrays& arrays, const Blocks& input,
                                                 int idCount) {
  octant::NeighborResults<octant::Sink> results;
  results.meanDistance = SinkInto(arrays.Add<double>("MeanDistance"));
  results.count = SinkInto(arrays.Add<int>("NeighborCount"));
  results.nearestId = arrays.AddPointIds("NearestId", "NearestBlock", 1, input);
  results.nearestDistance = SinkInto(arrays.Add<double>("NearestDistance"));
  results.density = SinkInto(arrays.Add<double>("Density"));
  if (idCount > 0) {
    results.ids = arrays.AddPointIds("NeighborIds", "NeighborBlocks", idCount, input);
  }
  arrays.Show("MeanDistance");
  return results;
}

} // namespace

vtkStandardNewMacro(vtkOctantNeighbors);

vtkOctantNeighbors::vtkOctantNeighbors() { this->vtkAlgorithm::SetNumberOfOutputPorts(2); }

void vtkOctantNeighbors::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Search: " << this->Search << "\n";
  os << indent << "Count: " << this->Count << "\n";
  os << indent << "Radius: " << this->Radius << "\n";
  os << indent << "Periodic:";
  for (const int flag : this->Periodic) {
    os << " " << flag;
  }
  os << "\n" << indent << "PeriodicBox:";
  for (const double bound : this->PeriodicBox) {
    os << " " << bound;
  }
  os << "\n" << indent << "UseDataBox: " << this->UseDataBox << "\n";
  os << indent << "WriteIds: " << this->WriteIds << "\n";
  os << indent << "WriteGraph: " << this->WriteGraph << "\n";
}

int vtkOctantNeighbors::FillOutputPortInformation(int port, vtkInformation* info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), port == 0 ? "vtkDataObject" : "vtkPolyData");
  return 1;
}

void vtkOctantNeighbors::Validate() {
  RequireRange("Search", this->Search, SEARCH_NEAREST, SEARCH_RADIUS);
  RequireRange("Count", this->Count, 1, NeighborSearch::maxCount);
  if (this->Search == SEARCH_RADIUS) {
    RequireLength("Radius", this->Radius, "to choose it from the data");
  }
}

Workload vtkOctantNeighbors::Estimate(const Inputs& inputs) {
  const std::size_t points = inputs.Input.Points.Total();
  return {points, points * octant::divideUp(this->Count, NeighborsPerQuery)};
}

void vtkOctantNeighbors::Execute(Job& job) {
  const int idCount = this->WriteIds ? this->Count : 0;
  RequireMemory(OutputBytes(job.Input, idCount),
                "Use fewer points, lower Count, or turn WriteIds off.");

  NeighborSearch search;
  search.count = this->Count;
  search.period = ChoosePeriod(job.Input, this->Periodic, this->PeriodicBox, this->UseDataBox);
  AddField(job.Fields, "Period", {search.period.x, search.period.y, search.period.z});

  const auto points = FetchPointIndex(job, job.Input, "Input");
  job.Progress(0.1);

  octant::Buffer<double> radii;
  if (this->Search == SEARCH_RADIUS) {
    search.kind = NeighborSearch::Kind::Radius;
    if (const std::string name = this->GetSelectedArray(0, ""); IsChosen(name)) {
      const JoinedScalars array(job.Input, name, "RadiusArray");
      radii = upload(job.Device, array.Values);
      search.radii = radii.view();
      search.radiusRoundoff = array.Roundoff;
    } else {
      search.radius = this->Radius > 0 ? this->Radius : ChooseRadius(points->Tree, search);
      AddField(job.Fields, "Radius", {search.radius});
    }
  }

  const double searched = this->WriteGraph ? 0.4 : 1;
  PointArrays arrays(job.Outputs[0]);
  findNeighbors(points->Tree, search, AddResults(arrays, job.Input, idCount),
                octant::portion(job.Progress, 0.1, searched));
  arrays.FillGhosts(FindGhostCopies(job.Input));

  if (this->WriteGraph) {
    vtkOctant::WriteGraph(Blocks(job.Outputs[0]), points->Tree, search,
                          octant::portion(job.Progress, searched, 1),
                          vtkPolyData::SafeDownCast(job.Outputs[1]));
  }
}
