// Each open edge looks for the one that runs closest along it. Ends that match are joined. If
// both do, that closes the crack, and else the two edges form a seam.
#include "execution/reduce.h"
#include "execution/select_in_runs.h"
#include "mesh/box_walk.h"
#include "mesh/repair/fabric.h"
#include "octree/build.h"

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

/// Where the open edges are in the facets' tree. A tree of their own would outweigh it for a soup.
struct Openings {
  Buffer<bool> byHalfEdge, byNode;
};

struct Needle {
  FabricView mesh;
  BoxTreeView boxes;
  Span<const float> margins;
  Span<const bool> isOpen, holdsOpen;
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
    BoxWalk walk(boxes, middle, reach, margins);
    const auto consider = [&](Index other, bool inOtherBody) {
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
    const auto visit = [&](Index facet) {
      const bool inOtherBody = mesh.bodies[facet] != body;
      if (facet == facetOf(halfEdge) ||
          (inOtherBody && (families.empty() || families[mesh.bodies[facet]] != families[body])) ||
          !mesh.cornersOf(facet).box().widened(2 * reach).contains(Box::at(middle))) {
        return;
      }
      OCTANT_UNROLL_BY(1)
      for (Index other = 3 * facet; other < 3 * facet + 3; ++other) {
        if (isOpen[other]) {
          consider(other, inOtherBody);
        }
      }
    };
    walk.run([&](const BoxSighting& box) { return box.holdsPoint() && holdsOpen[box.node]; },
             visit);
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

Openings findOpenings(Fabric& fabric) {
  Device& device = fabric.device();
  const FabricView mesh = fabric.view();
  const auto nodes = fabric.boxes->nodes.view();
  Openings openings{tabulate<bool>(device, mesh.rings.size(),
                                   [=] OCTANT_HD(Index halfEdge) { return mesh.isOpen(halfEdge); }),
                    {device, nodes.size()}};
  const auto isOpen = openings.byHalfEdge.view();
  const auto holdsOpen = openings.byNode.span();
  forEachNodeUpward(device, fabric.boxes->generationEnds, [=] OCTANT_HD(Index node) {
    const Link link = nodes[node].anchor.link;
    bool holdsAny = false;
    for (Index below = link.first; below < link.end() && !holdsAny; ++below) {
      holdsAny = link.isLeaf() ? isOpen[3 * below] || isOpen[3 * below + 1] || isOpen[3 * below + 2]
                               : holdsOpen[below];
    }
    holdsOpen[node] = holdsAny;
  });
  return openings;
}

Needle needleFor(Fabric& fabric, const Openings& openings, Span<const BoxUnion::Total> bodyBounds,
                 Span<const Index> families = {}) {
  return {fabric.view(),          fabric.boxes->view(), fabric.margins, openings.byHalfEdge.view(),
          openings.byNode.view(), bodyBounds,           families};
}

/// A block is a patch of a larger body if other blocks close at least half of the length of its
/// open edges. Two parts that merely touch along the rims of their holes are not.
void joinBlocks(Fabric& fabric, const Openings& openings, std::vector<Index> families) {
  Device& device = fabric.device();
  families.resize(fabric.bodyCount);
  const FabricView mesh = fabric.view();
  const auto bodyBounds = boundsOfBodies(fabric);
  const Buffer<Index> familyBuffer = upload(device, sourceOf(families));
  const Needle needle = needleFor(fabric, openings, bodyBounds.view(), familyBuffer.view());
  const auto open = fabric.open.view();
  const auto closerBuffer = tabulate<Index>(device, fabric.open.size(), [=] OCTANT_HD(Index entry) {
    const Index partner = needle.partnerOf(open[entry]).halfEdge;
    return partner != noIndex ? mesh.bodies[facetOf(partner)] : noIndex;
  });
  const auto closers = closerBuffer.view();
  const auto balanceBuffer =
      sumByGroup(device, closers.size(), fabric.bodyCount, [=] OCTANT_HD(Index entry) {
        const Index body = mesh.bodies[facetOf(open[entry])];
        const double weight = closers[entry] == noIndex ? -1 : closers[entry] != body ? 1.001 : 0;
        return Term<double>{body, weight * length(mesh.along(open[entry]))};
      });
  const auto balances = balanceBuffer.view();

  DisjointSets sets(device, fabric.bodyCount);
  const auto join = sets.joiner();
  forEach(device, closers.size(), [=] OCTANT_HD(Index entry) {
    const Index body = mesh.bodies[facetOf(open[entry])];
    if (closers[entry] != noIndex && balances[body] > 0) {
      join(body, closers[entry]);
    }
  });
  fabric.joinedBodies = sets.roots();
  const auto joined = fabric.joinedBodies.view();
  forEach(device, mesh.bodies.size(),
          [=] OCTANT_HD(Index facet) { mesh.bodies[facet] = joined[mesh.bodies[facet]]; });
}

/// Returns, for each entry of fabric.open, the half-edge that it forms a seam with, or noIndex.
Buffer<Index> pairOpenEdges(Fabric& fabric, const Openings& openings,
                            DisjointSets::Joiner joinVertices) {
  const FabricView mesh = fabric.view();
  const auto bodyBounds = boundsOfBodies(fabric);
  const Needle needle = needleFor(fabric, openings, bodyBounds.view());
  const auto open = fabric.open.view();
  const auto gaps = fabric.gaps.span();
  return tabulate<Index>(fabric.device(), open.size(), [=] OCTANT_HD(Index entry) {
    const Index halfEdge = open[entry];
    const Partner partner = needle.partnerOf(halfEdge);
    if (partner.halfEdge == noIndex) {
      return partner.halfEdge;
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
    return partner.endsDiffer ? partner.halfEdge : +noIndex;
  });
}

Buffer<Seam> listSeams(Span<const Index> open, const Buffer<Index>& partnerBuffer) {
  Device& device = partnerBuffer.device();
  const auto partners = partnerBuffer.view();
  const auto entryBuffer = selectInRuns<3>(
      device, open.size(), [=] OCTANT_HD(Index entry) { return partners[entry] != noIndex; });
  const auto entries = entryBuffer.view();
  return tabulate<Seam>(device, entries.size(), [=] OCTANT_HD(Index seam) {
    return Seam{open[entries[seam]], partners[entries[seam]]};
  });
}

} // namespace

void sew(Fabric& fabric, const Bodies& bodies) {
  if (fabric.open.empty()) {
    return;
  }
  Device& device = fabric.device();
  const Openings openings = findOpenings(fabric);
  // They are found again below, and a soup needs the room.
  fabric.edges = {};
  fabric.rings = {};
  fabric.kin = {};
  if (bodies.from == Bodies::From::Blocks && fabric.bodyCount > 1) {
    joinBlocks(fabric, openings, bodies.families);
  }
  fabric.gaps = Buffer<std::uint32_t>::filled(device, fabric.facets.size(), 0);
  const auto gaps = fabric.gaps.span();
  {
    DisjointSets vertexSets(device, fabric.vertices.size());
    const auto vertices = vertexSets.joiner();
    fabric.seams = listSeams(fabric.open.view(), pairOpenEdges(fabric, openings, vertices));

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
