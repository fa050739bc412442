#include "vtkOctantOctree.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>

#include "output/Arrays.h"
#include "output/Boxes.h"
#include "support/Parallel.h"
#include "trees/Trees.h"

using vtkOctant::AddField;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::RequireRange;
using vtkOctant::Select;
using vtkOctant::Workload;

namespace {

template <class Index>
std::vector<octant::OutlineNode> Describe(const Index& index, int leafSize, vtkFieldData* fields) {
  std::vector<octant::OutlineNode> nodes = octant::outline(index.Tree);
  AddField(fields, "NodeCount", {static_cast<vtkIdType>(nodes.size())});
  AddField(fields, "Depth", {nodes.empty() ? -1 : nodes.back().level});
  AddField(fields, "LeafSize", {leafSize});
  AddField(fields, "TreeBytes", {static_cast<vtkIdType>(index.Tree.bytes())});
  AddField(fields, "BuildSeconds", {index.BuildSeconds});
  return nodes;
}

} // namespace

vtkStandardNewMacro(vtkOctantOctree);

void vtkOctantOctree::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Primitives: " << this->Primitives << "\n";
  os << indent << "Level: " << this->Level << "\n";
  os << indent << "LeavesOnly: " << this->LeavesOnly << "\n";
  os << indent << "LeafSize: " << this->LeafSize << "\n";
}

int vtkOctantOctree::FillOutputPortInformation(int /*port*/, vtkInformation* info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkUnstructuredGrid");
  return 1;
}

void vtkOctantOctree::Validate() {
  RequireRange("Primitives", this->Primitives, PRIMITIVES_AUTOMATIC, PRIMITIVES_POINTS);
  RequireRange("Level", this->Level, -1, octant::maxOctreeDepth);
  RequireRange("LeafSize", this->LeafSize, 0, octant::maxLeafSize);
}

Workload vtkOctantOctree::Estimate(const Inputs& inputs) {
  return {std::max(inputs.Input.Points.Total(), inputs.Input.CellCount()), 0};
}

void vtkOctantOctree::Execute(Job& job) {
  const bool overTriangles = this->Primitives == PRIMITIVES_TRIANGLES ||
                             (this->Primitives == PRIMITIVES_AUTOMATIC && HasFaces(job.Input));
  const int sharedLeafSize =
      overTriangles ? octant::TriangleTree::defaultLeafSize : octant::PointTree::defaultLeafSize;
  const int leafSize = this->LeafSize > 0 ? this->LeafSize : sharedLeafSize;
  const std::vector<octant::OutlineNode> nodes =
      overTriangles
          ? Describe(*FetchSurfaceIndex(job, job.Input, "Input", leafSize), leafSize, job.Fields)
          : Describe(*FetchPointIndex(job, job.Input, "Input", leafSize), leafSize, job.Fields);
  job.Progress(0.5);

  const std::vector<std::size_t> shown = Select(nodes.size(), [&](std::size_t node) {
    return (this->Level < 0 || nodes[node].level == this->Level) &&
           (!this->LeavesOnly || nodes[node].children[0] < 0);
  });
  vtkOctant::WriteBoxes(nodes, shown, vtkUnstructuredGrid::SafeDownCast(job.Outputs[0]));
}
