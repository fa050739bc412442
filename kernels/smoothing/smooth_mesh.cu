#include "execution/algorithms.h"
#include "smoothing/pace.h"
#include "smoothing/pull.h"
#include "smoothing/smooth.h"
#include "smoothing/taubin.h"

namespace octant {
namespace {

using Row = MeshGraph::Row;

/// A position that fills a CPU's vector register. A GPU would only have more to read.
struct alignas(32) Padded {
  Vec3d position;
  double zero = 0;

  OCTANT_INLINE Padded operator+(const Padded& other) const {
    return {position + other.position, zero + other.zero};
  }
  OCTANT_INLINE Padded operator-(const Padded& other) const {
    return {position - other.position, zero - other.zero};
  }
  OCTANT_INLINE Padded operator*(double factor) const { return {position * factor, zero * factor}; }
};

OCTANT_INLINE Vec3d positionIn(Vec3d value) { return value; }
OCTANT_INLINE Vec3d positionIn(const Padded& value) { return value.position; }

/// Takes each vertex a part of the way to the mean of its neighbours.
template <class T>
struct Step {
  using Scratch = NoScratch;
  using Sum = Pull<T, Index>;
  static constexpr int residentGroups = 40;
  /// A longer row, as at the pole of a sphere, is shared by the lanes, or all would wait for it.
  static constexpr Index longestOwnRow = 48;
  /// Most neighbours are within so many places, but in an order that a CPU cannot foresee.
  static constexpr Index lookAhead = 1024;

  Span<const Row> rows;
  Span<const Index> neighbors;
  /// By vertex, a factor of the part. May be empty.
  Span<const float> strengths;
  double part;
  Span<const T> before;
  Span<T> after;

  OCTANT_INLINE Sum pullOn(Index vertex, Row row, Index first, Index stride) const {
    // A copy would go through the stack in halves, which stalls a CPU's wide load.
    const T& own = before[vertex];
    Sum pull{};
    OCTANT_UNROLL_BY(2)
    for (Index i = first; i < row.count; i += stride) {
      pull.add(before[neighbors[row.first + i]] - own, 1);
    }
    return pull;
  }

  OCTANT_INLINE void move(Index vertex, const Sum& pull) const {
    const double share = strengths.empty() ? part : part * strengths[vertex];
    after[vertex] = before[vertex] + pull.times(share);
  }

  OCTANT_INLINE void operator()(Index group, Scratch& /*scratch*/) const {
    const Index first = group * lanes::width;
    lanes::Mask hubs = lanes::vote([&](int lane) {
      const Index vertex = first + lane;
      if (vertex >= rows.size()) {
        return false;
      }
      prefetch(before[lesser<std::size_t>(vertex + lookAhead, rows.size() - 1)]);
      const Row row = rows[vertex];
      if (row.count <= longestOwnRow) {
        move(vertex, pullOn(vertex, row, 0, 1));
      }
      return row.count > longestOwnRow;
    });
    for (; hubs != 0; hubs &= hubs - 1) {
      const Index hub = first + lowestBit(hubs);
      const Sum pull =
          lanes::reduce([&](int lane) { return pullOn(hub, rows[hub], lane, lanes::width); },
                        [](const Sum& a, const Sum& b) { return a.with(b); });
      lanes::once([&] { move(hub, pull); });
    }
  }
};

/// An iteration has a step for each of the `parts`.
template <class T>
void iterate(const MeshGraph& graph, int iterations, std::initializer_list<double> parts,
             Span<const float> strengths, Buffer<T>& values, const Progress& progress) {
  Buffer<T> spare(graph.device(), values.size());
  for (int iteration = 0; iteration < iterations; ++iteration) {
    reportStep(graph.device(), progress, iteration, iterations, values.size());
    for (const double part : parts) {
      forEachGroup(graph.device(), divideUp(values.size(), lanes::width),
                   Step<T>{graph.rows.view(), graph.neighbors.view(), strengths, part,
                           values.view(), spare.span()});
      values.swap(spare);
    }
  }
}

void diffuseChannel(const MeshGraph& graph, int iterations, const Channel& channel,
                    const Progress& progress) {
  Device& device = graph.device();
  const auto vertices = graph.vertexOfPoint.view();
  Buffer<double> pointBuffer = upload(device, channel.values);
  const auto byPoint = pointBuffer.span();
  auto firstBuffer = Buffer<Index>::filled(device, graph.positions.size(), 0xff);
  const auto firsts = firstBuffer.span();
  forEach(device, vertices.size(), [=] OCTANT_HD(Index id) {
    if (vertices[id] != noIndex && std::fabs(byPoint[id]) < infinity) {
      atomic::lower(firsts[vertices[id]], id);
    }
  });
  auto values = tabulate<double>(device, firsts.size(), [=] OCTANT_HD(Index vertex) {
    return firsts[vertex] != noIndex ? byPoint[firsts[vertex]] : notANumber;
  });

  iterate(graph, iterations, {fullStrength}, {}, values, progress);

  const auto byVertex = values.view();
  forEach(device, vertices.size(), [=] OCTANT_HD(Index id) {
    if (vertices[id] == noIndex) {
      byPoint[id] = notANumber;
    } else if (std::fabs(byPoint[id]) < infinity) {
      byPoint[id] = byVertex[vertices[id]];
    }
  });
  download(pointBuffer, channel.result);
}

template <class T>
void smoothAs(const MeshGraph& graph, int iterations, const Sink<Vec3d>& positions,
              const Progress& progress) {
  Device& device = graph.device();
  const auto coarseness = graph.coarseness.view();
  const auto given = graph.positions.view();
  const Strength strength(iterations);
  const auto strengths = tabulate<float>(device, given.size(), [=] OCTANT_HD(Index vertex) {
    return static_cast<float>(strength(coarseness[vertex]));
  });
  auto values =
      tabulate<T>(device, given.size(), [=] OCTANT_HD(Index vertex) { return T{given[vertex]}; });

  iterate(graph, iterations, {1, -1}, strengths.view(), values, progress);

  const auto vertices = graph.vertexOfPoint.view();
  const auto moved = values.view();
  const auto positionOf = [=] OCTANT_HD(Index id) {
    return vertices[id] != noIndex ? positionIn(moved[vertices[id]])
                                   : Vec3d{notANumber, notANumber, notANumber};
  };
  download(tabulate<Vec3d>(device, vertices.size(), positionOf), positions);
}

} // namespace

void smoothPoints(const MeshGraph& graph, int iterations, const Sink<Vec3d>& positions,
                  const Progress& progress) {
  const auto smooth = graph.device().backend() == Backend::Cpu ? smoothAs<Padded> : smoothAs<Vec3d>;
  smooth(graph, iterations, positions, progress);
}

void diffuse(const MeshGraph& graph, int iterations, const std::vector<Channel>& channels,
             const Progress& progress) {
  for (std::size_t pass = 0; pass < channels.size(); ++pass) {
    diffuseChannel(graph, iterations, channels[pass], portionOf(progress, pass, channels.size()));
  }
}

} // namespace octant
