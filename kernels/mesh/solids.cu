#include "mesh/solids.h"

#include "mesh/repair/fabric.h"
#include "octree/build.h"
#include "storage/soundness.h"

namespace octant {
namespace {

/// Gaps are kept by shell and by node, so that one part's cracks do not blur the others.
void recordSewingGaps(const TriangleTree& tree, const repair::Fabric& fabric, Solids& solids) {
  if (fabric.gaps.empty()) {
    return;
  }
  Device& device = tree.device();
  const auto gaps = fabric.gaps.view();
  const auto facets = fabric.facets.view();
  const auto shells = solids.shells.span();
  const auto widestBuffer = reduceByGroup<LargestMagnitude>(
      device, gaps.size(), shells.size(), [=] OCTANT_HD(Index facet) {
        return Term<double>{facets[facet].shell(), bitCast<float>(gaps[facet])};
      });
  const auto widest = widestBuffer.view();
  forEach(device, shells.size(), [=] OCTANT_HD(Index shell) {
    shells[shell].sewingGap = static_cast<float>(bitCast<double>(widest[shell]));
  });

  const BoxTreeView boxes = tree.view().boxes;
  solids.sewingGaps = Buffer<float>(device, boxes.nodes.size());
  const auto nodeGaps = solids.sewingGaps.span();
  forEachNodeUpward(device, tree.boxes().generationEnds, [=] OCTANT_HD(Index node) {
    const Link link = boxes.nodes[node].anchor.link;
    float gap = 0;
    for (Index below = link.first; below < link.end(); ++below) {
      gap = greater(gap, link.isLeaf()
                             ? static_cast<float>(bitCast<float>(gaps[below]) * boxes.space.scale)
                             : nodeGaps[below]);
    }
    nodeGaps[node] = gap;
  });
}

Buffer<Facet> turnedFacets(repair::Fabric fabric) {
  const repair::FabricView mesh = fabric.view();
  forEach(fabric.device(), mesh.facets.size(), [=] OCTANT_HD(Index facet) {
    if (mesh.turns[facet] < 0) {
      exchange(mesh.facets[facet].corners.y, mesh.facets[facet].corners.z);
    }
  });
  return std::move(fabric.facets);
}

} // namespace

Solids findSolids(const TriangleTree& tree, const Bodies& bodies) {
  if (bodies.from != Bodies::From::Shells && bodies.count > 1 && !tree.surplusCopies().empty()) {
    throw Error("A mesh of several bodies needs a tree with all copies of its triangles.");
  }
  Solids solids;
  repair::Fabric fabric = repair::weld(tree, bodies);
  repair::sew(fabric, bodies);
  repair::findShells(fabric, repair::orient(fabric), bodies.from == Bodies::From::Shells, solids);
  recordSewingGaps(tree, fabric, solids);
  repair::capHoles(fabric, solids);
  solids.facets = turnedFacets(std::move(fabric));
  solids.rayTree = buildRayTree(tree.boxes(), tree.view().vertices, solids.facets.view());
  solids.roughVertices = roughenVertices(tree.device(), tree.boxes().space, tree.view().vertices);
  repair::nestShells(tree, solids);
  repair::clusterCaps(tree.view().vertices, solids);
  repair::measureBodies(tree, solids);
  return solids;
}

Solids loadSolids(const TriangleTree& tree, Index bodyCount, Loader& loader) {
  Solids solids;
  loader.load(tree.device(), solids);
  requireSound(solids.bodies.size() == bodyCount);
  requireSound(tree, solids);
  solids.roughVertices = roughenVertices(tree.device(), tree.boxes().space, tree.view().vertices);
  return solids;
}

Buffer<std::int32_t> bodiesOfTriangles(const TriangleTree& tree, const Solids& solids) {
  auto bodyBuffer = Buffer<std::int32_t>::filled(tree.device(), tree.inputSize(), 0xff);
  const auto bodies = bodyBuffer.span();
  const auto triangles = tree.view().triangles;
  const auto facets = solids.facets.view();
  const auto shells = solids.shells.view();
  forEach(tree.device(), facets.size(), [=] OCTANT_HD(Index place) {
    bodies[triangles[place].id()] = static_cast<std::int32_t>(shells[facets[place].shell()].body);
  });
  return bodyBuffer;
}

} // namespace octant
