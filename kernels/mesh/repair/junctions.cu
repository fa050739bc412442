// Patches that meet at junctions form a complex. Orienting each patch may not be enough there, as
// with a wall stored once between two rooms. So the sides that face the same wedge of space at a
// junction are joined too. They then outline the cells that the complex encloses, and the facets
// between a cell and the outside are its skin.
#include "mesh/repair/junctions.h"

namespace octant::repair {
namespace {

/// The side of a half-edge's facet that faces `way` (1 or -1) around the edge.
OCTANT_INLINE Index sideFacing(const FabricView& mesh, Index halfEdge, int way) {
  return 2 * facetOf(halfEdge) + (mesh.direction(halfEdge) == way ? 0 : 1);
}

/// The half-edge whose facet comes next around the edge; noIndex if there are too many to search.
OCTANT_INLINE Index nextAround(const FabricView& mesh, Span<const Index> patches, Index halfEdge) {
  const Bearing own = Bearing::of(mesh, halfEdge, patches[facetOf(halfEdge)]);
  Bearing first = own;
  Bearing next{infinity, 0, 0, noIndex};
  int seen = 0;
  for (Index other = mesh.rings[halfEdge]; other != halfEdge; other = mesh.rings[other]) {
    if (++seen == mostFacetsAround) {
      return noIndex;
    }
    const Bearing bearing = Bearing::of(mesh, other, patches[facetOf(other)]);
    first = lesser(first, bearing);
    next = own < bearing ? lesser(next, bearing) : next;
  }
  return next.halfEdge != noIndex ? next.halfEdge : first.halfEdge;
}

void joinAroundJunctions(Fabric& fabric, Span<const Index> junctions, Span<const Index> patches,
                         DisjointSets::Joiner joinSides) {
  const FabricView mesh = fabric.view();
  forEach(fabric.device(), junctions.size(), [=] OCTANT_HD(Index i) {
    const Index next = nextAround(mesh, patches, junctions[i]);
    if (next != noIndex) {
      joinSides(sideFacing(mesh, junctions[i], 1), sideFacing(mesh, next, -1));
    }
  });
}

struct Surroundings {
  bool cellInFront, cellBehind;
  /// Both sides are open, as where a hole has let the outside into a cell.
  bool isAdrift;
  /// It coincides with other facets. Rounding then decides whether there is a cell between them.
  bool isDoubled;

  /// The turn that faces a facet of the skin outward; 0 for any other.
  OCTANT_INLINE int skinTurn() const { return int{cellBehind} - int{cellInFront}; }
  OCTANT_INLINE int turnInSkin(int given) const {
    return isAdrift && !cellInFront && !cellBehind ? given : skinTurn();
  }
};

/// By facet. A copy has no cell on either side.
Buffer<Surroundings> findCells(Fabric& fabric, DisjointSets& sides) {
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
  const auto volumeBuffer =
      sumByGroup(device, walls.size(), walls.size(), [=] OCTANT_HD(Index side) {
        const Index wall = walls[side];
        const Index origin =
            rimVertex[wall] != noIndex ? rimVertex[wall] : mesh.facets[wall / 2].corners.x;
        const double behind =
            mesh.cornersOf(side / 2).relativeTo(mesh.vertices[origin]).determinant();
        return Term<double>{mesh.isCopy(side / 2) ? noIndex : wall,
                            side % 2 == 0 ? -behind : behind};
      });
  const auto volumes = volumeBuffer.view();
  return tabulate<Surroundings>(device, mesh.facets.size(), [=] OCTANT_HD(Index facet) {
    const Index front = walls[2 * facet];
    const Index back = walls[2 * facet + 1];
    const double area = mesh.cornersOf(facet).area();
    const auto isFlat = [&](Index wall) {
      return rimVertex[wall] == noIndex && std::fabs(volumes[wall]) < 1e-4 * area * std::sqrt(area);
    };
    return Surroundings{volumes[front] > 0, volumes[back] > 0,
                        rimVertex[front] != noIndex && rimVertex[back] != noIndex,
                        isFlat(front) || isFlat(back)};
  });
}

struct ComplexTraits {
  Index hasJunction, hasLooseWall, skinAgrees, skinDisagrees, cannotAlternate;

  /// Patches that add up to closed surfaces, but for holes, say more than the skin does: which
  /// cells are cavities, and where shells overlap. They are kept unless some plainly face inward.
  OCTANT_INLINE bool needsRepair(double givenVolume, double skinVolume) const {
    // Facets that cut through each other can let the outside into a cell.
    if (hasJunction == 0 || !(skinVolume > givenVolume / 4)) {
      return false;
    }
    const bool isMixed = skinAgrees != 0 && skinDisagrees != 0;
    return hasLooseWall != 0 || givenVolume < skinVolume * (isMixed ? 1 - 1e-6 : 1e-6);
  }
};

/// The patches' boundary runs along open edges and along junctions. A stretch of it that has no
/// open edge is not the rim of a hole, but of a wall that nothing cancels.
void findLooseWalls(Fabric& fabric, Span<const Index> junctions, Span<const Index> complexes,
                    Span<ComplexTraits> traits) {
  Device& device = fabric.device();
  const FabricView mesh = fabric.view();
  const Buffer<int> flowBuffer = netFlows(fabric);
  const auto flows = flowBuffer.view();
  DisjointSets stretches(device, mesh.vertices.size());
  const auto join = stretches.joiner();
  forEach(device, flows.size(), [=] OCTANT_HD(Index edge) {
    if (flows[edge] != 0) {
      join(mesh.tail(edge), mesh.head(edge));
    }
  });
  auto openBuffer = Buffer<Index>::filled(device, mesh.vertices.size(), 0);
  const auto isOpen = openBuffer.span();
  const auto open = fabric.open.view();
  forEach(device, open.size(),
          [=] OCTANT_HD(Index i) { atomic::raise(isOpen[join.rootOf(mesh.tail(open[i]))], 1U); });
  forEach(device, junctions.size(), [=] OCTANT_HD(Index i) {
    const Index edge = junctions[i];
    ComplexTraits& complex = traits[complexes[facetOf(edge)]];
    atomic::raise(complex.hasJunction, 1U);
    atomic::raise(complex.hasLooseWall,
                  flows[edge] != 0 && isOpen[join.rootOf(mesh.tail(edge))] == 0 ? 1U : 0U);
  });
}

/// By facet, the turn with which solid and empty cells alternate across every facet, as they do in
/// a voxel model's skin. Marks the complexes in which they cannot.
Buffer<std::int8_t> alternateCells(Fabric& fabric, DisjointSets& sides, Span<const Index> complexes,
                                   Span<ComplexTraits> traits) {
  Device& device = fabric.device();
  const FabricView mesh = fabric.view();
  const auto walls = sides.joiner();
  DisjointSets colours(device, 2 * complexes.size());
  const auto join = colours.joiner();
  forEach(device, 2 * complexes.size(), [=] OCTANT_HD(Index side) {
    join(side, walls.rootOf(side));
    join(side ^ 1U, walls.rootOf(side) ^ 1U);
  });
  return tabulate<std::int8_t>(device, complexes.size(), [=] OCTANT_HD(Index facet) -> std::int8_t {
    if (mesh.isCopy(facet)) {
      return 0;
    }
    const Index front = join.rootOf(2 * facet);
    const bool alternates = front / 2 == complexes[facet] && front != join.rootOf(2 * facet + 1);
    atomic::raise(traits[complexes[facet]].cannotAlternate, alternates ? 0U : 1U);
    return front % 2 == 0 ? 1 : -1;
  });
}

} // namespace

void resolveJunctions(Fabric& fabric, Span<const Index> junctions, Span<const Index> patches,
                      DisjointSets& sides, Span<const Index> complexes) {
  Device& device = fabric.device();
  const FabricView mesh = fabric.view();
  joinAroundJunctions(fabric, junctions, patches, sides.joiner());
  const Buffer<Surroundings> cellBuffer = findCells(fabric, sides);
  const auto cells = cellBuffer.view();

  auto traitBuffer = Buffer<ComplexTraits>::filled(device, complexes.size(), 0);
  const auto traits = traitBuffer.span();
  findLooseWalls(fabric, junctions, complexes, traits);
  forEach(device, complexes.size(), [=] OCTANT_HD(Index facet) {
    ComplexTraits& complex = traits[complexes[facet]];
    const int agreement = mesh.isTwoSided(facet) || cells[facet].isDoubled
                              ? 0
                              : cells[facet].skinTurn() * mesh.turns[facet];
    atomic::raise(complex.skinAgrees, agreement > 0 ? 1U : 0U);
    atomic::raise(complex.skinDisagrees, agreement < 0 ? 1U : 0U);
  });

  const Buffer<std::int8_t> alternationBuffer = alternateCells(fabric, sides, complexes, traits);
  const auto alternation = alternationBuffer.view();

  const auto alternatingBuffer = enclosedVolumes(
      fabric, complexes, [=] OCTANT_HD(Index facet) { return int{alternation[facet]}; });
  const auto givenBuffer = enclosedVolumes(
      fabric, complexes, [=] OCTANT_HD(Index facet) { return int{mesh.turns[facet]}; });
  const auto skinBuffer = enclosedVolumes(
      fabric, complexes, [=] OCTANT_HD(Index facet) { return cells[facet].skinTurn(); });
  const auto alternatingVolumes = alternatingBuffer.view();
  const auto givenVolumes = givenBuffer.view();
  const auto skinVolumes = skinBuffer.view();
  forEach(device, complexes.size(), [=] OCTANT_HD(Index facet) {
    const Index complex = complexes[facet];
    const ComplexTraits own = traits[complex];
    if (!own.needsRepair(std::fabs(givenVolumes[complex]), skinVolumes[complex])) {
      // Copies count only where they balance the patches at a junction.
      mesh.turn(facet, mesh.isCopy(facet) && own.hasJunction == 0 ? 0 : mesh.turns[facet]);
    } else if (own.cannotAlternate == 0 &&
               std::fabs(alternatingVolumes[complex]) > skinVolumes[complex] / 8) {
      // This keeps cavities. It would enclose next to nothing if the facets came in pairs.
      mesh.turn(facet, alternation[facet]);
    } else {
      mesh.turn(facet, mesh.isCopy(facet) ? 0 : cells[facet].turnInSkin(mesh.turns[facet]));
    }
  });
  followMajority(fabric, complexes);
}

} // namespace octant::repair
