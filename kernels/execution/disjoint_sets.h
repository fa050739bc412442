// Union-find for many threads at once. Include it from .cu files only.
#pragma once

#include "execution/algorithms.h"

namespace octant {

/// A set's root is its lowest member, whatever the order of the joins.
class DisjointSets {
public:
  struct Joiner {
    Span<Index> parents;

    OCTANT_INLINE Index rootOf(Index member) const {
      Index parent = atomic::load(parents[member]);
      while (parent != member) {
        // Skipping to any ancestor is safe, even if another thread has just found a higher one.
        const Index grandparent = atomic::load(parents[parent]);
        if (grandparent != parent) {
          atomic::store(parents[member], grandparent);
        }
        member = parent;
        parent = grandparent;
      }
      return member;
    }

    OCTANT_INLINE void operator()(Index a, Index b) const { joinRoots(rootOf(a), rootOf(b)); }

    /// For members that were roots a moment ago. Returns one such of the joined set.
    OCTANT_INLINE Index joinRoots(Index a, Index b) const {
      while (a != b) {
        const Index low = lesser(a, b);
        const Index high = greater(a, b);
        const Index parent = atomic::replaceIf(parents[high], high, low);
        a = parent == high ? low : rootOf(parent);
        b = low;
      }
      return a;
    }
  };

  DisjointSets(Device& device, std::size_t count) : parents_(identities(device, count)) {}

  Joiner joiner() { return {parents_.span()}; }

  /// By member.
  Buffer<Index> roots();

private:
  Buffer<Index> parents_;
};

} // namespace octant
