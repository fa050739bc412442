#include "execution/disjoint_sets.h"
#include "execution/reduce.h"
#include "geometry/box.h"
#include "smoothing/mesh_graph/steps.h"
#include "smoothing/taubin.h"

namespace octant {
namespace {

using Row = MeshGraph::Row;

/// A piece that a rim or a kept vertex holds is often a plate, which cannot shrink however coarse
/// it is. So only this share of its coarseness counts.
constexpr double heldShare = 0.25;

/// The edges of a vertex that are not plain.
struct Features {
  Index creaseCount, rimCount, lineCount;
  /// The other ends of two rim edges, in any order.
  Index rim[2];
};

/// Also takes the kinds out of the entries.
Buffer<Features> findFeatures(MeshGraph& graph, Span<const Index> owners) {
  auto featureBuffer = Buffer<Features>::filled(graph.device(), graph.rows.size(), 0);
  const auto features = featureBuffer.span();
  const auto neighbors = graph.neighbors.span();
  forEach(graph.device(), neighbors.size(), [=] OCTANT_HD(Index entry) {
    const EdgeKind kind = kindIn(neighbors[entry]);
    if (kind == EdgeKind::Plain) {
      return;
    }
    neighbors[entry] = vertexIn(neighbors[entry]);
    Features& own = features[owners[entry]];
    if (kind != EdgeKind::Rim) {
      atomic::add(kind == EdgeKind::Line ? own.lineCount : own.creaseCount, 1U);
    } else if (const Index number = atomic::add(own.rimCount, 1U); number < 2) {
      own.rim[number] = neighbors[entry];
    }
  });
  return featureBuffer;
}

struct CutRow {
  GraphRules rules;
  double creaseCosine;
  Span<const Vec3d> positions;
  Span<const Features> features;
  Span<Row> rows;
  Span<Index> neighbors;
  /// These two only if the points move. A vertex is free if it follows all its neighbours.
  Span<float> coarseness;
  Span<std::uint8_t> isFree;

  OCTANT_INLINE double cosineOfTurn(Index before, Index vertex, Index after) const {
    return dot(normalized(positions[vertex] - positions[before]),
               normalized(positions[after] - positions[vertex]));
  }

  /// Whether lines branch here, leave a surface, or turn by more than the crease angle.
  OCTANT_INLINE bool isJoint(Index vertex, Span<const Index> row) const {
    return features[vertex].lineCount > 0 && row.size() > 1 &&
           (row.size() > 2 || cosineOfTurn(row[0], vertex, row[1]) < creaseCosine);
  }

  OCTANT_INLINE void operator()(Index vertex) const {
    const Span<Index> row = neighbors.slice(rows[vertex].first, rows[vertex].count);
    const Features own = features[vertex];
    const bool isCreased = rules.keepsCreases && (own.creaseCount > 0 || isJoint(vertex, row));
    const bool isBound =
        (own.rimCount > 0 || row.size() == 1) && (rules.keepsBoundaries || rules.movesPoints);
    const bool slides = isBound && own.rimCount == 2 && !rules.keepsBoundaries && !isCreased;
    if (slides) {
      row[0] = lesser(own.rim[0], own.rim[1]);
      row[1] = greater(own.rim[0], own.rim[1]);
    }
    if (isBound || isCreased) {
      rows[vertex].count = slides ? 2 : 0;
    }
    if (rules.movesPoints) {
      // A rim's is that of the regular polygon which turns as it does here.
      coarseness[vertex] =
          slides ? static_cast<float>(1 - cosineOfTurn(row[0], vertex, row[1])) : 0;
      isFree[vertex] = isBound || isCreased ? 0 : 1;
    }
  }
};

/// By vertex, the lowest one that it is connected to.
Buffer<Index> findPieces(const MeshGraph& graph, Span<const Index> owners) {
  const auto neighbors = graph.neighbors.view();
  DisjointSets pieces(graph.device(), graph.rows.size());
  const auto join = pieces.joiner();
  forEach(graph.device(), neighbors.size(), [=] OCTANT_HD(Index entry) {
    if (neighbors[entry] < owners[entry]) {
      join(neighbors[entry], owners[entry]);
    }
  });
  return pieces.roots();
}

/// Gives each vertex at least the coarseness of its piece.
void measurePieces(MeshGraph& graph, Span<const Index> owners, Span<const Index> pieceOf,
                   Span<std::uint8_t> isFree) {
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
  const auto squareBuffer = sumByGroup(device, owners.size(), size, [=] OCTANT_HD(Index entry) {
    const Index vertex = owners[entry];
    const bool isFollowed = entry - rows[vertex].first < rows[vertex].count;
    const Vec3d edge = positions[neighbors[entry]] - positions[vertex];
    return Term<double>{pieceOf[vertex], isFollowed ? squaredLength(edge) : 0};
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

void applyRules(MeshGraph& graph, const Buffer<Index>& ownerBuffer, const GraphRules& rules) {
  Device& device = graph.device();
  const auto owners = ownerBuffer.view();
  const Buffer<Features> features = findFeatures(graph, owners);
  const std::size_t movingCount = rules.movesPoints ? graph.rows.size() : 0;
  const Buffer<Index> pieces = movingCount > 0 ? findPieces(graph, owners) : Buffer<Index>();
  Buffer<std::uint8_t> isFree(device, movingCount);
  graph.coarseness = Buffer<float>(device, movingCount);
  forEach(
      device, graph.rows.size(),
      CutRow{rules, creaseCosineOf(rules), graph.positions.view(), features.view(),
             graph.rows.span(), graph.neighbors.span(), graph.coarseness.span(), isFree.span()});
  if (movingCount > 0) {
    measurePieces(graph, owners, pieces.view(), isFree.span());
  }
}

} // namespace octant
