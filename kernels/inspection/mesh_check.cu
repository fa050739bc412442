#include "inspection/mesh_check.h"

#include "execution/first_equal.h"
#include "geometry/triangle_crossing.h"
#include "inspection/triangle_walk.h"
#include "mesh/repair/fabric.h"

namespace octant {
namespace {

using repair::Fabric;
using repair::FabricView;
using repair::facetOf;

/// What is known of the mesh. Facets go by their place in the tree.
struct Survey {
  TargetView target;
  double roundoff;
  Span<std::uint32_t> flaws;
  /// By vertex: 1 where triangles meet without sharing it, as at a T-junction.
  Span<Index> onSeam;

  OCTANT_INLINE void flag(Index facet, Flaws found) const { atomic::setBits(flaws[facet], found); }
  OCTANT_INLINE bool has(Index facet, std::uint32_t any) const {
    return (atomic::load(flaws[facet]) & any) != 0;
  }
  /// Whether it takes part in the checks of edges, corners and intersections.
  OCTANT_INLINE bool counts(Index facet) const {
    return !has(facet, flaw::degenerate | flaw::duplicate);
  }

  OCTANT_INLINE bool touchesSeam(Index facet) const {
    const Triangle ids = target.solids.surface.facets[facet].corners;
    return (onSeam[ids.x] | onSeam[ids.y] | onSeam[ids.z]) != 0;
  }
};

/// The edges of the repaired facets. They are sewn already, but for their seams.
Fabric unpick(Device& device, const TargetView& target) {
  Fabric fabric;
  fabric.vertices = target.tree.vertices;
  fabric.triangles = target.tree.triangles;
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

/// Joins the corners around each vertex into fans.
void checkEdges(Fabric& fabric, const Survey& survey, DisjointSets::Joiner joinCorners) {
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
    joinCorners(halfEdge, cornerAt(mesh, twin, tail));
    joinCorners(cornerAt(mesh, halfEdge, mesh.head(halfEdge)),
                cornerAt(mesh, twin, mesh.head(halfEdge)));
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
  const auto firstBuffer = firstEqual(device, mesh.edges.size(), [=] OCTANT_HD(Index corner) {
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

void checkTopology(Device& device, const Survey& survey) {
  Fabric fabric = unpick(device, survey.target);
  checkFacets(fabric, survey);
  DisjointSets fans(device, fabric.edges.size());
  checkEdges(fabric, survey, fans.joiner());
  checkCorners(fabric, survey, fans.joiner());
}

/// With each edge moved inward by `margin`. It has no area if nothing is left.
OCTANT_INLINE Corners inset(const Corners& corners, double margin) {
  const double a = length(corners.c - corners.b);
  const double b = length(corners.a - corners.c);
  const double c = length(corners.b - corners.a);
  const Vec3d incenter =
      corners.a + ((corners.b - corners.a) * b + (corners.c - corners.a) * c) * (1 / (a + b + c));
  const double kept = greater(1 - margin * (a + b + c) / length(corners.normal()), 0.);
  const Corners spokes = corners.relativeTo(incenter);
  return {incenter + spokes.a * kept, incenter + spokes.b * kept, incenter + spokes.c * kept};
}

/// Across a seam triangles touch, or overlap by as much as the seam is out of line.
OCTANT_RARE bool intersectBeyondSeam(Corners first, Corners second, double gap, double roundoff) {
  const Box bounds = first.box().with(second.box());
  const double blur =
      roundoff * greater(largestMagnitude(bounds.low), largestMagnitude(bounds.high));
  // At a sharp edge the overlap is many times the gap.
  const double margin = 32 * (gap + blur);
  first = inset(first, margin);
  second = inset(second, margin);
  return first.hasArea() && second.hasArea() && intersect(first, second);
}

struct SelfIntersections {
  Survey survey;

  OCTANT_INLINE bool isTested(Index facet, const Corners& corners) const {
    return survey.counts(facet) && corners.hasArea(survey.roundoff);
  }

  OCTANT_INLINE void operator()(Index facet, Share& share) const {
    const TargetView& target = survey.target;
    const Corners own = target.sewnCornersAt(facet);
    if (!isTested(facet, own)) {
      return;
    }
    const Box bounds = own.box();
    share.begin = greater(share.begin, facet + 1);
    walkNear(target, own, {{target.bodies[facet]}, 0}, share, [&](Index place) {
      const Corners other = target.sewnCornersAt(place);
      if (!bounds.overlaps(other.box()) || !isTested(place, other) || !intersect(own, other)) {
        return;
      }
      if (!survey.touchesSeam(facet) || !survey.touchesSeam(place) ||
          intersectBeyondSeam(own, other, target.shellOf(facet).sewingGap, survey.roundoff)) {
        survey.flag(facet, flaw::selfIntersecting);
        survey.flag(place, flaw::selfIntersecting);
      }
    });
  }
};

void deliver(const TriangleTree& tree, const Survey& survey, const MeshCheckResults& results) {
  Device& device = tree.device();
  auto flawBuffer = Buffer<Flaws>::filled(device, tree.inputSize(), flaw::degenerate);
  auto shellBuffer = Buffer<std::int32_t>::filled(device, tree.inputSize(), 0xff);
  const auto flaws = flawBuffer.span();
  const auto shells = shellBuffer.span();
  const auto surplus = tree.surplusCopies();
  forEach(device, surplus.size(),
          [=] OCTANT_HD(Index copy) { flaws[surplus[copy]] = flaw::duplicate; });
  forEach(device, tree.size(), [=] OCTANT_HD(Index facet) {
    const Index id = survey.target.idOf(facet);
    flaws[id] = static_cast<Flaws>(survey.flaws[facet]);
    shells[id] = static_cast<std::int32_t>(survey.target.solids.surface.facets[facet].shell());
  });
  download(flawBuffer, results.flaws);
  download(shellBuffer, results.shell);
}

} // namespace

void checkMesh(const TriangleTree& tree, const Solids& solids, const MeshCheckResults& results,
               const Progress& progress) {
  Device& device = tree.device();
  const Target target(tree, solids);
  Buffer<std::uint32_t> flaws(device, tree.size());
  auto onSeam = Buffer<Index>::filled(device, tree.view().vertices.size(), 0);
  const Survey survey{target.view(), tree.roundoff(), flaws.span(), onSeam.span()};
  checkTopology(device, survey);
  searchInShares(target, tree.size(), portion(progress, 0.3, 1), SelfIntersections{survey});
  deliver(tree, survey, results);
  report(progress, 1);
}

} // namespace octant
