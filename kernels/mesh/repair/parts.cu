// Parts that share edges or faces are told apart at their junctions. Each facet there is paired
// with the one that bounds the same wedge of solid. An edge whose facets do not all pair off holds
// them together, so that dividing a complex never opens it.
#include "mesh/repair/junctions.h"

namespace octant::repair {
namespace {

/// A bearing of about a degree. Facets closer than this lie on each other, and have no solid
/// between them, although rounding or their diagonals may make them overlap.
constexpr double thinnestWedge = 0.01;

struct Wedges {
  FabricView mesh;
  /// As the fabric's, but with the copies.
  Span<const Index> rings;
  Span<const Index> complexes;
  /// By complex. Negative if it is inside out.
  Span<const double> volumes;

  /// The way around the edge (1 or -1) in which the solid lies from the facet; 0 if it is idle.
  OCTANT_INLINE int wayIntoSolid(Index halfEdge) const {
    const Index facet = facetOf(halfEdge);
    const int outward = volumes[complexes[facet]] < 0 ? -mesh.turns[facet] : mesh.turns[facet];
    return mesh.facets[facet].idle() ? 0 : -outward * mesh.direction(halfEdge);
  }

  /// The half-edge at which that solid ends, or noIndex.
  OCTANT_INLINE Index partnerOf(Index halfEdge) const {
    const int way = wayIntoSolid(halfEdge);
    if (way == 0 || rings[rings[halfEdge]] == halfEdge) {
      return noIndex;
    }
    const double start = Bearing::of(mesh, halfEdge).angle;
    Index partner = noIndex;
    double least = infinity;
    int seen = 0;
    for (Index other = rings[halfEdge]; other != halfEdge; other = rings[other]) {
      if (++seen == mostFacetsAround) {
        return noIndex;
      }
      const double step = way * (Bearing::of(mesh, other).angle - start);
      const double sweep = step < 0 ? step + 4 : step;
      if (wayIntoSolid(other) == -way && sweep > thinnestWedge &&
          (sweep != least ? sweep < least : other < partner)) {
        least = sweep;
        partner = other;
      }
    }
    return partner;
  }
};

Buffer<Index> ringsWithCopies(Fabric& fabric) {
  const auto edges = fabric.edges.view();
  Buffer<Index> ringBuffer = identities(fabric.device(), edges.size());
  const auto rings = ringBuffer.span();
  forEach(fabric.device(), edges.size(), [=] OCTANT_HD(Index halfEdge) {
    if (edges[halfEdge] != halfEdge) {
      rings[halfEdge] = atomic::replace(rings[edges[halfEdge]], halfEdge);
    }
  });
  return ringBuffer;
}

/// Turning a facet together with the copy that cancels it would hand each to the other's part.
void keepCancellingCopiesAsGiven(Fabric& fabric) {
  const FabricView mesh = fabric.view();
  auto cancelledBuffer = Buffer<Index>::filled(fabric.device(), mesh.facets.size(), 0);
  const auto isCancelled = cancelledBuffer.span();
  forEach(fabric.device(), mesh.facets.size(), [=] OCTANT_HD(Index facet) {
    const Index original = mesh.kin[facet].original;
    if (mesh.isCopy(facet) && !mesh.facets[facet].idle() && mesh.isTwoSided(original)) {
      atomic::store(isCancelled[original], 1U);
    }
  });
  forEach(fabric.device(), mesh.facets.size(), [=] OCTANT_HD(Index facet) {
    if (isCancelled[mesh.kin[facet].original] != 0) {
      mesh.turn(facet, 1);
    }
  });
}

} // namespace

DisjointSets separateParts(Fabric& fabric, Span<const Index> complexes) {
  Device& device = fabric.device();
  const FabricView mesh = fabric.view();
  keepCancellingCopiesAsGiven(fabric);
  const Buffer<Index> rings = ringsWithCopies(fabric);
  const Buffer<double> volumes = enclosedVolumes(fabric, complexes, [=] OCTANT_HD(Index facet) {
    return mesh.facets[facet].idle() ? 0 : int{mesh.turns[facet]};
  });
  const Wedges wedges{mesh, rings.view(), complexes, volumes.view()};
  const auto partnerBuffer = tabulate<Index>(
      device, rings.size(), [=] OCTANT_HD(Index halfEdge) { return wedges.partnerOf(halfEdge); });
  const auto partners = partnerBuffer.view();

  auto bindingBuffer = Buffer<Index>::filled(device, partners.size(), 0);
  const auto holdsAll = bindingBuffer.span();
  forEach(device, partners.size(), [=] OCTANT_HD(Index halfEdge) {
    if (partners[halfEdge] == noIndex || partners[partners[halfEdge]] != halfEdge) {
      atomic::store(holdsAll[mesh.edges[halfEdge]], 1U);
    }
  });
  DisjointSets parts(device, complexes.size());
  const auto join = parts.joiner();
  forEach(device, partners.size(), [=] OCTANT_HD(Index halfEdge) {
    const Index edge = mesh.edges[halfEdge];
    join(facetOf(halfEdge), facetOf(holdsAll[edge] != 0 ? edge : partners[halfEdge]));
  });
  return parts;
}

} // namespace octant::repair
