// A rim is a connected set of open edges. A shell is a set of facets connected by edges or rims.
// Where shells are bodies, parts that only meet at junctions are not connected.
#include "execution/first_equal.h"
#include "execution/reduce.h"
#include "mesh/repair/fabric.h"

namespace octant::repair {
namespace {

/// For each entry of fabric.open, the first entry on its rim.
Buffer<Index> findRims(Fabric& fabric) {
  Device& device = fabric.device();
  const FabricView mesh = fabric.view();
  const auto open = fabric.open.view();
  DisjointSets rims(device, open.size());
  const auto join = rims.joiner();

  const auto firstBuffer = firstEqual(device, 2 * open.size(), [=] OCTANT_HD(Index end) {
    const Index halfEdge = open[end / 2];
    return GroupKey{mesh.corner(halfEdge, end % 2), mesh.bodies[facetOf(halfEdge)], 0, true};
  });
  const auto firstEnd = firstBuffer.view();
  forEach(device, firstEnd.size(), [=] OCTANT_HD(Index end) { join(end / 2, firstEnd[end] / 2); });

  const auto seams = fabric.seams.view();
  forEach(device, seams.size(), [=] OCTANT_HD(Index i) {
    const auto entryOf = [&](Index halfEdge) {
      return partitionPoint(0, static_cast<Index>(open.size()),
                            [&](Index entry) { return open[entry] < halfEdge; });
    };
    if (seams[i].first != noIndex) {
      join(entryOf(seams[i].first), entryOf(seams[i].second));
    }
  });
  return rims.roots();
}

/// By body, the sum of the magnitudes of its rims' vector areas.
Buffer<double> openAreas(Fabric& fabric, Span<const Index> rims) {
  Device& device = fabric.device();
  const FabricView mesh = fabric.view();
  const auto open = fabric.open.view();
  const auto componentBuffer =
      sumByGroup(device, 3 * open.size(), 3 * open.size(), [=] OCTANT_HD(Index i) {
        const auto count = static_cast<Index>(open.size());
        const Index axis = i / count;
        const Index halfEdge = open[i % count];
        const Index rim = rims[i % count];
        const Corners fan = cornersOf(
            mesh.vertices, {mesh.tail(open[rim]), mesh.tail(halfEdge), mesh.head(halfEdge)});
        return Term<double>{3 * rim + axis, mesh.turns[facetOf(halfEdge)] *
                                                fan.normal()[static_cast<int>(axis)] / 2};
      });
  const auto components = componentBuffer.view();
  return sumByGroup(device, open.size(), fabric.bodyCount, [=] OCTANT_HD(std::size_t rim) {
    const Vec3d area{components[3 * rim], components[3 * rim + 1], components[3 * rim + 2]};
    return Term<double>{mesh.bodies[facetOf(open[rim])], length(area)};
  });
}

bool hasJunctions(Fabric& fabric) {
  const FabricView mesh = fabric.view();
  return countIf(fabric.device(), mesh.rings.size(),
                 [=] OCTANT_HD(Index halfEdge) { return mesh.isJunction(halfEdge); }) > 0;
}

struct ShellList {
  Buffer<Index> firstFacets, firstTriangles;
};

/// Writes the facets' shells, numbered in the order of their lowest triangles.
ShellList numberShells(Fabric& fabric, DisjointSets& connected) {
  Device& device = fabric.device();
  const Buffer<Index> rootBuffer = connected.roots();
  const auto roots = rootBuffer.view();
  const auto triangles = fabric.triangles;
  auto byRootBuffer = Buffer<Index>::filled(device, roots.size(), 0xff);
  const auto byRoot = byRootBuffer.span();
  forEach(device, roots.size(), [=] OCTANT_HD(Index facet) {
    atomic::lower(byRoot[roots[facet]], triangles[facet].id());
  });

  ShellList list;
  list.firstFacets = selectIndices(device, roots.size(),
                                   [=] OCTANT_HD(Index facet) { return roots[facet] == facet; });
  const auto unsorted = list.firstFacets.view();
  list.firstTriangles = tabulate<Index>(
      device, unsorted.size(), [=] OCTANT_HD(Index shell) { return byRoot[unsorted[shell]]; });
  sortByKey(list.firstTriangles, list.firstFacets, bitsFor(TriangleTree::maxTriangles));

  const auto firsts = list.firstFacets.view();
  forEach(device, firsts.size(), [=] OCTANT_HD(Index shell) { byRoot[firsts[shell]] = shell; });
  const auto facets = fabric.facets.span();
  forEach(device, facets.size(),
          [=] OCTANT_HD(Index facet) { facets[facet].shellAndFlag |= byRoot[roots[facet]]; });
  return list;
}

/// Rounding could otherwise let a stray needle, or its cap, sway the winding number along it.
void idleShellsWithoutArea(Fabric& fabric, std::size_t shellCount) {
  const FabricView mesh = fabric.view();
  auto areaBuffer = Buffer<Index>::filled(fabric.device(), shellCount, 0);
  const auto hasArea = areaBuffer.span();
  forEach(fabric.device(), mesh.facets.size(), [=] OCTANT_HD(Index facet) {
    Index& flag = hasArea[mesh.facets[facet].shell()];
    if (atomic::load(flag) == 0 && mesh.cornersOf(facet).hasArea()) {
      atomic::store(flag, 1U);
    }
  });
  forEach(fabric.device(), mesh.facets.size(), [=] OCTANT_HD(Index facet) {
    if (hasArea[mesh.facets[facet].shell()] == 0) {
      mesh.facets[facet].shellAndFlag |= Facet::idleFlag;
    }
  });
}

} // namespace

void findShells(Fabric& fabric, DisjointSets connected, bool shellsAreBodies, Solids& solids) {
  Device& device = fabric.device();
  const bool hasParts = shellsAreBodies && hasJunctions(fabric);
  if (hasParts) {
    connected = separateParts(fabric, connected.roots().view());
  }
  const Buffer<Index> rimBuffer = findRims(fabric);
  const auto rims = rimBuffer.view();
  const auto open = fabric.open.view();
  const auto join = connected.joiner();
  forEach(device, open.size(),
          [=] OCTANT_HD(Index entry) { join(facetOf(open[entry]), facetOf(open[rims[entry]])); });

  const ShellList list = numberShells(fabric, connected);
  const auto firstFacets = list.firstFacets.view();
  const auto firstTriangles = list.firstTriangles.view();
  idleShellsWithoutArea(fabric, firstFacets.size());
  if (shellsAreBodies) {
    fabric.bodyCount = static_cast<Index>(firstFacets.size());
    const auto facets = fabric.facets.view();
    const auto labels = fabric.bodies.span();
    forEach(device, facets.size(),
            [=] OCTANT_HD(Index facet) { labels[facet] = facets[facet].shell(); });
  }
  if (hasParts) {
    // Each part gets edges and originals of its own. The open edges, and so the rims, stay the
    // same.
    findEdges(fabric);
  }

  const FabricView mesh = fabric.view();
  const Buffer<double> openBuffer = openAreas(fabric, rims);
  const Buffer<double> areaBuffer =
      sumByGroup(device, mesh.facets.size(), fabric.bodyCount, [=] OCTANT_HD(Index facet) {
        const Corners corners = mesh.cornersOf(facet);
        return Term<double>{mesh.bodies[facet],
                            corners.hasArea() && !mesh.isCopy(facet) ? corners.area() : 0};
      });
  const auto openArea = openBuffer.view();
  const auto area = areaBuffer.view();
  const auto joined = fabric.joinedBodies.view();
  solids.bodies = tabulate<Body>(device, area.size(), [=] OCTANT_HD(Index number) {
    Body body{};
    body.area = area[number];
    if (body.area > 0) {
      body.kind = openArea[number] > body.area / 4 ? Body::Kind::Sheet : Body::Kind::Solid;
    }
    body.joinedTo = joined.empty() ? number : joined[number];
    body.firstTriangle = noIndex;
    return body;
  });
  const auto bodies = solids.bodies.span();
  solids.shells = tabulate<Shell>(device, firstFacets.size(), [=] OCTANT_HD(Index shell) {
    const Index body = mesh.bodies[firstFacets[shell]];
    atomic::lower(bodies[body].firstTriangle, firstTriangles[shell]);
    return Shell{body, 0, 1, bodies[body].kind == Body::Kind::Sheet};
  });
}

} // namespace octant::repair
