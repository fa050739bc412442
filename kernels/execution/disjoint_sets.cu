#include "execution/disjoint_sets.h"

#include "execution/components.h"

namespace octant {

Buffer<Index> DisjointSets::roots() {
  const Joiner sets = joiner();
  return tabulate<Index>(parents_.device(), parents_.size(),
                         [=] OCTANT_HD(Index member) { return sets.rootOf(member); });
}

std::vector<Index> rootsOfLinks(std::size_t memberCount,
                                const std::vector<std::array<Index, 2>>& links) {
  DisjointSets sets(cpuDevice(), memberCount);
  const DisjointSets::Joiner join = sets.joiner();
  for (const auto& [one, other] : links) {
    join(one, other);
  }
  return download(sets.roots());
}

} // namespace octant
