// The radii of a tree's points, and bounds on them for each node.
#pragma once

#include "execution/atomic.h"
#include "points/contacts.h"
#include "points/search/setup.h"

namespace octant {

/// The radii of a set of spheres, and the reduction that finds them: see reduce.h.
struct RadiusRange {
  /// The bits of such doubles are ordered as they are, and those of `smallest` are flipped.
  struct Total {
    std::uint64_t count, smallest, largest, second;

    OCTANT_INLINE RadiusRange range() const {
      return {count, bitCast<double>(~smallest), bitCast<double>(largest), bitCast<double>(second)};
    }
  };
  using Value = RadiusRange;

  std::uint64_t count;
  double smallest, largest;
  /// The largest but one, or 0.
  double second;

  OCTANT_INLINE static RadiusRange of(double radius) {
    return radius >= 0 ? RadiusRange{1, radius, radius, 0} : identity();
  }
  /// Less one of its own. `smallest` is then a bound, and `second` unknown.
  OCTANT_INLINE RadiusRange without(double radius) const {
    return {count - 1, smallest, radius == largest ? second : largest, 0};
  }

  OCTANT_INLINE static RadiusRange identity() { return {0, infinity, 0, 0}; }
  OCTANT_INLINE static RadiusRange merge(const RadiusRange& a, const RadiusRange& b) {
    return {a.count + b.count, lesser(a.smallest, b.smallest), greater(a.largest, b.largest),
            greater(lesser(a.largest, b.largest), greater(a.second, b.second))};
  }
  OCTANT_INLINE static void commit(Total& total, const RadiusRange& range) {
    atomic::add(total.count, range.count);
    atomic::raise(total.smallest, ~bitCast<std::uint64_t>(range.smallest));
    const auto offered = bitCast<std::uint64_t>(range.largest);
    std::uint64_t held = atomic::load(total.largest);
    while (held < offered && atomic::replaceIf(total.largest, held, offered) != held) {
      held = atomic::load(total.largest);
    }
    atomic::raise(total.second,
                  greater(lesser(held, offered), bitCast<std::uint64_t>(range.second)));
  }
};

struct SpheresView {
  /// The radius of a point that is no sphere, and the bound of a node that holds none.
  static constexpr double none = -1;

  /// By place.
  Span<const double> radii;
  /// By node.
  Span<const double> largestBelow;
  /// By node, and empty if the tree has no piles. Only a pile has a range.
  Span<const bool> holdsPile;
  Span<const RadiusRange::Total> piles;
  RadiusRange all;
  double gap;

  /// Its share of the reach of a pair.
  OCTANT_INLINE double sizeOf(double radius) const { return radius + gap / 2; }

  /// A pair in which one sphere dwarfs the other is found only by the small one. So a boulder
  /// never walks through the many grains around it. Piles are met as a whole, and are exempt.
  OCTANT_INLINE bool dwarfs(double radius, double other) const {
    return sizeOf(radius) > 4 * sizeOf(other);
  }

  /// To any sphere that is not far larger.
  OCTANT_INLINE double usualReachOf(double radius) const {
    return sizeOf(radius) + lesser(sizeOf(all.largest), 3 * sizeOf(radius));
  }
};

/// A search for contacts that has been checked, with what its kernels need.
class Spheres {
public:
  /// Throws Error if the search is impossible.
  Spheres(const PointTree& tree, const ContactSearch& search);

  const SearchSetup& setup() const { return setup_; }
  SpheresView view() const;

private:
  SearchSetup setup_;
  double gap_;
  Buffer<double> radii_;
  Buffer<RadiusRange::Total> piles_;
  Buffer<bool> holdsPile_;
  Buffer<double> largestBelow_;
  RadiusRange all_;
};

} // namespace octant
