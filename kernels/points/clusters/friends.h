#pragma once

#include "points/search/setup.h"

namespace octant {

/// Which places of a tree hold core points.
struct Cores {
  /// Empty if all do.
  Span<const bool> flags;

  OCTANT_INLINE bool has(Index place) const { return flags.empty() || flags[place]; }
};

/// By place, the lowest place that a chain of core points within the radius leads to.
/// Any other point keeps its own.
Buffer<Index> joinFriends(const SearchSetup& setup, Cores cores, const Progress& progress);

} // namespace octant
