#include "mesh/repair/loops.h"

#include "execution/select_in_runs.h"

namespace octant::repair {
namespace {

/// Those of one triangle go by the vertex across from them.
void sortByTriangle(Fabric& fabric, Buffer<Index>& halfEdges) {
  const FabricView mesh = fabric.view();
  const auto triangles = fabric.triangles;
  const auto unsorted = halfEdges.view();
  const int vertexBits = bitsFor(mesh.vertices.size());
  auto keys = tabulate<std::uint64_t>(fabric.device(), unsorted.size(), [=] OCTANT_HD(Index i) {
    return std::uint64_t{triangles[facetOf(unsorted[i])].id()} << vertexBits |
           mesh.opposite(unsorted[i]);
  });
  sortByKey(keys, halfEdges, vertexBits + bitsFor(TriangleTree::maxTriangles));
}

/// As many of them arrive at a vertex of a shell as leave it. They are in the order of the user's
/// triangles.
Buffer<BoundaryEdge> findBoundary(Fabric& fabric, Span<const Shell> shells) {
  const FabricView mesh = fabric.view();
  const Buffer<int> flowBuffer = netFlows(fabric);
  const auto flows = flowBuffer.view();
  auto edgeBuffer = selectInRuns<3>(fabric.device(), flows.size(), [=] OCTANT_HD(Index edge) {
    const int flow = flows[edge];
    return flow == 0 || shells[mesh.facets[facetOf(edge)].shell()].inSheet ? 0
                                                                           : greater(flow, -flow);
  });
  sortByTriangle(fabric, edgeBuffer);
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
/// sides. It takes the narrowest such gap, which keeps it within one hole or crack.
struct Pinch {
  static constexpr Index mostLoops = 16;

  FabricView mesh;
  Span<const BoundaryEdge> boundary;

  OCTANT_INLINE Vec3d headingOf(Index edge) const {
    return normalized(mesh.vertices[boundary[edge].head] - mesh.vertices[boundary[edge].tail]);
  }

  /// From 0 to 4, it grows with the angle from one edge through the gap beside it to the other. A
  /// crack whose sides overlap a little still gives about 0.
  OCTANT_INLINE double sweepBetween(Index arriving, Index leaving) const {
    constexpr double overlap = 0.05;
    const Vec3d in = headingOf(arriving);
    const Vec3d out = headingOf(leaving);
    const bool isReflex = dot(cross(in, out), boundary[arriving].facetNormal(mesh)) > overlap;
    return isReflex ? 3 - dot(in, out) : 1 + dot(in, out);
  }

  OCTANT_INLINE void pair(const Index* arriving, Index* leaving, Index count) const {
    Index roundOwnFan[mostLoops];
    for (Index in = 0; in < count; ++in) {
      const BoundaryEdge edge = boundary[arriving[in]];
      roundOwnFan[in] = acrossFan(mesh, edge.halfEdge, edge.head);
    }
    const auto cost = [&](Index in, Index out) {
      return sweepBetween(arriving[in], leaving[out]) +
             (boundary[leaving[out]].halfEdge == roundOwnFan[in] ? 16 : 0);
    };
    for (Index in = 0; in < count; ++in) {
      for (Index out = in + 1; out < count; ++out) {
        if (cost(in, out) < cost(in, in)) {
          exchange(leaving[in], leaving[out]);
        }
      }
    }
    // The last to choose may have been left with its own fan.
    const Index last = count - 1;
    for (Index other = 0; other < last; ++other) {
      if (cost(last, other) + cost(other, last) < cost(last, last) + cost(other, other)) {
        exchange(leaving[last], leaving[other]);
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

} // namespace

Loops findLoops(Fabric& fabric, Span<const Shell> shells) {
  Device& device = fabric.device();
  const Buffer<BoundaryEdge> boundaryBuffer = findBoundary(fabric, shells);
  if (boundaryBuffer.empty()) {
    return {};
  }
  const auto boundary = boundaryBuffer.view();
  const Buffer<Index> nextBuffer = chainEdges(fabric, boundary, shells.size());
  const auto next = nextBuffer.view();
  const Buffer<Outlook> outlookBuffer = findLeaders(device, next);
  const auto outlooks = outlookBuffer.view();
  const auto startBuffer = offsetsOf(device, next.size(), [=] OCTANT_HD(Index edge) {
    return outlooks[edge].lowest == edge ? outlooks[next[edge]].steps + 1 : 0;
  });
  const auto starts = startBuffer.view();

  Loops loops{{device, next.size()}, {device, next.size()}};
  const auto edges = loops.edges.span();
  const auto extents = loops.extents.span();
  forEach(device, next.size(), [=] OCTANT_HD(Index edge) {
    const Outlook outlook = outlooks[edge];
    const auto first = static_cast<Index>(starts[outlook.lowest]);
    edges[first + outlook.steps] = boundary[edge];
    extents[first + outlook.steps] = {first,
                                      static_cast<Index>(starts[outlook.lowest + 1] - first)};
  });
  return loops;
}

} // namespace octant::repair
