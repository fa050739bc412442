#include "trees/Graphs.h"

#include "input/Outlines.h"
#include "input/Points.h"
#include "trees/Cache.h"

namespace vtkOctant {
namespace {

Fingerprint OfGraph(const Blocks& mesh, const octant::GraphRules& rules) {
  Fingerprint fingerprint;
  fingerprint.AddPoints(mesh);
  fingerprint.AddCells(mesh);
  fingerprint.AddLines(mesh);
  fingerprint.AddNumber(rules.movesPoints ? 1 : 0);
  fingerprint.AddNumber(rules.keepsBoundaries ? 1 : 0);
  fingerprint.AddNumber(
      octant::bitCast<std::uint64_t>(rules.keepsCreases ? rules.creaseAngle : -1));
  return fingerprint;
}

} // namespace

bool HasGraphIndex(const octant::Device& device, const Blocks& mesh,
                   const octant::GraphRules& rules) {
  return Cache::GetInstance().Holds<GraphIndex>(device, OfGraph(mesh, rules));
}

std::shared_ptr<const GraphIndex> FetchGraphIndex(Job& job, const octant::GraphRules& rules) {
  bool reused = true;
  auto index = Cache::GetInstance().Fetch<GraphIndex>(job.Device, OfGraph(job.Input, rules), [&] {
    reused = false;
    const Outlines outlines(job.Input);
    octant::MeshGraph graph(job.Device, JoinPoints(job.Input.Parts, GhostPoints::Keep),
                            outlines.GetPolygons(), rules);
    return std::make_shared<GraphIndex>(GraphIndex{std::move(graph), CountUnusable(job.Input)});
  });
  job.NoteTree(reused);
  job.Skip(index->UnusableCount, "point", "Input");
  return index;
}

} // namespace vtkOctant
