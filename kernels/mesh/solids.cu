#include "mesh/solids.h"

#include "mesh/repair/fabric.h"

namespace octant {
namespace {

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
  Solids solids;
  repair::Fabric fabric = repair::weld(tree, bodies);
  solids.sewingGap = repair::sew(fabric, bodies.from == Bodies::From::Blocks);
  repair::findShells(fabric, repair::orient(fabric), bodies.from == Bodies::From::Shells, solids);
  repair::capHoles(fabric, solids);
  const Index bodyCount = fabric.bodyCount;
  solids.facets = turnedFacets(std::move(fabric));
  repair::nestShells(tree, bodyCount, solids);
  return solids;
}

} // namespace octant
