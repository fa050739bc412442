// The flaws in how facets are joined.
#include "execution/first_equal.h"
#include "inspection/mesh_check/survey.h"
#include "mesh/repair/fabric.h"

namespace octant::mesh_check {
namespace {

using repair::Fabric;
using repair::FabricView;
using repair::facetOf;

/// The edges of the repaired facets. They are sewn already, but for their seams.
Fabric unpick(const TriangleTree& tree, const TargetView& target) {
  Device& device = tree.device();
  Fabric fabric;
  fabric.vertices = target.tree.vertices;
  fabric.triangles = target.tree.triangles;
  fabric.boxes = &tree.boxes();
  fabric.margins = target.solids.surface.margins;
  fabric.facets = tabulate<Facet>(device, target.size(), [=] OCTANT_HD(Index facet) {
    return target.solids.surface.facets[facet];
  });
  fabric.bodies = tabulate<Index>(
      device, target.size(), [=] OCTANT_HD(Index facet) { return target.shellOf(facet).body; });
  fabric.bodyCount = static_cast<Index>(target.solids.bodies.size());
  repair::findEdges(fabric);
  repair::sew(fabric, {});
  return fabric;
}

void checkFacets(Fabric& fabric, const Survey& survey) {
  const FabricView mesh = fabric.view();
  forEach(fabric.device(), mesh.facets.size(), [=] OCTANT_HD(Index facet) {
    const TargetView& target = survey.target;
    const Corners given = target.cornersAt(facet);
    const Corners sewn = target.sewnCornersAt(facet);
    const bool hasArea = given.hasArea(survey.roundoff);
    if (!hasArea || !sewn.hasArea(survey.roundoff)) {
      for (int corner = 0; corner < 3; ++corner) {
        atomic::store(survey.onSeam[mesh.facets[facet].corners[corner]], 1U);
      }
    }
    if (!hasArea || mesh.isCopy(facet)) {
      survey.flaws[facet] = hasArea ? flaw::duplicate : flaw::degenerate;
      return;
    }
    const auto isKept = [&](Vec3d at) { return at == sewn.a || at == sewn.b || at == sewn.c; };
    const int way = target.tree.triangles[facet].reversed() ? -1 : 1;
    const bool isTurned =
        !target.solids.surface.facets[facet].idle() &&
        dot(given.normal(), sewn.normal()) * way * target.shellOf(facet).facing < 0;
    const bool isMoved = !isKept(given.a) || !isKept(given.b) || !isKept(given.c);
    survey.flaws[facet] = (isTurned ? flaw::flipped : 0U) | (isMoved ? flaw::sewn : 0U);
  });
}

/// By half-edge: whether another runs along it.
Buffer<bool> markSeams(Fabric& fabric, const Survey& survey) {
  const FabricView mesh = fabric.view();
  const auto seams = fabric.seams.view();
  auto markBuffer = Buffer<bool>::filled(fabric.device(), mesh.edges.size(), 0);
  const auto marks = markBuffer.span();
  forEach(fabric.device(), seams.size(), [=] OCTANT_HD(Index number) {
    const repair::Seam seam = seams[number];
    // A stray needle along the rim of a hole does not close it.
    if (seam.first != noIndex && survey.counts(facetOf(seam.second))) {
      marks[seam.first] = true;
      atomic::store(survey.onSeam[mesh.tail(seam.first)], 1U);
      atomic::store(survey.onSeam[mesh.head(seam.first)], 1U);
    }
  });
  return markBuffer;
}

/// By facet: whether it is one of a run of needles that has an open edge. Those beside such a run
/// are on the rim too.
Buffer<bool> findNeedlesOnRims(Fabric& fabric, const Survey& survey, Span<const bool> isSeam) {
  Device& device = fabric.device();
  const FabricView mesh = fabric.view();
  DisjointSets runs(device, mesh.facets.size());
  const auto join = runs.joiner();
  forEach(device, mesh.rings.size(), [=] OCTANT_HD(Index halfEdge) {
    const Index beside = facetOf(mesh.rings[halfEdge]);
    if (survey.has(facetOf(halfEdge), flaw::degenerate) && survey.has(beside, flaw::degenerate)) {
      join(facetOf(halfEdge), beside);
    }
  });
  auto leakBuffer = Buffer<Index>::filled(device, mesh.facets.size(), 0);
  const auto leaks = leakBuffer.span();
  const auto open = fabric.open.view();
  forEach(device, open.size(), [=] OCTANT_HD(Index entry) {
    if (!isSeam[open[entry]] && survey.has(facetOf(open[entry]), flaw::degenerate)) {
      atomic::store(leaks[join.rootOf(facetOf(open[entry]))], 1U);
    }
  });
  return tabulate<bool>(device, leaks.size(),
                        [=] OCTANT_HD(Index facet) { return leaks[join.rootOf(facet)] != 0; });
}

/// Corner 3f + i is the tail of half-edge 3f + i.
OCTANT_INLINE Index cornerAt(const FabricView& mesh, Index halfEdge, Index vertex) {
  return mesh.tail(halfEdge) == vertex ? halfEdge : 3 * facetOf(halfEdge) + (halfEdge + 1) % 3;
}

/// Joins the corners around each vertex.
DisjointSets findFans(Fabric& fabric) {
  const FabricView mesh = fabric.view();
  DisjointSets fans(fabric.device(), mesh.rings.size());
  const auto join = fans.joiner();
  forEach(fabric.device(), mesh.rings.size(), [=] OCTANT_HD(Index halfEdge) {
    const Index twin = mesh.rings[halfEdge];
    const Index head = mesh.head(halfEdge);
    join(halfEdge, cornerAt(mesh, twin, mesh.tail(halfEdge)));
    join(cornerAt(mesh, halfEdge, head), cornerAt(mesh, twin, head));
  });
  return fans;
}

void checkEdges(Fabric& fabric, const Survey& survey) {
  Device& device = fabric.device();
  const FabricView mesh = fabric.view();
  const auto seamBuffer = markSeams(fabric, survey);
  const auto isSeam = seamBuffer.view();
  const auto needleBuffer = findNeedlesOnRims(fabric, survey, isSeam);
  const auto isRimNeedle = needleBuffer.view();
  auto usersBuffer = Buffer<Index>::filled(device, mesh.edges.size(), 0);
  const auto users = usersBuffer.span();
  forEach(device, users.size(), [=] OCTANT_HD(Index halfEdge) {
    if (survey.counts(facetOf(halfEdge))) {
      atomic::add(users[mesh.edges[halfEdge]], 1U);
    }
  });
  forEach(device, users.size(), [=] OCTANT_HD(Index halfEdge) {
    const Index facet = facetOf(halfEdge);
    const Index twin = mesh.rings[halfEdge];
    const Index tail = mesh.tail(halfEdge);
    if (!survey.counts(facet)) {
      return;
    }
    const auto isActive = [&](Index of) { return !survey.target.solids.surface.facets[of].idle(); };
    if (mesh.isOpen(halfEdge)) {
      survey.flag(facet, isSeam[halfEdge] ? flaw::sewn : flaw::open);
    } else if (users[mesh.edges[halfEdge]] == 1 && isRimNeedle[facetOf(twin)]) {
      survey.flag(facet, flaw::open);
    } else if (users[mesh.edges[halfEdge]] > 2) {
      survey.flag(facet, flaw::nonManifold);
    } else if (twin != halfEdge && mesh.rings[twin] == halfEdge && mesh.tail(twin) == tail &&
               survey.counts(facetOf(twin)) && isActive(facet) && isActive(facetOf(twin))) {
      survey.flag(facet, flaw::flipped);
    }
  });
}

void checkCorners(Fabric& fabric, const Survey& survey, DisjointSets::Joiner fans) {
  Device& device = fabric.device();
  const FabricView mesh = fabric.view();
  const auto firstBuffer = firstEqual(device, 3 * mesh.facets.size(), [=] OCTANT_HD(Index corner) {
    const Index vertex = mesh.tail(corner);
    return GroupKey{vertex, mesh.bodies[facetOf(corner)], 0,
                    survey.counts(facetOf(corner)) && survey.onSeam[vertex] == 0};
  });
  const auto firsts = firstBuffer.view();
  auto pinchBuffer = Buffer<Index>::filled(device, firsts.size(), 0);
  const auto isPinched = pinchBuffer.span();
  forEach(device, firsts.size(), [=] OCTANT_HD(Index corner) {
    if (fans.rootOf(corner) != fans.rootOf(firsts[corner])) {
      atomic::store(isPinched[firsts[corner]], 1U);
    }
  });
  forEach(device, firsts.size(), [=] OCTANT_HD(Index corner) {
    if (isPinched[firsts[corner]] != 0) {
      survey.flag(facetOf(corner), flaw::nonManifold);
    }
  });
}

} // namespace

void checkTopology(const TriangleTree& tree, const Survey& survey) {
  Fabric fabric = unpick(tree, survey.target);
  checkFacets(fabric, survey);
  checkEdges(fabric, survey);
  DisjointSets fans = findFans(fabric);
  // The corners need the room.
  fabric.edges = {};
  fabric.rings = {};
  fabric.kin = {};
  checkCorners(fabric, survey, fans.joiner());
}

} // namespace octant::mesh_check
