// The graph along which a mesh is smoothed, from the cache or newly built, as the trees are.
#pragma once

#include "pipeline/Job.h"
#include "smoothing/mesh_graph.h"

namespace vtkOctant {

/// Its ids are those of Blocks::Points.
struct GraphIndex {
  octant::MeshGraph Graph;
  std::size_t UnusableCount;

  std::size_t bytes() const { return this->Graph.bytes(); }
};

bool HasGraphIndex(const octant::Device& device, const Blocks& mesh,
                   const octant::GraphRules& rules);

/// Of the job's Input.
std::shared_ptr<const GraphIndex> FetchGraphIndex(Job& job, const octant::GraphRules& rules);

} // namespace vtkOctant
