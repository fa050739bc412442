// Facets have two sides: 2f is the front of facet f, and 2f + 1 its back. Joining the sides that
// meet at plain edges and seams gives each patch two sides, and the patch then follows the greater
// part of its area.
#include "execution/reduce.h"
#include "execution/select_in_runs.h"
#include "mesh/repair/fabric.h"

namespace octant::repair {
namespace {

struct SideJoiner {
  DisjointSets::Joiner sides;

  OCTANT_INLINE void operator()(Index a, Index b, bool runTheSameWay) const {
    sides(2 * facetOf(a), 2 * facetOf(b) + (runTheSameWay ? 1 : 0));
    sides(2 * facetOf(a) + 1, 2 * facetOf(b) + (runTheSameWay ? 0 : 1));
  }

  OCTANT_INLINE Index patchOf(Index facet) const { return sides.rootOf(2 * facet) / 2; }
};

/// An edge that runs from hole to hole may be what is left of a junction between two parts. If its
/// facets disagree, it turns over only a scrap, and never one whole part against another.
void joinDoubtfulEdges(Fabric& fabric, Span<const Index> doubtful, SideJoiner join) {
  constexpr std::int64_t smallestPart = 8;
  const FabricView mesh = fabric.view();
  const auto sizeBuffer = reduceByGroup<IntegerSum>(
      fabric.device(), mesh.facets.size(), mesh.facets.size(), [=] OCTANT_HD(Index facet) {
        return Term<std::int64_t>{join.patchOf(facet), 1};
      });
  const auto sizes = sizeBuffer.view();
  const auto scrapBuffer = tabulate<bool>(fabric.device(), doubtful.size(), [=] OCTANT_HD(Index i) {
    return lesser(sizes[join.patchOf(facetOf(doubtful[i]))],
                  sizes[join.patchOf(facetOf(mesh.rings[doubtful[i]]))]) < smallestPart;
  });
  const auto touchesScrap = scrapBuffer.view();
  forEach(fabric.device(), doubtful.size(), [=] OCTANT_HD(Index i) {
    if (touchesScrap[i]) {
      join(doubtful[i], mesh.rings[doubtful[i]], true);
    }
  });
}

void joinPlainEdges(Fabric& fabric, SideJoiner join) {
  Device& device = fabric.device();
  const FabricView mesh = fabric.view();
  const auto seams = fabric.seams.view();
  forEach(device, seams.size(), [=] OCTANT_HD(Index i) {
    const Seam seam = seams[i];
    if (seam.first != noIndex) {
      join(seam.first, seam.second, dot(mesh.along(seam.first), mesh.along(seam.second)) > 0);
    }
  });

  auto rimBuffer = Buffer<Index>::filled(device, mesh.vertices.size(), 0);
  const auto isOnRim = rimBuffer.span();
  const auto open = fabric.open.view();
  forEach(device, 2 * open.size(), [=] OCTANT_HD(Index end) {
    atomic::raise(isOnRim[mesh.corner(open[end / 2], end % 2)], 1U);
  });

  UnorderedList<Index> doubtful(device, open.empty() ? 0 : mesh.rings.size() / 2);
  const auto doubt = doubtful.appender();
  forEach(device, mesh.rings.size(), [=] OCTANT_HD(Index halfEdge) {
    const Index twin = mesh.rings[halfEdge];
    if (twin >= halfEdge || mesh.isJunction(halfEdge)) {
      return;
    }
    const bool disagree = mesh.tail(halfEdge) == mesh.tail(twin);
    if (disagree && isOnRim[mesh.tail(halfEdge)] != 0 && isOnRim[mesh.head(halfEdge)] != 0) {
      doubt(halfEdge);
    } else {
      join(halfEdge, twin, disagree);
    }
  });
  if (const Index count = downloadOne(doubtful.count)) {
    joinDoubtfulEdges(fabric, doubtful.items.view().slice(0, count), join);
  }
}

/// Returns each facet's patch. A one-sided patch stays as it is, and a copy turns with its
/// original.
Buffer<Index> orientPatches(Fabric& fabric, DisjointSets& sides) {
  const auto sets = sides.joiner();
  fabric.turns = Buffer<std::int8_t>(fabric.device(), fabric.facets.size());
  const auto turns = fabric.turns.span();
  const auto kin = fabric.kin.view();
  auto patches = tabulate<Index>(fabric.device(), turns.size(), [=] OCTANT_HD(Index facet) {
    const Index root = sets.rootOf(2 * kin[facet].original);
    turns[facet] = root % 2 == 0 ? 1 : -1;
    return root / 2;
  });
  followMajority(fabric, patches.view());
  return patches;
}

} // namespace

void followMajority(Fabric& fabric, Span<const Index> groups) {
  const FabricView mesh = fabric.view();
  const auto areaBuffer =
      sumByGroup(fabric.device(), groups.size(), groups.size(), [=] OCTANT_HD(Index facet) {
        const int turn = mesh.facets[facet].idle() || mesh.isCopy(facet) ? 0 : mesh.turns[facet];
        return Term<double>{groups[facet], turn * mesh.cornersOf(facet).area()};
      });
  const auto keptArea = areaBuffer.view();
  forEach(fabric.device(), groups.size(), [=] OCTANT_HD(Index facet) {
    if (keptArea[groups[facet]] < 0 && !mesh.facets[facet].idle()) {
      mesh.turns[facet] = static_cast<std::int8_t>(-mesh.turns[facet]);
    }
  });
}

DisjointSets orient(Fabric& fabric) {
  Device& device = fabric.device();
  DisjointSets sides(device, 2 * fabric.facets.size());
  joinPlainEdges(fabric, {sides.joiner()});
  const Buffer<Index> patchBuffer = orientPatches(fabric, sides);
  const auto patches = patchBuffer.view();

  const FabricView mesh = fabric.view();
  const Buffer<Index> junctionBuffer =
      selectInRuns<3>(device, mesh.rings.size(),
                      [=] OCTANT_HD(Index halfEdge) { return mesh.isJunction(halfEdge); });
  const auto junctions = junctionBuffer.view();
  DisjointSets connected(device, patches.size());
  const auto join = connected.joiner();
  forEach(device, patches.size(), [=] OCTANT_HD(Index facet) { join(facet, patches[facet]); });
  forEach(device, mesh.rings.size(), [=] OCTANT_HD(Index halfEdge) {
    if (patches[facetOf(halfEdge)] != patches[facetOf(mesh.rings[halfEdge])]) {
      join(facetOf(halfEdge), facetOf(mesh.rings[halfEdge]));
    }
  });

  if (junctions.empty()) {
    forEach(device, patches.size(), [=] OCTANT_HD(Index facet) {
      mesh.turn(facet, mesh.isCopy(facet) ? 0 : mesh.turns[facet]);
    });
  } else {
    resolveJunctions(fabric, junctions, patches, sides, connected.roots().view());
  }
  return connected;
}

} // namespace octant::repair
