#include "vtkOctantOctree.h"

#include <vtkInformation.h>
#include <vtkObjectFactory.h>

#include "output/Arrays.h"
#include "reports/Boxes.h"
#include "support/Parallel.h"
#include "support/Properties.h"
#include "trees/Trees.h"

using octant::OutlineNode;
using vtkOctant::AddField;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::RequireRange;
using vtkOctant::Select;
using vtkOctant::Workload;

namespace {

struct TreeChoice {
  bool OverTriangles;
  int LeafSize;
};

TreeChoice ChooseTree(const vtkOctant::Blocks& input, int primitives, int leafSize) {
  const bool overTriangles =
      primitives == vtkOctantOctree::PRIMITIVES_TRIANGLES ||
      (primitives == vtkOctantOctree::PRIMITIVES_AUTOMATIC && HasFaces(input));
  const int sharedLeafSize =
      overTriangles ? octant::TriangleTree::defaultLeafSize : octant::PointTree::defaultLeafSize;
  return {overTriangles, leafSize > 0 ? leafSize : sharedLeafSize};
}

template <class Index>
octant::Buffer<OutlineNode> Describe(const Index& index, int leafSize, vtkFieldData* fields) {
  octant::Buffer<OutlineNode> nodes = octant::outline(index.Tree);
  AddField(fields, "NodeCount", {static_cast<vtkIdType>(nodes.size())});
  AddField(fields, "Depth", {nodes.empty() ? -1 : downloadOne(nodes, nodes.size() - 1).level});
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

vtkOctant::Sharing vtkOctantOctree::GetSharing(int /*port*/) { return vtkOctant::Sharing::All; }

Workload vtkOctantOctree::Estimate(const Inputs& inputs) {
  const auto isCachedOn = [this, &inputs](const octant::Device& device) {
    const auto [overTriangles, leafSize] =
        ChooseTree(inputs.Input, this->Primitives, this->LeafSize);
    return overTriangles ? HasSurfaceIndex(device, inputs.Input, leafSize)
                         : HasPointIndex(device, inputs.Input, leafSize);
  };
  return {std::max(inputs.Input.Points.Total(), inputs.Input.CellCount()), 0, isCachedOn};
}

void vtkOctantOctree::Execute(Job& job) {
  const auto [overTriangles, leafSize] = ChooseTree(job.Input, this->Primitives, this->LeafSize);
  const octant::Progress building = octant::portion(job.Progress, 0, 0.5);
  octant::Buffer<OutlineNode> outline;
  if (overTriangles) {
    outline = Describe(*FetchSurfaceIndex(job, job.Input, "Input", building, leafSize), leafSize,
                       job.Fields);
  } else {
    const auto index = FetchPointIndex(job, job.Input, leafSize);
    job.Skip(index->UnusableCount, "point", "Input");
    outline = Describe(*index, leafSize, job.Fields);
  }
  const std::size_t nodeCount = outline.size();
  const auto nodes = vtkOctant::NewMapped<OutlineNode>(nodeCount);
  download(std::exchange(outline, {}), octant::sinkInto(nodes.get()));
  job.Progress(0.5);

  const std::vector<std::size_t> shown = Select(nodeCount, [&](std::size_t index) {
    const OutlineNode& node = nodes.get()[index];
    return (this->Level < 0 || node.level == this->Level) &&
           (!this->LeavesOnly || node.children[0] < 0);
  });
  const vtkOctant::Portion own(shown.size(), job.Group.Own(), job.Group.Count());
  vtkOctant::WriteBoxes(nodes.get(), {shown.data() + own.First, shown.data() + own.End},
                        vtkUnstructuredGrid::SafeDownCast(job.Outputs[0]));
}
