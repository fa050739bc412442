#include "points/neighbors/count.h"

#include "points/neighbors/results.h"
#include "points/search/radius.h"

namespace octant {
namespace {

struct CountQuery : Counting {
  struct Tally {
    Index count = 0;
  };

  Span<const TreePoint> points;
  NeighborResults<Span> results;

  OCTANT_INLINE static Tally start(Index /*place*/, double /*radius*/) { return {}; }

  OCTANT_INLINE static void add(Tally& tally, Index /*place*/, Link run,
                                double /*squaredDistance*/) {
    tally.count += run.count();
  }

  OCTANT_INLINE void finish(const Tally& tally, Index place, double radius) const {
    // The point has counted itself.
    write(results, points[place].id, {tally.count - 1}, radius);
  }
};

} // namespace

void countWithinRadius(const SearchSetup& setup, Index enough, const NeighborResults<Span>& results,
                       const Progress& progress) {
  searchRadius(setup, setup.points(), CountQuery{{enough}, setup.points(), results}, progress);
}

} // namespace octant
