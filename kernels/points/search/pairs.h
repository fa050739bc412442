// Listing pairs of points: each point counts those that belong to it, and after a scan writes them.
#pragma once

#include "points/search/search.h"

namespace octant {

/// While `lows` is empty pairs are only counted, into `offsets`.
struct PairWriter {
  /// By place.
  Span<std::uint64_t> offsets;
  Span<Index> lows, highs;

  /// This pass's share of the progress of both.
  Progress share(const Progress& progress) const {
    return isCounting() ? portion(progress, 0, 0.5) : portion(progress, 0.5, 1);
  }

  OCTANT_INLINE bool isCounting() const { return lows.empty(); }
  OCTANT_INLINE std::uint64_t start(Index place) const { return isCounting() ? 0 : offsets[place]; }

  OCTANT_INLINE void add(std::uint64_t& cursor, Index a, Index b) const {
    if (!isCounting()) {
      lows[cursor] = lesser(a, b);
      highs[cursor] = greater(a, b);
    }
    ++cursor;
  }

  OCTANT_INLINE void finish(std::uint64_t cursor, Index place) const {
    if (isCounting()) {
      offsets[place] = cursor;
    }
  }
};

/// Calls `writePairs` to count the pairs, then `admit`, and `writePairs` again to list them.
/// Returns them in ascending order.
Buffer<NeighborPair> collectPairs(const PointTree& tree,
                                  const std::function<void(std::size_t)>& admit,
                                  const std::function<void(const PairWriter&)>& writePairs);

} // namespace octant
