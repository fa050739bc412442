// Takes the place of embree_rows.cpp in the benchmark that does not link Embree.
#include "rows.h"

namespace octant::test {

void addPeerRows(const Options& /*options*/, const Meshes& /*meshes*/) {}

} // namespace octant::test
