#include "execution/algorithms.h"
#include "smoothing/mesh_graph/steps.h"

namespace octant {
namespace {

/// The sides of all polygons, sorted so that those along one edge are adjacent.
struct Sides {
  /// The lower vertex, `bits` bits of the higher, and a bit that puts segments after the sides of
  /// true polygons. Those left out have 0, and so come first.
  Buffer<std::uint64_t> edges;
  /// Twice the polygon, plus 1 if it runs from the higher vertex to the lower.
  Buffer<Index> owners;
  /// By polygon, if creases are sought. Their lengths are arbitrary.
  Buffer<Vec3d> normals;
  int bits;
};

struct ListSides {
  Span<const Index> starts, corners, vertexOfPoint;
  Span<const Vec3d> positions;
  Span<std::uint64_t> edges;
  Span<Index> owners;
  Span<Vec3d> normals;
  int bits;

  /// Calls `visit(corner, from, to)` for the side that ends at each corner.
  template <class Visit>
  OCTANT_INLINE void forEachSide(Index polygon, Visit visit) const {
    const Index begin = starts[polygon];
    const Index end = starts[polygon + 1];
    Index from = begin < end ? vertexOfPoint[corners[end - 1]] : noIndex;
    for (Index corner = begin; corner < end; ++corner) {
      const Index to = vertexOfPoint[corners[corner]];
      visit(corner, from, to);
      from = to;
    }
  }

  OCTANT_INLINE void operator()(Index polygon) const {
    const Index size = starts[polygon + 1] - starts[polygon];
    Index sideCount = 0;
    bool isWhole = true;
    forEachSide(polygon, [&](Index /*corner*/, Index from, Index to) {
      sideCount += from != to ? 1 : 0;
      isWhole &= to != noIndex;
    });
    // A collapsed triangle would hide a rim, or make a crease.
    const bool counts = isWhole && sideCount >= lesser(size, 3U);
    Vec3d normal{0, 0, 0};
    forEachSide(polygon, [&](Index corner, Index from, Index to) {
      const std::uint64_t edge = std::uint64_t{lesser(from, to)} << bits | greater(from, to);
      edges[corner] = counts && from != to ? 2 * edge + (size == 2 ? 1 : 0) : 0;
      owners[corner] = 2 * polygon + (from > to ? 1 : 0);
      if (counts && !normals.empty()) {
        const Vec3d origin = positions[vertexOfPoint[corners[starts[polygon]]]];
        normal = normal + cross(positions[from] - origin, positions[to] - origin);
      }
    });
    if (!normals.empty()) {
      normals[polygon] = normal;
    }
  }
};

Sides listSides(const MeshGraph& graph, const Polygons& polygons, bool withNormals) {
  Device& device = graph.device();
  const Resident starts(device, polygons.starts);
  const Resident corners(device, polygons.corners);
  const std::size_t count = greater<std::size_t>(polygons.starts.size, 1) - 1;
  Sides sides{{device, polygons.corners.size},
              {device, polygons.corners.size},
              {device, withNormals ? count : 0},
              bitsFor(graph.positions.size())};
  forEach(
      device, count,
      ListSides{starts.view(), corners.view(), graph.vertexOfPoint.view(), graph.positions.view(),
                sides.edges.span(), sides.owners.span(), sides.normals.span(), sides.bits});
  sortByKey(sides.edges, sides.owners, 2 * sides.bits + 1);
  return sides;
}

struct ListEntries {
  Span<const std::uint64_t> edges;
  Span<const Index> owners, firstSides;
  Span<const Vec3d> normals;
  Span<Index> vertices, entries;
  int bits;
  double creaseCosine;

  OCTANT_INLINE EdgeKind kindOf(Index side) const {
    const auto isShared = [&](Index other) {
      return other < edges.size() && edges[other] == edges[side];
    };
    if (edges[side] % 2 != 0) {
      return EdgeKind::Line;
    }
    if (!isShared(side + 1)) {
      return EdgeKind::Rim;
    }
    if (normals.empty() || isShared(side + 2)) {
      return normals.empty() ? EdgeKind::Plain : EdgeKind::Crease;
    }
    // Polygons that face the same way run along their edge in opposite directions.
    const double facing = owners[side] % 2 != owners[side + 1] % 2 ? 1 : -1;
    const Vec3d one = normals[owners[side] / 2];
    const Vec3d other = normals[owners[side + 1] / 2];
    return facing * dot(one, other) < creaseCosine * length(one) * length(other) ? EdgeKind::Crease
                                                                                 : EdgeKind::Plain;
  }

  OCTANT_INLINE void operator()(std::size_t edge) const {
    const Index side = firstSides[edge];
    const auto low = static_cast<Index>(edges[side] / 2 >> bits);
    const auto high = static_cast<Index>(edges[side] / 2 ^ std::uint64_t{low} << bits);
    const EdgeKind kind = kindOf(side);
    vertices[2 * edge] = low;
    entries[2 * edge] = entryOf(high, kind);
    vertices[2 * edge + 1] = high;
    entries[2 * edge + 1] = entryOf(low, kind);
  }
};

Buffer<MeshGraph::Row> rowsOf(Device& device, std::size_t vertexCount, Span<const Index> vertices) {
  auto rowBuffer = Buffer<MeshGraph::Row>::filled(device, vertexCount, 0);
  const auto rows = rowBuffer.span();
  forEach(device, vertices.size(), [=] OCTANT_HD(Index entry) {
    if (entry == 0 || vertices[entry - 1] != vertices[entry]) {
      rows[vertices[entry]].first = entry;
    }
    if (entry + 1 == vertices.size() || vertices[entry + 1] != vertices[entry]) {
      rows[vertices[entry]].count = entry + 1;
    }
  });
  forEach(device, vertexCount,
          [=] OCTANT_HD(Index vertex) { rows[vertex].count -= rows[vertex].first; });
  return rowBuffer;
}

} // namespace

Buffer<Index> listEdges(MeshGraph& graph, const Polygons& polygons, const GraphRules& rules) {
  Device& device = graph.device();
  const Sides sides = listSides(graph, polygons, rules.keepsCreases);
  const auto edges = sides.edges.view();
  const auto firstSides = selectIndices(device, edges.size(), [=] OCTANT_HD(Index side) {
    return edges[side] / 2 != (side > 0 ? edges[side - 1] / 2 : 0);
  });
  const auto size = static_cast<Index>(2 * firstSides.size());
  Buffer<Index> vertexBuffer(device, size);
  graph.neighbors = Buffer<Index>(device, size);
  forEach(
      device, firstSides.size(),
      ListEntries{edges, sides.owners.view(), firstSides.view(), sides.normals.view(),
                  vertexBuffer.span(), graph.neighbors.span(), sides.bits, creaseCosineOf(rules)});
  sortByKey(vertexBuffer, graph.neighbors, sides.bits);
  graph.rows = rowsOf(device, graph.positions.size(), vertexBuffer.view());
  return vertexBuffer;
}

} // namespace octant
