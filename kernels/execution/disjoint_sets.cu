#include "execution/disjoint_sets.h"

namespace octant {

Buffer<Index> DisjointSets::roots() {
  const Joiner sets = joiner();
  return tabulate<Index>(parents_.device(), parents_.size(),
                         [=] OCTANT_HD(Index member) { return sets.rootOf(member); });
}

} // namespace octant
