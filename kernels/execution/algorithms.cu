#include "execution/algorithms.h"

namespace octant {

Buffer<Index> identities(Device& device, std::size_t count) {
  return tabulate<Index>(device, count, [] OCTANT_HD(Index i) { return i; });
}

} // namespace octant
