// A tile is four points that follow each other along the curve. The tree is searched once, and a
// tile keeps which stretches of the curve it meets, in about 16 bytes a point. Each step then
// measures all that it meets against all four, without a walk, a selection or a branch.
#pragma once

#include "execution/progress.h"
#include "points/point_tree.h"
#include "smoothing/quartet.h"

namespace octant {

/// Some of 32 consecutive places: bit i stands for `first` + i.
struct alignas(8) CurveStretch {
  Index first;
  std::uint32_t members;
};

struct TilesView {
  Span<const TreePoint> points;
  /// By place, that of the last neighbour.
  Span<const Index> lasts;
  /// By tile, where its stretches start; their number comes last.
  Span<const std::uint64_t> starts;
  Span<const CurveStretch> stretches;
};

/// For the `count` nearest of each point. The tree must outlive them.
class Tiles {
public:
  /// Throws Error if the search is impossible.
  Tiles(const PointTree& tree, int count, const Progress& progress);

  std::size_t size() const { return starts_.size() - 1; }
  TilesView view() const { return {points_, lasts_.view(), starts_.view(), stretches_.view()}; }

private:
  Span<const TreePoint> points_;
  Buffer<Index> lasts_;
  Buffer<std::uint64_t> starts_;
  Buffer<CurveStretch> stretches_;
};

class Tile {
public:
  OCTANT_INLINE Tile(const TilesView& tiles, Index number) : tiles_(tiles), number_(number) {
    const auto own = [&](int i) { return &tiles.points[place(i)]; };
    const auto last = [&](int i) { return &tiles.points[tiles.lasts[place(i)]]; };
    positions = VectorQuartet::of([&](int i) { return own(i)->position; });
    squaredRadii =
        (positions - VectorQuartet::of([&](int i) { return last(i)->position; })).squaredLengths();
    membership_ = Membership(
        squaredRadii, [&](int i) { return own(i)->id; }, [&](int i) { return last(i)->id; });
    slopes_ = Quartet(1) / squaredRadii;
    slopes_ = slopes_.whereFinite(slopes_);
  }

  OCTANT_INLINE VectorQuartet read(Span<const Vec3d> byPlace) const {
    return VectorQuartet::of([&](int i) { return byPlace[place(i)]; });
  }

  OCTANT_INLINE void write(Span<Vec3d> byPlace, const VectorQuartet& values) const {
    OCTANT_UNROLL
    for (int i = 0; i < Quartet::size; ++i) {
      byPlace[place(i)] = values[i];
    }
  }

  /// Calls `visit(value, weights)` in the order of places, with a weight of 0 for each point whose
  /// neighbour it is not.
  template <class Visit>
  OCTANT_INLINE void forEachMet(Span<const Vec3d> byPlace, Visit visit) const {
    prefetchAhead(byPlace);
    const CurveStretch* stretch = &tiles_.stretches[tiles_.starts[number_]];
    const CurveStretch* end = tiles_.stretches.data() + tiles_.starts[number_ + 1];
    // One loop over all stretches: a CPU would mispredict the end of each, and a warp diverge.
    for (std::uint32_t rest = 0; stretch < end;) {
      rest |= stretch->members & (0U - static_cast<std::uint32_t>(rest == 0));
      const Index other = stretch->first + countBits(~rest & (rest - 1));
      rest &= rest - 1;
      stretch += static_cast<int>(rest == 0);
      const TreePoint& point = tiles_.points[other];
      const Quartet distances = (positions - point.position).squaredLengths();
      visit(byPlace[other],
            membership_.keep(Quartet(peak) - distances * slopes_, distances, point.id));
    }
  }

  VectorQuartet positions;
  /// To the last neighbours.
  Quartet squaredRadii;

private:
  /// A neighbour's weight falls from this to next to nothing at the last one. So it hardly matters
  /// which of several equally far points are among the nearest, and a lattice does not drift to its
  /// low ids.
  static constexpr double peak = 1 + 0x1p-10;

  /// A short tile repeats its last point.
  OCTANT_INLINE Index place(int i) const {
    return lesser(number_ * Quartet::size + i, static_cast<Index>(tiles_.points.size() - 1));
  }

  /// Stretches lie all over the curve, where a CPU cannot foresee them.
  OCTANT_INLINE void prefetchAhead([[maybe_unused]] Span<const Vec3d> byPlace) const {
#ifndef __CUDA_ARCH__
    constexpr Index lead = 3;
    const auto later = lesser<std::size_t>(number_ + lead, tiles_.starts.size() - 2);
    for (std::uint64_t i = tiles_.starts[later]; i < tiles_.starts[later + 1]; ++i) {
      const Index first = tiles_.stretches[i].first;
      prefetch(tiles_.points[first]);
      prefetch(byPlace[first]);
    }
#endif
  }

  const TilesView& tiles_;
  Index number_;
  Membership membership_;
  Quartet slopes_;
};

} // namespace octant
