// The boundary of a shell is a set of loops. Each is capped by cutting off every other vertex as
// an ear, again and again. Most ears are then small and lie along the loop, and a crack's have
// next to no area, so a point needs few of them to know its winding number.
#include "execution/select_in_runs.h"
#include "mesh/repair/fabric.h"
#include "octree/build.h"

namespace octant::repair {
namespace {

struct BoundaryEdge {
  Index tail, head, shell, halfEdge;
  bool isOnSeam;
};

void sortByTriangle(Span<const TreeTriangle> triangles, Buffer<Index>& halfEdges) {
  const auto unsorted = halfEdges.view();
  auto ids = tabulate<Index>(halfEdges.device(), unsorted.size(), [=] OCTANT_HD(Index i) {
    return triangles[facetOf(unsorted[i])].id();
  });
  sortByKey(ids, halfEdges, bitsFor(TriangleTree::maxTriangles));
}

/// As many of them arrive at a vertex of a shell as leave it. They are in the order of the user's
/// triangles, so that a cap does not depend on where its part lies, or on what else is in the tree.
Buffer<BoundaryEdge> findBoundary(Fabric& fabric, Span<const Shell> shells) {
  const FabricView mesh = fabric.view();
  const Buffer<int> flowBuffer = netFlows(fabric);
  const auto flows = flowBuffer.view();
  auto edgeBuffer = selectInRuns<3>(fabric.device(), flows.size(), [=] OCTANT_HD(Index edge) {
    const int flow = flows[edge];
    return flow == 0 || shells[mesh.facets[facetOf(edge)].shell()].inSheet ? 0
                                                                           : greater(flow, -flow);
  });
  sortByTriangle(fabric.triangles, edgeBuffer);
  const auto edges = edgeBuffer.view();
  auto seamBuffer =
      Buffer<std::uint8_t>::filled(fabric.device(), edges.empty() ? 0 : flows.size(), 0);
  const auto isOnSeam = seamBuffer.span();
  const auto seams = fabric.seams.view();
  forEach(fabric.device(), edges.empty() ? 0 : seams.size(), [=] OCTANT_HD(Index i) {
    // A half-edge is the first of at most one seam.
    if (seams[i].first != noIndex) {
      isOnSeam[seams[i].first] = 1;
    }
  });
  return tabulate<BoundaryEdge>(fabric.device(), edges.size(), [=] OCTANT_HD(Index i) {
    const Index edge = edges[i];
    const bool reversed = flows[edge] * mesh.direction(edge) < 0;
    return BoundaryEdge{mesh.corner(edge, reversed ? 1 : 0), mesh.corner(edge, reversed ? 0 : 1),
                        mesh.facets[facetOf(edge)].shell(), edge, isOnSeam[edge] != 0};
  });
}

struct EdgesByVertex {
  Buffer<std::uint64_t> keys;
  Buffer<Index> edges;
};

EdgesByVertex sortByEnd(Device& device, Span<const BoundaryEdge> boundary, bool byHead,
                        std::size_t vertexCount, std::size_t shellCount) {
  const int vertexBits = bitsFor(vertexCount);
  auto keys = tabulate<std::uint64_t>(device, boundary.size(), [=] OCTANT_HD(Index i) {
    return std::uint64_t{boundary[i].shell} << vertexBits |
           (byHead ? boundary[i].head : boundary[i].tail);
  });
  auto edges = identities(device, boundary.size());
  sortByKey(keys, edges, vertexBits + bitsFor(shellCount));
  return {std::move(keys), std::move(edges)};
}

/// The open half-edge on the far side of the fan of facets that starts at `halfEdge` and turns
/// about `vertex`. noIndex if the fan meets a junction.
OCTANT_INLINE Index acrossFan(const FabricView& mesh, Index halfEdge, Index vertex) {
  for (bool isPlain = mesh.isOpen(halfEdge); isPlain;) {
    const Index far =
        3 * facetOf(halfEdge) + (halfEdge + (mesh.tail(halfEdge) == vertex ? 2 : 1)) % 3;
    halfEdge = mesh.rings[far];
    if (halfEdge == far) {
      return far;
    }
    isPlain = mesh.rings[halfEdge] == far;
  }
  return noIndex;
}

/// Orders the edges that leave a vertex so that each follows the one that arrives in its place.
/// A loop crosses a gap between two fans, since going round one would join the holes on its two
/// sides. It takes the sharpest such turn, which keeps it within one crack.
struct Pinch {
  static constexpr Index mostLoops = 16;

  FabricView mesh;
  Span<const BoundaryEdge> boundary;

  OCTANT_INLINE Vec3d headingOf(Index edge) const {
    return normalized(mesh.vertices[boundary[edge].head] - mesh.vertices[boundary[edge].tail]);
  }

  OCTANT_INLINE void pair(const Index* arriving, Index* leaving, Index count) const {
    Index roundOwnFan[mostLoops];
    for (Index in = 0; in < count; ++in) {
      const BoundaryEdge edge = boundary[arriving[in]];
      roundOwnFan[in] = acrossFan(mesh, edge.halfEdge, edge.head);
    }
    const auto cost = [&](Index in, Index out) {
      return dot(headingOf(arriving[in]), headingOf(leaving[out])) +
             (boundary[leaving[out]].halfEdge == roundOwnFan[in] ? 4 : 0);
    };
    for (Index one = 0; one < count; ++one) {
      for (Index other = 0; other < count; ++other) {
        if (cost(one, other) + cost(other, one) < cost(one, one) + cost(other, other)) {
          exchange(leaving[one], leaving[other]);
        }
      }
    }
  }
};

/// By edge, the one that follows it.
Buffer<Index> chainEdges(Fabric& fabric, Span<const BoundaryEdge> boundary,
                         std::size_t shellCount) {
  Device& device = fabric.device();
  const std::size_t vertexCount = fabric.vertices.size();
  const EdgesByVertex byHead = sortByEnd(device, boundary, true, vertexCount, shellCount);
  EdgesByVertex byTail = sortByEnd(device, boundary, false, vertexCount, shellCount);
  const auto keys = byHead.keys.view();
  const auto arriving = byHead.edges.view();
  const auto leaving = byTail.edges.span();
  const Pinch pinch{fabric.view(), boundary};
  forEach(device, keys.size(), [=] OCTANT_HD(Index begin) {
    if (begin > 0 && keys[begin - 1] == keys[begin]) {
      return;
    }
    const Index end =
        partitionPoint(begin, lesser(begin + Pinch::mostLoops, static_cast<Index>(keys.size())),
                       [&](Index i) { return keys[i] == keys[begin]; });
    if (end - begin > 1) {
      pinch.pair(&arriving[begin], &leaving[begin], end - begin);
    }
  });
  Buffer<Index> nextBuffer(device, boundary.size());
  const auto next = nextBuffer.span();
  forEach(device, next.size(), [=] OCTANT_HD(Index i) { next[arriving[i]] = leaving[i]; });
  return nextBuffer;
}

/// What an edge knows of the stretch of its loop that lies ahead of it.
struct Outlook {
  /// The lowest edge there and the steps to it; once the stretch covers the loop, its leader.
  Index lowest, steps;
  Index beyond;
};

/// Doubles every edge's stretch until it covers any loop.
Buffer<Outlook> findLeaders(Device& device, Span<const Index> next) {
  auto outlooks = tabulate<Outlook>(device, next.size(), [=] OCTANT_HD(Index edge) {
    return Outlook{edge, 0, next[edge]};
  });
  for (std::size_t stretch = 1; stretch < next.size(); stretch *= 2) {
    const auto known = outlooks.view();
    outlooks = tabulate<Outlook>(device, next.size(), [=] OCTANT_HD(Index edge) {
      const Outlook near = known[edge];
      const Outlook far = known[near.beyond];
      return near.lowest <= far.lowest
                 ? Outlook{near.lowest, near.steps, far.beyond}
                 : Outlook{far.lowest, far.steps + static_cast<Index>(stretch), far.beyond};
    });
  }
  return outlooks;
}

/// By edge, the ear at its tail, if there is one.
Buffer<Triangle> cutEars(Device& device, Span<const BoundaryEdge> boundary, Span<const Index> next,
                         Span<const Outlook> outlooks) {
  const auto loopLength = [=] OCTANT_HD(Index leader) { return outlooks[next[leader]].steps + 1; };
  const auto startBuffer = offsetsOf(device, next.size(), [=] OCTANT_HD(Index edge) {
    return outlooks[edge].lowest == edge ? loopLength(edge) : 0;
  });
  const auto starts = startBuffer.view();

  // Counting steps to the leader lays each loop out backward, as its cap must run.
  Buffer<Index> loopBuffer(device, next.size());
  const auto loops = loopBuffer.span();
  forEach(device, next.size(), [=] OCTANT_HD(Index edge) {
    loops[starts[outlooks[edge].lowest] + outlooks[edge].steps] = boundary[edge].tail;
  });
  return tabulate<Triangle>(device, next.size(), [=] OCTANT_HD(Index edge) {
    const Index leader = outlooks[edge].lowest;
    const Index place = outlooks[edge].steps;
    const Index stride = place & (0U - place);
    const Index after = place + stride < loopLength(leader) ? place + stride : 0;
    const Triangle ear{loops[starts[leader] + place - stride], boundary[edge].tail,
                       loops[starts[leader] + after]};
    return ear.x != ear.y && ear.y != ear.z && ear.z != ear.x ? ear : Triangle{noIndex, 0, 0};
  });
}

/// By leader, whether its loop is a hole. One that runs along seams all the way is a crack.
Buffer<Index> findHoles(Device& device, Span<const BoundaryEdge> boundary,
                        Span<const Outlook> outlooks, Solids& solids) {
  auto holeBuffer = Buffer<Index>::filled(device, boundary.size(), 0);
  const auto isHole = holeBuffer.span();
  const auto shells = solids.shells.view();
  const auto bodies = solids.bodies.span();
  forEach(device, boundary.size(), [=] OCTANT_HD(Index edge) {
    if (!boundary[edge].isOnSeam && atomic::replace(isHole[outlooks[edge].lowest], 1U) == 0) {
      atomic::add(bodies[shells[boundary[edge].shell].body].holeCount, 1U);
    }
  });
  return holeBuffer;
}

} // namespace

void capHoles(Fabric& fabric, Solids& solids) {
  Device& device = fabric.device();
  const Buffer<BoundaryEdge> boundary = findBoundary(fabric, solids.shells.view());
  if (boundary.empty()) {
    return;
  }
  const Buffer<Index> next = chainEdges(fabric, boundary.view(), solids.shells.size());
  const Buffer<Outlook> outlookBuffer = findLeaders(device, next.view());
  const auto outlooks = outlookBuffer.view();
  const auto edges = boundary.view();
  const Buffer<Index> holeBuffer = findHoles(device, edges, outlooks, solids);
  const Buffer<Triangle> earBuffer = cutEars(device, edges, next.view(), outlooks);
  const auto isHole = holeBuffer.view();
  const auto ears = earBuffer.view();

  constexpr int leafSize = 4;
  Caps& caps = solids.caps;
  caps.boxes = buildBoxTree(device, fabric.vertices, ears, leafSize);
  const auto triangles = caps.boxes.triangles.view();
  caps.facets = tabulate<Facet>(device, triangles.size(), [=] OCTANT_HD(Index place) {
    const Index edge = triangles[place].id();
    return Facet{ears[edge],
                 edges[edge].shell | (isHole[outlooks[edge].lowest] != 0 ? 0 : Facet::crackFlag)};
  });
  caps.loops = tabulate<Index>(device, triangles.size(), [=] OCTANT_HD(Index place) {
    return outlooks[triangles[place].id()].lowest;
  });
  caps.rayTree = buildRayTree(caps.boxes, fabric.vertices, caps.facets.view());
}

void clusterCaps(Span<const Vec3d> vertices, Solids& solids) {
  if (solids.caps.facets.empty()) {
    return;
  }
  Device& device = solids.facets.device();
  const BoxTreeView boxes = solids.caps.boxes.view();
  const auto caps = solids.caps.facets.view();
  const auto shells = solids.shells.view();
  solids.caps.clusters = Buffer<CapCluster>(device, boxes.nodes.size());
  const auto clusters = solids.caps.clusters.span();
  forEachNodeUpward(device, solids.caps.boxes.generationEnds, [=] OCTANT_HD(Index node) {
    const auto clusterOfCap = [&](Index place) {
      const Shell shell = shells[caps[place].shell()];
      const Vec3d area = cornersOf(vertices, caps[place].corners).normal() *
                         (0.5 * shell.facing * squared(boxes.space.scale));
      return CapCluster{convert<float>(area), static_cast<float>(length(area)), shell.body};
    };
    const Link link = boxes.nodes[node].anchor.link;
    CapCluster sum{};
    for (Index below = link.first; below < link.end(); ++below) {
      const CapCluster part = link.isLeaf() ? clusterOfCap(below) : clusters[below];
      sum = {sum.vectorArea + part.vectorArea, sum.area + part.area,
             below == link.first || part.body == sum.body ? part.body : noIndex};
    }
    sum.area *= 1 + distanceRoundoff;
    clusters[node] = sum;
  });
  forEach(device, clusters.size(), [=] OCTANT_HD(Index node) {
    clusters[node].vectorArea = boxes.nodes[node].box.rotated(clusters[node].vectorArea);
  });
}

} // namespace octant::repair
