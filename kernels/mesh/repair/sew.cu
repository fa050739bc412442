// Each open edge looks for the one that runs closest along it. Ends that match are joined. If
// both do, that closes the crack, and else the two edges form a seam.
#include "execution/reduce.h"
#include "mesh/box_walk.h"
#include "mesh/repair/fabric.h"

namespace octant::repair {
namespace {

/// Of the body's diagonal.
constexpr double sewingTolerance = 1e-5;

struct Partner {
  Index halfEdge = noIndex;
  bool inOtherBody = true;
  bool endsDiffer = true;
  /// Between the ends, or if they differ, from the middle of the edge to its partner.
  double gap = infinity;

  OCTANT_INLINE bool beats(const Partner& other) const {
    if (inOtherBody != other.inOtherBody) {
      return other.inOtherBody;
    }
    if (endsDiffer != other.endsDiffer) {
      return other.endsDiffer;
    }
    return gap != other.gap ? gap < other.gap : halfEdge < other.halfEdge;
  }
};

struct Ends {
  Index tail, head;
};

struct Needle {
  FabricView mesh;
  Span<const Index> open;
  BoxTreeView boxes;
  Span<const TreeTriangle> segments;
  Span<const BoxUnion::Total> bodyBounds;
  /// By body: it finds partners in the other bodies of its family too. Empty if it does not.
  Span<const Index> families;

  /// The ends of `other` that go with the tail and the head of `halfEdge`.
  OCTANT_INLINE Ends endsFor(Index halfEdge, Index other) const {
    return dot(mesh.along(halfEdge), mesh.along(other)) > 0
               ? Ends{mesh.tail(other), mesh.head(other)}
               : Ends{mesh.head(other), mesh.tail(other)};
  }

  OCTANT_INLINE double toleranceAt(Index halfEdge) const {
    return sewingTolerance * length(bodyBounds[mesh.bodies[facetOf(halfEdge)]].box().size());
  }

  /// Detail finer than the tolerance must not be sewn shut, so an edge's length bounds its reach.
  OCTANT_INLINE double reachOfEnds(Index halfEdge) const {
    return lesser(4 * toleranceAt(halfEdge), length(mesh.along(halfEdge)) / 4);
  }

  OCTANT_INLINE Partner partnerOf(Index halfEdge) const {
    const Index body = mesh.bodies[facetOf(halfEdge)];
    const Vec3d tail = mesh.vertices[mesh.tail(halfEdge)];
    const Vec3d head = mesh.vertices[mesh.head(halfEdge)];
    const Vec3d middle = (tail + head) * 0.5;
    const double endReach = reachOfEnds(halfEdge);
    const double reach = lesser(toleranceAt(halfEdge), endReach);

    Partner best;
    BoxWalk walk(boxes, middle, reach);
    const auto consider = [&](Index place) {
      const Index other = open[segments[place].id()];
      const bool inOtherBody = mesh.bodies[facetOf(other)] != body;
      if (facetOf(other) == facetOf(halfEdge) ||
          (inOtherBody &&
           (families.empty() || families[mesh.bodies[facetOf(other)]] != families[body]))) {
        return;
      }
      const Ends ends = endsFor(halfEdge, other);
      const Vec3d from = mesh.vertices[ends.tail];
      const Vec3d to = mesh.vertices[ends.head];
      const double squaredGap = viewSegment(middle, from, to).closest.squaredDistance;
      if (squaredGap > squared(reach) || !areNearlyParallel(head - tail, to - from)) {
        return;
      }
      const double endGap =
          std::sqrt(greater(squaredLength(from - tail), squaredLength(to - head)));
      const bool endsDiffer = endGap > endReach;
      const Partner partner{other, inOtherBody, endsDiffer,
                            endsDiffer ? std::sqrt(squaredGap) : endGap};
      if (partner.beats(best)) {
        best = partner;
        if (!inOtherBody && !endsDiffer) {
          walk.setMargin(lesser(reach, endGap + 4 * doubleRoundoff * largestMagnitude(middle)));
        }
      }
    };
    walk.run([](const BoxSighting& box) { return box.holdsPoint(); }, consider);
    return best;
  }

  OCTANT_INLINE static bool areNearlyParallel(Vec3d a, Vec3d b) {
    return squared(dot(a, b)) > 0.8 * squaredLength(a) * squaredLength(b);
  }
};

/// Each facet's widest gap is kept as the bits of a float, rounded up. So a seam's is never 0.
OCTANT_INLINE void widen(std::uint32_t& gap, double width) {
  atomic::raise(gap, bitCast<std::uint32_t>(static_cast<float>(width)) + 1);
}

Buffer<BoxUnion::Total> boundsOfBodies(Fabric& fabric) {
  const FabricView mesh = fabric.view();
  return reduceByGroup<BoxUnion>(
      fabric.device(), mesh.facets.size(), fabric.bodyCount, [=] OCTANT_HD(Index facet) {
        return Term<Box>{mesh.bodies[facet], mesh.cornersOf(facet).box()};
      });
}

BoxTree treeOfOpenEdges(Fabric& fabric) {
  const FabricView mesh = fabric.view();
  const auto open = fabric.open.view();
  const auto segments = tabulate<Triangle>(fabric.device(), open.size(), [=] OCTANT_HD(Index i) {
    return Triangle{mesh.tail(open[i]), mesh.head(open[i]), mesh.head(open[i])};
  });
  constexpr int leafSize = 16;
  return buildBoxTree(fabric.device(), mesh.vertices, segments.view(), leafSize);
}

/// A block is a patch of a larger body if other blocks close at least half of the length of its
/// open edges. Two parts that merely touch along the rims of their holes are not.
void joinBlocks(Fabric& fabric, const BoxTree& tree, std::vector<Index> families) {
  Device& device = fabric.device();
  families.resize(fabric.bodyCount);
  const FabricView mesh = fabric.view();
  const auto bodyBounds = boundsOfBodies(fabric);
  const Buffer<Index> familyBuffer = upload(device, sourceOf(families));
  const Needle needle{mesh,
                      fabric.open.view(),
                      tree.view(),
                      tree.triangles.view(),
                      bodyBounds.view(),
                      familyBuffer.view()};
  const auto edgeAt = [=] OCTANT_HD(Index place) {
    return needle.open[needle.segments[place].id()];
  };
  const auto closerBuffer = tabulate<Index>(device, fabric.open.size(), [=] OCTANT_HD(Index place) {
    const Index partner = needle.partnerOf(edgeAt(place)).halfEdge;
    return partner != noIndex ? mesh.bodies[facetOf(partner)] : noIndex;
  });
  const auto closers = closerBuffer.view();
  const auto balanceBuffer =
      sumByGroup(device, closers.size(), fabric.bodyCount, [=] OCTANT_HD(Index place) {
        const Index body = mesh.bodies[facetOf(edgeAt(place))];
        const double weight = closers[place] == noIndex ? -1 : closers[place] != body ? 1.001 : 0;
        return Term<double>{body, weight * length(mesh.along(edgeAt(place)))};
      });
  const auto balances = balanceBuffer.view();

  DisjointSets sets(device, fabric.bodyCount);
  const auto join = sets.joiner();
  forEach(device, closers.size(), [=] OCTANT_HD(Index place) {
    const Index body = mesh.bodies[facetOf(edgeAt(place))];
    if (closers[place] != noIndex && balances[body] > 0) {
      join(body, closers[place]);
    }
  });
  fabric.joinedBodies = sets.roots();
  const auto joined = fabric.joinedBodies.view();
  forEach(device, mesh.bodies.size(),
          [=] OCTANT_HD(Index facet) { mesh.bodies[facet] = joined[mesh.bodies[facet]]; });
}

void pairOpenEdges(Fabric& fabric, const Bodies& bodies, DisjointSets::Joiner joinVertices) {
  Device& device = fabric.device();
  const FabricView mesh = fabric.view();
  const BoxTree tree = treeOfOpenEdges(fabric);
  if (bodies.from == Bodies::From::Blocks && fabric.bodyCount > 1) {
    joinBlocks(fabric, tree, bodies.families);
  }
  const auto bodyBounds = boundsOfBodies(fabric);
  const Needle needle{
      mesh, fabric.open.view(), tree.view(), tree.triangles.view(), bodyBounds.view(), {}};

  const auto gaps = fabric.gaps.span();
  fabric.seams = tabulate<Seam>(device, fabric.open.size(), [=] OCTANT_HD(Index place) {
    const Index halfEdge = needle.open[needle.segments[place].id()];
    const Partner partner = needle.partnerOf(halfEdge);
    if (partner.halfEdge == noIndex) {
      return Seam{noIndex, noIndex};
    }
    if (partner.endsDiffer || partner.gap > 0) {
      widen(gaps[facetOf(halfEdge)], partner.gap);
    }
    const Ends ends = needle.endsFor(halfEdge, partner.halfEdge);
    const double reach = lesser(needle.reachOfEnds(halfEdge), needle.reachOfEnds(partner.halfEdge));
    const auto joinIfMatching = [&](Index own, Index other) {
      if (!partner.endsDiffer || length(mesh.vertices[own] - mesh.vertices[other]) <= reach) {
        joinVertices(own, other);
      }
    };
    joinIfMatching(mesh.tail(halfEdge), ends.tail);
    joinIfMatching(mesh.head(halfEdge), ends.head);
    return partner.endsDiffer ? Seam{halfEdge, partner.halfEdge} : Seam{noIndex, noIndex};
  });
}

} // namespace

void sew(Fabric& fabric, const Bodies& bodies) {
  if (fabric.open.empty()) {
    return;
  }
  Device& device = fabric.device();
  // They are found again below, and a soup's tree of open edges needs the room.
  fabric.edges = {};
  fabric.rings = {};
  fabric.kin = {};
  fabric.gaps = Buffer<std::uint32_t>::filled(device, fabric.facets.size(), 0);
  const auto gaps = fabric.gaps.span();
  {
    DisjointSets vertexSets(device, fabric.vertices.size());
    const auto vertices = vertexSets.joiner();
    pairOpenEdges(fabric, bodies, vertices);

    const FabricView mesh = fabric.view();
    forEach(device, mesh.facets.size(), [=] OCTANT_HD(Index facet) {
      Triangle& corners = mesh.facets[facet].corners;
      for (Index* corner : {&corners.x, &corners.y, &corners.z}) {
        const Index joined = vertices.rootOf(*corner);
        if (joined != *corner) {
          widen(gaps[facet], length(mesh.vertices[joined] - mesh.vertices[*corner]));
        }
        *corner = joined;
      }
      mesh.facets[facet].shellAndFlag = mesh.isCollapsed(facet) ? Facet::idleFlag : 0;
    });
  }
  findEdges(fabric);
  if (countIf(device, gaps.size(), [=] OCTANT_HD(Index facet) { return gaps[facet] != 0; }) == 0) {
    fabric.gaps = {};
  }

  const FabricView mesh = fabric.view();
  const auto seams = fabric.seams.span();
  forEach(device, seams.size(), [=] OCTANT_HD(Index i) {
    if (seams[i].first != noIndex &&
        !(mesh.isOpen(seams[i].first) && mesh.isOpen(seams[i].second))) {
      seams[i].first = noIndex;
    }
  });
}

} // namespace octant::repair
