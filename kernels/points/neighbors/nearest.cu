#include "points/neighbors/nearest.h"

#include "points/neighbors/results.h"
#include "points/search/nearest.h"

namespace octant {
namespace {

/// The answer that fills NeighborResults.
struct ResultWriter {
  static constexpr bool probesAreOwn = true;
  static constexpr bool mayBePeriodic = true;

  Probes probes;
  NeighborResults<Span> results;

  OCTANT_INLINE bool needsDistances() const { return octant::needsDistances(results); }
  OCTANT_INLINE Span<std::int32_t> ids() const { return results.ids; }
  OCTANT_INLINE static Index tagOf(Index id) { return id; }

  template <class IdAt>
  OCTANT_INLINE void operator()(Index probe, const NeighborSummary& summary, double radius,
                                IdAt /*idAt*/) const {
    write(results, probes[probe].id, summary, radius);
  }
};

} // namespace

void findNearest(const SearchSetup& setup, int count, const NeighborResults<Span>& results,
                 const Progress& progress) {
  searchNearest(setup, setup.points(), count, ResultWriter{setup.points(), results}, progress);
}

} // namespace octant
