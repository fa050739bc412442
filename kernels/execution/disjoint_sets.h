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

    OCTANT_INLINE void operator()(Index a, Index b) const {
      while (true) {
        a = rootOf(a);
        b = rootOf(b);
        const Index high = greater(a, b);
        if (a == b || atomic::replaceIf(parents[high], high, lesser(a, b)) == high) {
          return;
        }
      }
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
