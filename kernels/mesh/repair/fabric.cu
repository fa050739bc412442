#include "execution/first_equal.h"
#include "execution/select_in_runs.h"
#include "mesh/repair/fabric.h"
#include "mesh/vertices.h"

namespace octant::repair {
namespace {

Buffer<Index> bodiesByFacet(const TriangleTree& tree, const Bodies& bodies) {
  Device& device = tree.device();
  if (bodies.from == Bodies::From::Shells || bodies.labels.size == 0) {
    return Buffer<Index>::filled(device, tree.size(), 0);
  }
  const Resident<Index> resident(device, bodies.labels);
  const auto labels = resident.view();
  const auto triangles = tree.view().triangles;
  const Index bodyCount = bodies.count;
  auto faultBuffer = Buffer<Index>::filled(device, 1, 0);
  const auto fault = faultBuffer.span();
  auto result = tabulate<Index>(device, tree.size(), [=] OCTANT_HD(Index facet) {
    const Index id = triangles[facet].id();
    const Index body = id < labels.size() ? labels[id] : noIndex;
    if (body >= bodyCount) {
      atomic::store(fault[0], 1U);
    }
    return body;
  });
  if (downloadOne(faultBuffer) != 0) {
    throw Error("Each triangle needs a body label that is below the number of bodies.");
  }
  return result;
}

Buffer<Kinship> findCopies(Fabric& fabric) {
  Device& device = fabric.device();
  const FabricView mesh = fabric.view();
  const auto originalBuffer = firstEqual(device, mesh.facets.size(), [=] OCTANT_HD(Index facet) {
    const Triangle ids = mesh.facets[facet].corners;
    const std::uint64_t low = lesser(ids.x, lesser(ids.y, ids.z));
    const std::uint64_t high = greater(ids.x, greater(ids.y, ids.z));
    return GroupKey{low << 32 | high, ids.x ^ ids.y ^ ids.z, mesh.bodies[facet],
                    !mesh.isCollapsed(facet)};
  });
  const auto originals = originalBuffer.view();
  auto kinBuffer = tabulate<Kinship>(device, originals.size(), [=] OCTANT_HD(Index facet) {
    return Kinship{originals[facet], 1};
  });
  const auto kin = kinBuffer.span();
  forEach(device, kin.size(), [=] OCTANT_HD(Index facet) {
    // Two of a facet's edges run one way and the third the other, so the sum is 1 or -1.
    const auto winding = [&](Index of) {
      return mesh.direction(3 * of) + mesh.direction(3 * of + 1) + mesh.direction(3 * of + 2);
    };
    if (originals[facet] != facet) {
      atomic::add(kin[originals[facet]].netCopies, winding(facet) * winding(originals[facet]));
    }
  });
  return kinBuffer;
}

} // namespace

Fabric weld(const TriangleTree& tree, const Bodies& bodies) {
  Device& device = tree.device();
  const auto vertices = tree.view().vertices;
  const auto triangles = tree.view().triangles;
  Fabric fabric;
  fabric.vertices = vertices;
  fabric.triangles = triangles;
  fabric.boxes = &tree.boxes();
  fabric.bodies = bodiesByFacet(tree, bodies);
  fabric.bodyCount = greater(bodies.count, 1U);
  {
    const Buffer<Index> weldedBuffer = firstCoincident(device, vertices);
    const auto welded = weldedBuffer.view();
    fabric.facets = tabulate<Facet>(device, tree.size(), [=] OCTANT_HD(Index facet) {
      Triangle ids = triangles[facet].corners;
      if (triangles[facet].reversed()) {
        exchange(ids.y, ids.z);
      }
      return Facet{{welded[ids.x], welded[ids.y], welded[ids.z]}, 0};
    });
  }
  findEdges(fabric);
  return fabric;
}

void findEdges(Fabric& fabric) {
  Device& device = fabric.device();
  const std::size_t count = 3 * fabric.facets.size();
  fabric.edges = {};
  fabric.rings = {};
  fabric.open = {};
  fabric.kin = findCopies(fabric);
  const FabricView loose = fabric.view();
  fabric.edges = firstEqual(device, count, [=] OCTANT_HD(Index halfEdge) {
    const Index tail = loose.tail(halfEdge);
    const Index head = loose.head(halfEdge);
    return GroupKey{lesser(tail, head), greater(tail, head), loose.bodies[facetOf(halfEdge)],
                    !loose.isCollapsed(facetOf(halfEdge))};
  });

  fabric.rings = identities(device, count);
  const FabricView mesh = fabric.view();
  const auto rings = fabric.rings.span();
  forEach(device, count, [=] OCTANT_HD(Index halfEdge) {
    if (mesh.edges[halfEdge] != halfEdge && !mesh.isCopy(facetOf(halfEdge))) {
      rings[halfEdge] = atomic::replace(rings[mesh.edges[halfEdge]], halfEdge);
    }
  });
  fabric.open = selectInRuns<3>(device, count,
                                [=] OCTANT_HD(Index halfEdge) { return mesh.isOpen(halfEdge); });
}

Buffer<int> netFlows(Fabric& fabric) {
  const FabricView mesh = fabric.view();
  auto flowBuffer = Buffer<int>::filled(fabric.device(), mesh.edges.size(), 0);
  const auto flows = flowBuffer.span();
  forEach(fabric.device(), flows.size(), [=] OCTANT_HD(Index halfEdge) {
    const Index facet = facetOf(halfEdge);
    if (!mesh.facets[facet].idle()) {
      atomic::add(flows[mesh.edges[halfEdge]], mesh.direction(halfEdge) * mesh.turns[facet]);
    }
  });
  return flowBuffer;
}

} // namespace octant::repair
