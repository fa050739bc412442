#include "inspection/mesh_check/hubs.h"

#include "execution/algorithms.h"
#include "octree/build.h"

namespace octant::mesh_check {
namespace {

/// Up to this size, testing all pairs of a fan is cheaper than a second walk.
constexpr Index largestPlainFan = 24;

Buffer<Index> hubsByFacet(Device& device, const TargetView& target) {
  const auto facets = target.solids.surface.facets;
  auto useBuffer = Buffer<Index>::filled(device, target.tree.vertices.size(), 0);
  const auto uses = useBuffer.span();
  forEach(device, target.size(), [=] OCTANT_HD(Index facet) {
    for (int corner = 0; corner < 3; ++corner) {
      atomic::add(uses[facets[facet].corners[corner]], 1U);
    }
  });
  return tabulate<Index>(device, target.size(), [=] OCTANT_HD(Index facet) {
    const auto busier = [&](Index a, Index b) { return uses[a] < uses[b] ? b : a; };
    const Triangle ids = facets[facet].corners;
    const Index busiest = busier(busier(ids.x, ids.y), ids.z);
    return uses[busiest] > largestPlainFan ? busiest : noIndex;
  });
}

} // namespace

Hubs findHubs(const TriangleTree& tree, const TargetView& target) {
  Device& device = tree.device();
  const auto nodes = target.tree.boxes.nodes;
  Hubs hubs{hubsByFacet(device, target), {device, nodes.size()}};
  const auto byFacet = hubs.byFacet.view();
  const auto byNode = hubs.byNode.span();
  forEachNodeUpward(device, tree.boxes().generationEnds, [=] OCTANT_HD(Index node) {
    const Link link = nodes[node].anchor.link;
    const auto hubOf = [&](Index below) { return link.isLeaf() ? byFacet[below] : byNode[below]; };
    Index common = hubOf(link.first);
    for (Index below = link.first + 1; below < link.end(); ++below) {
      common = hubOf(below) == common ? common : noIndex;
    }
    byNode[node] = common;
  });
  return hubs;
}

} // namespace octant::mesh_check
