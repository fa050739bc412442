#include "smoothing/tiles.h"

#include "points/search/nearest.h"

namespace octant {
namespace {

/// The places that one slice of the search may note: enough to fill a GPU at the usual count.
constexpr std::size_t placesPerSlice = std::size_t{1} << 22;

/// The answer that notes a row of places for each probe of a slice. The last neighbour pads it,
/// and the rest of a short tile.
struct RowWriter {
  static constexpr bool probesAreOwn = true;
  static constexpr bool mayBePeriodic = false;

  Span<const Index> placesById;
  Index first;
  int rowLength;
  Span<Index> rows;
  Span<Index> lasts;

  OCTANT_INLINE static bool needsDistances() { return false; }
  OCTANT_INLINE static Span<std::int32_t> ids() { return {}; }
  OCTANT_INLINE Index tagOf(Index id) const { return placesById[id]; }

  template <class PlaceAt>
  OCTANT_INLINE void operator()(Index probe, const NeighborSummary& summary, double /*radius*/,
                                PlaceAt placeAt) const {
    const auto found = static_cast<int>(summary.count);
    const Index last = found > 0 ? placeAt(found - 1) : probe;
    const Index rowCount = probe + 1 < lasts.size() ? 1 : Quartet::size - probe % Quartet::size;
    Index* row = &rows[std::size_t{probe - first} * rowLength];
    for (int i = 0; i < found; ++i) {
      row[i] = placeAt(i);
    }
    for (Index i = found; i < rowCount * rowLength; ++i) {
      row[i] = last;
    }
    lasts[probe] = last;
  }
};

/// Covers the places in each tile's rows with stretches.
struct Cover {
  using Scratch = NoScratch;
  static constexpr int residentGroups = 64;

  Span<const Index> rows;
  /// The lanes read a tile's rows in so many turns.
  int turns;
  /// By tile of the slice. Without `stretches`, these get their numbers instead.
  Span<std::uint64_t> starts;
  Span<CurveStretch> stretches;

  OCTANT_INLINE void operator()(Index tile, Scratch& /*scratch*/) const {
    const Index* places = &rows[std::size_t{tile} * turns * lanes::width];
    std::uint64_t next = stretches.empty() ? 0 : starts[tile];
    for (Index first = firstFrom(places, 0); first != noIndex;
         first = firstFrom(places, first + lanes::width), ++next) {
      if (!stretches.empty()) {
        const CurveStretch stretch{first, membersFrom(places, first)};
        lanes::once([&] { stretches[next] = stretch; });
      }
    }
    if (stretches.empty()) {
      lanes::once([&] { starts[tile] = next; });
    }
  }

  OCTANT_INLINE Index firstFrom(const Index* places, Index from) const {
    // Earlier places wrap around to gaps that no tree has.
    Index gap = noIndex;
    for (int turn = 0; turn < turns; ++turn, places += lanes::width) {
      gap = lesser(gap, lanes::min([&](int lane) { return places[lane] - from; }));
    }
    return gap <= PointTree::maxPoints ? from + gap : noIndex;
  }

  OCTANT_INLINE std::uint32_t membersFrom(const Index* places, Index first) const {
    std::uint32_t members = 0;
    for (int turn = 0; turn < turns; ++turn, places += lanes::width) {
      members |= lanes::bitwiseOr([&](int lane) {
        const Index bit = places[lane] - first;
        return static_cast<std::uint32_t>(bit < lanes::width) << bit % lanes::width;
      });
    }
    return members;
  }
};

/// The stretches of a slice's tiles. `starts` gets where they will be after `earlier` others.
Buffer<CurveStretch> coverSlice(const Buffer<Index>& rows, int turns, std::uint64_t earlier,
                                Span<std::uint64_t> starts) {
  Device& device = rows.device();
  const std::size_t tileCount = starts.size() - 1;
  forEachGroup(device, tileCount, Cover{rows.view(), turns, starts, {}});
  device.exclusiveScan(starts.data(), starts.size());
  Buffer<CurveStretch> stretches(device, downloadOne<std::uint64_t>(device, starts, tileCount));
  forEachGroup(device, tileCount, Cover{rows.view(), turns, starts, stretches.span()});
  forEach(device, starts.size(), [=] OCTANT_HD(Index tile) { starts[tile] += earlier; });
  return stretches;
}

Buffer<CurveStretch> joined(Device& device, const std::vector<Buffer<CurveStretch>>& parts,
                            std::size_t size) {
  Buffer<CurveStretch> whole(device, size);
  std::size_t offset = 0;
  for (const Buffer<CurveStretch>& part : parts) {
    const auto from = part.view();
    const auto to = whole.span().slice(offset, part.size());
    forEach(device, part.size(), [=] OCTANT_HD(Index i) { to[i] = from[i]; });
    offset += part.size();
  }
  return whole;
}

} // namespace

Tiles::Tiles(const PointTree& tree, int count, const Progress& progress)
    : points_(tree.view().points),
      lasts_(tree.device(), tree.size()),
      starts_(Buffer<std::uint64_t>::filled(tree.device(), divideUp(tree.size(), Quartet::size) + 1,
                                            0)) {
  NeighborSearch search;
  search.count = count;
  checkSearch(tree, search);
  Device& device = tree.device();
  const NearestQuestion question{tree.view(), points_, Metric(search.period), count};
  const Buffer<Index> placesById = tree.placesById();
  const auto turns = static_cast<int>(divideUp(std::size_t{Quartet::size} * count, lanes::width));
  const int rowLength = turns * lanes::width / Quartet::size;
  const auto sliceSize =
      static_cast<Index>(placesPerSlice / rowLength / lanes::width * lanes::width);
  Buffer<Index> rows(device, lesser<std::size_t>(sliceSize, size() * Quartet::size) * rowLength);

  std::vector<Buffer<CurveStretch>> parts;
  std::size_t total = 0;
  report(progress, 0);
  for (Index first = 0; first < tree.size(); first += sliceSize) {
    const Index probes = lesser(sliceSize, tree.size() - first);
    const RowWriter writer{placesById.view(), first, rowLength, rows.span(), lasts_.span()};
    NearestSearch<RowWriter>{device, question, writer}(first, probes);
    const auto starts =
        starts_.span().slice(first / Quartet::size, divideUp(probes, Quartet::size) + 1);
    parts.push_back(coverSlice(rows, turns, total, starts));
    total += parts.back().size();
    report(progress, static_cast<double>(first + probes) / tree.size());
  }
  stretches_ = joined(device, parts, total);
}

} // namespace octant
