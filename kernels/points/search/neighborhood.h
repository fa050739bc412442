// Reductions over each probe's neighbourhood, inside the traversal. Include it from .cu files only.
//
// A query is a parameter struct with:
//   Tally                         a probe's running result
//   start(probe, radius)          a fresh tally; a probe may be started more than once
//   add(tally, probe, run, d^2)   a run of places whose points coincide, in the order of id
//   finish(tally, probe, radius)  once for each probe
//
// The radius is the one searched, or the distance to the last of the nearest. The nearest are added
// one by one in the order of neighbours; those within a radius in an order that varies by backend.
#pragma once

#include "points/search/nearest.h"
#include "points/search/radius.h"

namespace octant {
namespace detail {

/// The answer to a search for the nearest that hands them to a query.
template <class Query, bool ProbesAreOwn>
struct NearestReduction {
  static constexpr bool probesAreOwn = ProbesAreOwn;
  static constexpr bool mayBePeriodic = false;

  Span<const TreePoint> points;
  Probes probes;
  Span<const Index> placesById;
  Query query;

  OCTANT_INLINE static constexpr bool needsDistances() { return false; }
  OCTANT_INLINE static Span<std::int32_t> ids() { return {}; }
  OCTANT_INLINE Index tagOf(Index id) const { return placesById[id]; }

  template <class PlaceAt>
  OCTANT_INLINE void operator()(Index probe, const NeighborSummary& summary, double radius,
                                PlaceAt placeAt) const {
    const Vec3d own = probes[probe].position;
    typename Query::Tally tally = query.start(probe, radius);
    OCTANT_UNROLL_BY(2)
    for (int i = ProbesAreOwn ? -1 : 0; i < static_cast<int>(summary.count); ++i) {
      const Index place = i < 0 ? probe : placeAt(i);
      query.add(tally, probe, Link::toItems(place, 1), squaredLength(points[place].position - own));
    }
    query.finish(tally, probe, radius);
  }
};

} // namespace detail

/// One search in open space, which any number of queries may use. The tree must outlive it.
class Neighborhoods {
public:
  /// Throws Error if the search is impossible.
  Neighborhoods(const PointTree& tree, const NeighborSearch& search)
      : search_(checked(tree, search)),
        setup_(tree, search),
        placesById_(isByRadius() ? Buffer<Index>() : setup_.tree().placesById()) {}

  /// Around the tree's own points, whose places are then the probes. A neighbourhood holds the
  /// point itself, beside the `count` nearest others.
  template <class Query>
  void reduce(const Query& query, const Progress& progress = {}) const {
    run<true>(setup_.points(), query, progress);
  }

  /// The same, where the search is known to be for the nearest. It compiles to fewer kernels.
  template <class Query>
  void reduceNearest(const Query& query, const Progress& progress = {}) const {
    runNearest<true>(setup_.points(), query, progress);
  }

  /// Around any probes. The tree must have points.
  template <class Query>
  void reduce(Probes probes, const Query& query, const Progress& progress = {}) const {
    run<false>(probes, query, progress);
  }

private:
  static NeighborSearch checked(const PointTree& tree, const NeighborSearch& search) {
    assert(largestMagnitude(search.period) == 0);
    checkSearch(tree, search);
    return search;
  }

  bool isByRadius() const { return search_.kind == NeighborSearch::Kind::Radius; }

  template <bool ProbesAreOwn, class Query>
  void run(Probes probes, const Query& query, const Progress& progress) const {
    if (isByRadius()) {
      searchRadius<false>(setup_, probes, query, progress);
    } else {
      runNearest<ProbesAreOwn>(probes, query, progress);
    }
  }

  template <bool ProbesAreOwn, class Query>
  void runNearest(Probes probes, const Query& query, const Progress& progress) const {
    assert(!isByRadius());
    using Answer = detail::NearestReduction<Query, ProbesAreOwn>;
    searchNearest(setup_, probes, search_.count,
                  Answer{setup_.points(), probes, placesById_.view(), query}, progress);
  }

  NeighborSearch search_;
  SearchSetup setup_;
  Buffer<Index> placesById_;
};

} // namespace octant
