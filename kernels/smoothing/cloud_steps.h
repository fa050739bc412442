// What smoothing and diffusion over a point set share. Include it from .cu files only.
#pragma once

#include "execution/algorithms.h"
#include "execution/channel.h"
#include "points/search/neighborhood.h"
#include "smoothing/taubin.h"

namespace octant {

/// A neighbour's weight falls to next to nothing at the last one. So it hardly matters which of
/// several equally far points are among the nearest, and a lattice does not drift to its low ids.
class Taper {
public:
  Taper() = default;
  OCTANT_INLINE explicit Taper(double radius) : slope_(radius > 0 ? 1 / squared(radius) : 0) {}

  OCTANT_INLINE double operator()(double squaredDistance) const {
    return 1 + 0x1p-10 - squaredDistance * slope_;
  }

private:
  double slope_ = 0;
};

/// The answers of a search for the nearest, to be handed to queries again. The lists of a lane
/// group's places are interleaved, so it reads them in one sweep.
struct NearestLists {
  /// With the point itself, which comes first.
  Index length;
  Span<Index> places;
  Span<double> squaredDistances;
  Span<double> radii;

  OCTANT_INLINE std::size_t slotOf(Index place, Index number) const {
    return (std::size_t{place / lanes::width} * length + number) * lanes::width +
           place % lanes::width;
  }
};

template <class Query>
struct Replay {
  NearestLists lists;
  Query query;

  OCTANT_INLINE void operator()(Index place) const {
    typename Query::Tally tally = query.start(place, lists.radii[place]);
    for (Index number = 0; number < lists.length; ++number) {
      const std::size_t slot = lists.slotOf(place, number);
      query.add(tally, place, Link::toItems(lists.places[slot], 1), lists.squaredDistances[slot]);
    }
    query.finish(tally, place, lists.radii[place]);
  }
};

/// Values by place in the tree, between two buffers. All steps have the same neighbours, so one
/// search serves them if its lists fit in memory.
class CloudSteps {
public:
  /// `stepCount` is that of all runs together.
  CloudSteps(const PointTree& tree, int count, std::size_t stepCount);

  /// Runs the query that `stepOf(number, before, after)` gives, for each step in turn.
  template <class StepOf>
  void run(int stepCount, const Progress& progress, StepOf stepOf) {
    using Query = decltype(stepOf(0, values.view(), spare_.span()));
    // A search takes as long as several steps from lists.
    const double searchShare = lists_.radii.empty() || areListed_ ? 0 : 8. / (8 + stepCount);
    if (searchShare > 0) {
      list(portion(progress, 0, searchShare));
    }
    for (int step = 0; step < stepCount; ++step) {
      const Query query = stepOf(step, values.view(), spare_.span());
      const Progress share = portionOf(portion(progress, searchShare, 1), step, stepCount);
      if (areListed_) {
        forEachLong(values.device(), values.size(), Replay<Query>{lists_, query});
        if (share) {
          values.device().finish();
          share(1);
        }
      } else {
        neighborhoods_.reduceNearest(query, share);
      }
      values.swap(spare_);
    }
  }

  Buffer<Vec3d> values;

private:
  void list(const Progress& progress);

  Buffer<Vec3d> spare_;
  Neighborhoods neighborhoods_;
  Buffer<Index> places_;
  Buffer<double> squaredDistances_, radii_;
  NearestLists lists_{};
  bool areListed_ = false;
};

/// By id, `valueAt(place)`, and NaN for the points that are not in the tree.
template <class T, class ValueAt>
Buffer<T> scatterToIds(const PointTree& tree, ValueAt valueAt) {
  auto buffer = Buffer<T>::filled(tree.device(), tree.inputSize(), 0xff);
  const auto byId = buffer.span();
  const auto points = tree.view().points;
  forEach(tree.device(), points.size(),
          [=] OCTANT_HD(Index place) { byId[points[place].id] = valueAt(place); });
  return buffer;
}

} // namespace octant
