#include "smoothing/mesh_graph.h"

#include <string>

#include "execution/disjoint_sets.h"
#include "execution/reduce.h"
#include "geometry/box.h"
#include "mesh/vertices.h"
#include "octree/query_order.h"
#include "smoothing/taubin.h"

namespace octant {
namespace {

using Row = MeshGraph::Row;

/// Until the rules are applied, an entry of a row also holds the kind of its edge.
constexpr Index rimFlag = 1U << 31;
constexpr Index creaseFlag = 1U << 30;
constexpr Index vertexMask = creaseFlag - 1;

/// A piece that a rim or a kept vertex holds is often a plate, which cannot shrink however coarse
/// it is. So only this share of its coarseness counts.
constexpr double heldShare = 0.25;

Buffer<Vec3d> widened(Device& device, PointSpan points) {
  return tabulate<Vec3d>(device, points.size(), [=] OCTANT_HD(Index id) { return points[id]; });
}

void weld(MeshGraph& graph, const Buffer<Vec3d>& pointBuffer) {
  Device& device = pointBuffer.device();
  const auto points = pointBuffer.view();
  const Buffer<Index> firstBuffer = firstCoincident(device, points);
  const auto firsts = firstBuffer.view();
  const auto distinctBuffer = selectIndices(device, points.size(), [=] OCTANT_HD(Index id) {
    return firsts[id] == id && isUsable(points[id]);
  });
  const auto distinct = distinctBuffer.view();
  graph.vertexOfPoint = Buffer<Index>::filled(device, points.size(), 0xff);
  if (distinct.empty()) {
    return;
  }
  const auto positionAt = [=] OCTANT_HD(Index i) { return points[distinct[i]]; };
  const Buffer<Index> orderBuffer =
      sortAlongCurve(device, tabulate<Vec3d>(device, distinct.size(), positionAt).view());
  const auto order = orderBuffer.view();
  const auto vertices = graph.vertexOfPoint.span();
  graph.positions = tabulate<Vec3d>(device, order.size(), [=] OCTANT_HD(Index vertex) {
    vertices[distinct[order[vertex]]] = vertex;
    return points[distinct[order[vertex]]];
  });
  forEach(device, points.size(), [=] OCTANT_HD(Index id) {
    if (firsts[id] != id) {
      vertices[id] = vertices[firsts[id]];
    }
  });
}

/// The sides of all polygons, sorted so that those along one edge are adjacent.
struct Sides {
  /// The lower vertex above `bits` bits of the higher. Those left out have 0, and so come first.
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
    Index sideCount = 0;
    bool isWhole = true;
    forEachSide(polygon, [&](Index /*corner*/, Index from, Index to) {
      sideCount += from != to ? 1 : 0;
      isWhole &= to != noIndex;
    });
    // A collapsed triangle would hide a rim, or make a crease.
    const bool counts = isWhole && sideCount >= lesser(starts[polygon + 1] - starts[polygon], 3U);
    Vec3d normal{0, 0, 0};
    forEachSide(polygon, [&](Index corner, Index from, Index to) {
      edges[corner] =
          counts && from != to ? std::uint64_t{lesser(from, to)} << bits | greater(from, to) : 0;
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
  sortByKey(sides.edges, sides.owners, 2 * sides.bits);
  return sides;
}

/// Lists each edge in the rows of both its vertices.
struct ListEntries {
  Span<const std::uint64_t> edges;
  Span<const Index> owners, firstSides;
  Span<const Vec3d> normals;
  Span<Index> vertices, entries;
  int bits;
  double creaseCosine;

  OCTANT_INLINE Index flagsOf(Index side) const {
    const auto isShared = [&](Index other) {
      return other < edges.size() && edges[other] == edges[side];
    };
    if (!isShared(side + 1)) {
      return rimFlag;
    }
    if (normals.empty() || isShared(side + 2)) {
      return normals.empty() ? 0 : creaseFlag;
    }
    // Polygons that face the same way run along their edge in opposite directions.
    const double facing = owners[side] % 2 != owners[side + 1] % 2 ? 1 : -1;
    const Vec3d one = normals[owners[side] / 2];
    const Vec3d other = normals[owners[side + 1] / 2];
    return facing * dot(one, other) < creaseCosine * length(one) * length(other) ? creaseFlag : 0;
  }

  OCTANT_INLINE void operator()(std::size_t edge) const {
    const Index side = firstSides[edge];
    const auto low = static_cast<Index>(edges[side] >> bits);
    const auto high = static_cast<Index>(edges[side] ^ std::uint64_t{low} << bits);
    const Index flags = flagsOf(side);
    vertices[2 * edge] = low;
    entries[2 * edge] = high | flags;
    vertices[2 * edge + 1] = high;
    entries[2 * edge + 1] = low | flags;
  }
};

void fillRows(MeshGraph& graph, const Sides& sides, double creaseAngle) {
  Device& device = graph.device();
  const auto edges = sides.edges.view();
  const auto firstSides = selectIndices(device, edges.size(), [=] OCTANT_HD(Index side) {
    return edges[side] != (side > 0 ? edges[side - 1] : 0);
  });
  const auto size = static_cast<Index>(2 * firstSides.size());
  Buffer<Index> vertexBuffer(device, size);
  graph.neighbors = Buffer<Index>(device, size);
  // The margin keeps rounding from deciding about an angle that was typed exactly.
  forEach(device, firstSides.size(),
          ListEntries{edges, sides.owners.view(), firstSides.view(), sides.normals.view(),
                      vertexBuffer.span(), graph.neighbors.span(), sides.bits,
                      std::cos(creaseAngle) - 1e-6});
  sortByKey(vertexBuffer, graph.neighbors, sides.bits);

  graph.rows = Buffer<Row>::filled(device, graph.positions.size(), 0);
  const auto vertices = vertexBuffer.view();
  const auto rows = graph.rows.span();
  forEach(device, size, [=] OCTANT_HD(Index entry) {
    if (entry == 0 || vertices[entry - 1] != vertices[entry]) {
      Index end = entry + 1;
      while (end < size && vertices[end] == vertices[entry]) {
        ++end;
      }
      rows[vertices[entry]] = {entry, end - entry};
    }
  });
}

/// Cuts each row down to the neighbours that its vertex follows.
struct ApplyRules {
  GraphRules rules;
  Span<const Vec3d> positions;
  Span<Row> rows;
  Span<Index> neighbors;
  /// These two only if the points move. A vertex is free if it follows all its neighbours.
  Span<float> coarseness;
  Span<std::uint8_t> isFree;

  /// That of the regular polygon which turns as the rim does here.
  OCTANT_INLINE double coarsenessOfRim(Index vertex, Index before, Index after) const {
    const Vec3d in = positions[vertex] - positions[before];
    const Vec3d out = positions[after] - positions[vertex];
    return 1 - dot(normalized(in), normalized(out));
  }

  OCTANT_INLINE void operator()(Index vertex) const {
    const Span<Index> row = neighbors.slice(rows[vertex].first, rows[vertex].count);
    Index rimCount = 0;
    Index rim[2] = {};
    bool isCreased = false;
    for (Index i = 0; i < row.size(); ++i) {
      const Index entry = row[i];
      row[i] = entry & vertexMask;
      isCreased |= (entry & creaseFlag) != 0;
      if ((entry & rimFlag) != 0) {
        rim[0] = rim[1];
        rim[1] = entry & vertexMask;
        ++rimCount;
      }
    }
    const bool isBound =
        (rimCount > 0 || row.size() == 1) && (rules.keepsBoundaries || rules.movesPoints);
    const bool slides = isBound && rimCount == 2 && !rules.keepsBoundaries && !isCreased;
    if (slides) {
      row[0] = rim[0];
      row[1] = rim[1];
    }
    if (isBound || isCreased) {
      rows[vertex].count = slides ? 2 : 0;
    }
    if (rules.movesPoints) {
      coarseness[vertex] = slides ? static_cast<float>(coarsenessOfRim(vertex, rim[0], rim[1])) : 0;
      isFree[vertex] = isBound || isCreased ? 0 : 1;
    }
  }
};

/// By vertex, the lowest one that it is connected to.
Buffer<Index> findPieces(const MeshGraph& graph) {
  const auto rows = graph.rows.view();
  const auto neighbors = graph.neighbors.view();
  DisjointSets pieces(graph.device(), rows.size());
  const auto join = pieces.joiner();
  forEach(graph.device(), rows.size(), [=] OCTANT_HD(Index vertex) {
    for (Index i = 0; i < rows[vertex].count; ++i) {
      if (const Index other = neighbors[rows[vertex].first + i] & vertexMask; other < vertex) {
        join(other, vertex);
      }
    }
  });
  return pieces.roots();
}

/// Gives each vertex at least the coarseness of its piece.
void measurePieces(MeshGraph& graph, Span<const Index> pieceOf, Span<std::uint8_t> isFree) {
  Device& device = graph.device();
  const std::size_t size = pieceOf.size();
  forEach(device, size, [=] OCTANT_HD(Index vertex) {
    if (atomic::load(isFree[vertex]) == 0) {
      atomic::store(isFree[pieceOf[vertex]], std::uint8_t{0});
    }
  });
  const auto positions = graph.positions.view();
  const auto rows = graph.rows.view();
  const auto neighbors = graph.neighbors.view();
  const auto boxBuffer = reduceByGroup<BoxUnion>(device, size, size, [=] OCTANT_HD(Index vertex) {
    return Term<Box>{pieceOf[vertex], Box::at(positions[vertex])};
  });
  const auto countBuffer =
      reduceByGroup<IntegerSum>(device, size, size, [=] OCTANT_HD(Index vertex) {
        return Term<std::int64_t>{pieceOf[vertex], rows[vertex].count};
      });
  const auto squareBuffer = sumByGroup(device, size, size, [=] OCTANT_HD(Index vertex) {
    double sum = 0;
    for (Index i = 0; i < rows[vertex].count; ++i) {
      sum += squaredLength(positions[neighbors[rows[vertex].first + i]] - positions[vertex]);
    }
    return Term<double>{pieceOf[vertex], sum};
  });
  const auto boxes = boxBuffer.view();
  const auto counts = countBuffer.view();
  const auto squares = squareBuffer.view();
  const auto coarseness = graph.coarseness.span();
  forEach(device, size, [=] OCTANT_HD(Index vertex) {
    if (const Index piece = pieceOf[vertex]; counts[piece] > 0) {
      const double whole = coarsenessOf(squares[piece] / static_cast<double>(counts[piece]),
                                        squaredLength(boxes[piece].box().size()));
      coarseness[vertex] = greater(
          coarseness[vertex], static_cast<float>(whole * (isFree[piece] != 0 ? 1 : heldShare)));
    }
  });
}

} // namespace

MeshGraph::MeshGraph(Device& device, const PointSource& points, const Polygons& polygons,
                     const GraphRules& rules) {
  if (greater(sizeOf(points), polygons.corners.size) > maxSize) {
    throw Error("A mesh to smooth may have at most " + std::to_string(maxSize) +
                " points, and as many corners of cells. Split it.");
  }
  const auto load = [&](const auto& source) {
    return widened(device, Resident(device, source).view());
  };
  weld(*this, std::visit(load, points));
  fillRows(*this, listSides(*this, polygons, rules.keepsCreases), rules.creaseAngle);

  const std::size_t movingCount = rules.movesPoints ? positions.size() : 0;
  const Buffer<Index> pieces = movingCount > 0 ? findPieces(*this) : Buffer<Index>();
  Buffer<std::uint8_t> isFree(device, movingCount);
  coarseness = Buffer<float>(device, movingCount);
  forEach(device, positions.size(),
          ApplyRules{rules, positions.view(), rows.span(), neighbors.span(), coarseness.span(),
                     isFree.span()});
  measurePieces(*this, pieces.view(), isFree.span());
}

} // namespace octant
