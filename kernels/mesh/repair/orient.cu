// Facets have two sides: 2f is the front of facet f, and 2f + 1 its back. Sides that face the same
// wedge of space at an edge are joined.
//
// Over plain edges and seams this gives each patch two sides, and the patch follows the greater
// part of its area. Where patches meet at junctions that may not be enough, as with a wall stored
// once between two rooms. Joined around the junctions too, the sides then outline the cells that
// the patches enclose, and the facets between a cell and the outside are the solid's skin.
#include "execution/reduce.h"
#include "geometry/principal_axes.h"
#include "mesh/repair/fabric.h"

namespace octant::repair {
namespace {

/// The side of a half-edge's facet that faces `way` (1 or -1) around the edge.
OCTANT_INLINE Index sideFacing(const FabricView& mesh, Index halfEdge, int way) {
  return 2 * facetOf(halfEdge) + (mesh.direction(halfEdge) == way ? 0 : 1);
}

void joinPlainEdges(Fabric& fabric, DisjointSets::Joiner joinSides) {
  const FabricView mesh = fabric.view();
  const auto joinFacets = [=] OCTANT_HD(Index a, Index b, bool runTheSameWay) {
    joinSides(2 * facetOf(a), 2 * facetOf(b) + (runTheSameWay ? 1 : 0));
    joinSides(2 * facetOf(a) + 1, 2 * facetOf(b) + (runTheSameWay ? 0 : 1));
  };
  forEach(fabric.device(), mesh.rings.size(), [=] OCTANT_HD(Index halfEdge) {
    const Index twin = mesh.rings[halfEdge];
    if (twin < halfEdge && !mesh.isJunction(halfEdge)) {
      joinFacets(halfEdge, twin, mesh.tail(halfEdge) == mesh.tail(twin));
    }
  });
  const auto seams = fabric.seams.view();
  forEach(fabric.device(), seams.size(), [=] OCTANT_HD(Index i) {
    const Seam seam = seams[i];
    if (seam.first != noIndex) {
      joinFacets(seam.first, seam.second, dot(mesh.along(seam.first), mesh.along(seam.second)) > 0);
    }
  });
}

/// Reverses the turns of each group in which they turn over the greater part of the area.
void followMajority(Fabric& fabric, Span<const Index> groups) {
  const FabricView mesh = fabric.view();
  const auto areaBuffer =
      sumByGroup(fabric.device(), groups.size(), groups.size(), [=] OCTANT_HD(Index facet) {
        const int turn = mesh.facets[facet].idle() ? 0 : mesh.turns[facet];
        return Term<double>{groups[facet], turn * mesh.cornersOf(facet).area()};
      });
  const auto keptArea = areaBuffer.view();
  forEach(fabric.device(), groups.size(), [=] OCTANT_HD(Index facet) {
    if (keptArea[groups[facet]] < 0 && !mesh.facets[facet].idle()) {
      mesh.turns[facet] = static_cast<std::int8_t>(-mesh.turns[facet]);
    }
  });
}

/// Returns each facet's patch. A one-sided patch stays as it is.
Buffer<Index> orientPatches(Fabric& fabric, DisjointSets& sides) {
  const auto sets = sides.joiner();
  fabric.turns = Buffer<std::int8_t>(fabric.device(), fabric.facets.size());
  const auto turns = fabric.turns.span();
  auto patches = tabulate<Index>(fabric.device(), turns.size(), [=] OCTANT_HD(Index facet) {
    const Index root = sets.rootOf(2 * facet);
    turns[facet] = root % 2 == 0 ? 1 : -1;
    return root / 2;
  });
  followMajority(fabric, patches.view());
  return patches;
}

/// Where a facet stands around its edge.
struct Bearing {
  double angle;
  /// Stacks facets that coincide in one order, seen from any of their edges.
  std::int64_t layer;
  Index halfEdge;

  OCTANT_INLINE static Bearing of(const FabricView& mesh, Span<const Index> patches, Index halfEdge) {
    const Index low = lesser(mesh.tail(halfEdge), mesh.head(halfEdge));
    const Vec3d axis = normalized(mesh.along(halfEdge) * static_cast<double>(mesh.direction(halfEdge)));
    const Vec3d wing = mesh.vertices[mesh.opposite(halfEdge)] - mesh.vertices[low];
    const Vec3d zero = perpendicularTo(axis);
    const double x = dot(wing, zero);
    const double y = dot(wing, cross(axis, zero));
    // Ordered as the angle is, without a library function that could round differently.
    const double size = std::fabs(x) + std::fabs(y);
    const double cosine = size > 0 ? x / size : 1;
    const bool facesUp = dot(cross(axis, wing), Vec3d{0.5377, 0.3188, 0.7809}) > 0;
    const std::int64_t patch = patches[facetOf(halfEdge)];
    return {y < 0 ? 3 + cosine : 1 - cosine, facesUp ? patch : -patch, halfEdge};
  }

  OCTANT_INLINE bool operator<(const Bearing& other) const {
    return angle != other.angle   ? angle < other.angle
           : layer != other.layer ? layer < other.layer
                                  : halfEdge < other.halfEdge;
  }
};

/// The half-edge whose facet comes next around the edge; noIndex if there are too many to search.
OCTANT_INLINE Index nextAround(const FabricView& mesh, Span<const Index> patches, Index halfEdge) {
  constexpr int mostFacets = 64;
  const Bearing own = Bearing::of(mesh, patches, halfEdge);
  Bearing first = own;
  Bearing next{infinity, 0, noIndex};
  int seen = 0;
  for (Index other = mesh.rings[halfEdge]; other != halfEdge; other = mesh.rings[other]) {
    if (++seen == mostFacets) {
      return noIndex;
    }
    const Bearing bearing = Bearing::of(mesh, patches, other);
    first = lesser(first, bearing);
    next = own < bearing ? lesser(next, bearing) : next;
  }
  return next.halfEdge != noIndex ? next.halfEdge : first.halfEdge;
}

/// By facet: 1 if a cell is behind it and none in front, -1 for the reverse, else 0.
Buffer<std::int8_t> findSkin(Fabric& fabric, DisjointSets& sides) {
  Device& device = fabric.device();
  const FabricView mesh = fabric.view();
  const Buffer<Index> wallBuffer = sides.roots();
  const auto walls = wallBuffer.view();

  // Measured from a point of its rim, an open wall has the volume that a cap would give it.
  auto rimBuffer = Buffer<Index>::filled(device, walls.size(), 0xff);
  const auto rimVertex = rimBuffer.span();
  const auto open = fabric.open.view();
  forEach(device, 2 * open.size(), [=] OCTANT_HD(Index i) {
    atomic::lower(rimVertex[walls[2 * facetOf(open[i / 2]) + i % 2]], mesh.tail(open[i / 2]));
  });
  const auto volumeBuffer = sumByGroup(device, walls.size(), walls.size(), [=] OCTANT_HD(Index side) {
    const Index wall = walls[side];
    const Index origin = rimVertex[wall] != noIndex ? rimVertex[wall] : mesh.facets[wall / 2].corners.x;
    const double behind = mesh.cornersOf(side / 2).relativeTo(mesh.vertices[origin]).determinant();
    return Term<double>{wall, side % 2 == 0 ? -behind : behind};
  });
  const auto volumes = volumeBuffer.view();
  return tabulate<std::int8_t>(device, mesh.facets.size(), [=] OCTANT_HD(Index facet) {
    return static_cast<std::int8_t>(int{volumes[walls[2 * facet + 1]] > 0} -
                                    int{volumes[walls[2 * facet]] > 0});
  });
}

/// By complex, a set of patches joined at junctions.
Buffer<double> enclosedVolumes(Fabric& fabric, Span<const Index> complexes,
                               Span<const std::int8_t> turns) {
  const FabricView mesh = fabric.view();
  return sumByGroup(fabric.device(), turns.size(), turns.size(), [=] OCTANT_HD(Index facet) {
    const Vec3d origin = mesh.cornersOf(complexes[facet]).a;
    return Term<double>{complexes[facet],
                        turns[facet] * mesh.cornersOf(facet).relativeTo(origin).determinant()};
  });
}

struct ComplexTraits {
  Index hasJunction, isUnbalanced, skinAgrees, skinDisagrees;

  /// Patches that add up to closed surfaces say more than the skin does: which cells are
  /// cavities, and where shells overlap. They are kept, unless some plainly face inward.
  OCTANT_INLINE bool needsSkin(double givenVolume, double skinVolume) const {
    // Facets that cut through each other can let the outside into a cell.
    if (hasJunction == 0 || !(skinVolume > givenVolume / 4)) {
      return false;
    }
    const bool isMixed = skinAgrees != 0 && skinDisagrees != 0;
    return isUnbalanced != 0 || givenVolume < skinVolume * (isMixed ? 1 - 1e-6 : 1e-6);
  }
};

void resolveJunctions(Fabric& fabric, Span<const Index> junctions, Span<const Index> complexes,
                      Span<const std::int8_t> skin) {
  Device& device = fabric.device();
  const FabricView mesh = fabric.view();
  auto traitBuffer = Buffer<ComplexTraits>::filled(device, complexes.size(), 0);
  const auto traits = traitBuffer.span();
  {
    const Buffer<int> flowBuffer = netFlows(fabric);
    const auto flows = flowBuffer.view();
    forEach(device, junctions.size(), [=] OCTANT_HD(Index i) {
      ComplexTraits& complex = traits[complexes[facetOf(junctions[i])]];
      atomic::raise(complex.hasJunction, 1U);
      atomic::raise(complex.isUnbalanced, flows[junctions[i]] != 0 ? 1U : 0U);
    });
  }
  forEach(device, complexes.size(), [=] OCTANT_HD(Index facet) {
    ComplexTraits& complex = traits[complexes[facet]];
    atomic::raise(complex.skinAgrees, skin[facet] == mesh.turns[facet] ? 1U : 0U);
    atomic::raise(complex.skinDisagrees, skin[facet] == -mesh.turns[facet] ? 1U : 0U);
  });

  const Buffer<double> givenBuffer = enclosedVolumes(fabric, complexes, mesh.turns);
  const Buffer<double> skinBuffer = enclosedVolumes(fabric, complexes, skin);
  const auto givenVolumes = givenBuffer.view();
  const auto skinVolumes = skinBuffer.view();
  forEach(device, complexes.size(), [=] OCTANT_HD(Index facet) {
    const Index complex = complexes[facet];
    if (!traits[complex].needsSkin(std::fabs(givenVolumes[complex]), skinVolumes[complex])) {
      return;
    }
    if (skin[facet] != 0) {
      mesh.turns[facet] = skin[facet];
    } else {
      mesh.facets[facet].shellAndFlag |= Facet::idleFlag;
    }
  });
  followMajority(fabric, complexes);
}

} // namespace

DisjointSets orient(Fabric& fabric) {
  Device& device = fabric.device();
  DisjointSets sides(device, 2 * fabric.facets.size());
  joinPlainEdges(fabric, sides.joiner());
  const Buffer<Index> patchBuffer = orientPatches(fabric, sides);
  const auto patches = patchBuffer.view();

  const FabricView mesh = fabric.view();
  DisjointSets connected(device, patches.size());
  const auto joinFacets = connected.joiner();
  forEach(device, patches.size(), [=] OCTANT_HD(Index facet) { joinFacets(facet, patches[facet]); });

  const Buffer<Index> junctionBuffer = selectIndices(
      device, mesh.rings.size(), [=] OCTANT_HD(Index halfEdge) { return mesh.isJunction(halfEdge); });
  if (junctionBuffer.empty()) {
    return connected;
  }
  const auto junctions = junctionBuffer.view();
  const auto joinSides = sides.joiner();
  forEach(device, junctions.size(), [=] OCTANT_HD(Index i) {
    const Index halfEdge = junctions[i];
    joinFacets(facetOf(halfEdge), facetOf(mesh.edges[halfEdge]));
    const Index next = nextAround(mesh, patches, halfEdge);
    if (next != noIndex) {
      joinSides(sideFacing(mesh, halfEdge, 1), sideFacing(mesh, next, -1));
    }
  });
  const Buffer<std::int8_t> skin = findSkin(fabric, sides);
  resolveJunctions(fabric, junctions, connected.roots().view(), skin.view());
  return connected;
}

} // namespace octant::repair
