// Takes the place of the peers' rows in the benchmark that does not link them.
#include "rows.h"

namespace octant::test {

void addEmbreeRows(const Options& /*options*/, const Meshes& /*meshes*/,
                   const Queries& /*queries*/) {}
void addNanoflannRows(const Options& /*options*/, const Queries& /*queries*/) {}

} // namespace octant::test
