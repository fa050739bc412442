// What smoothing and diffusion over a point set share. Include it from .cu files only.
#pragma once

#include "execution/algorithms.h"
#include "execution/channel.h"
#include "points/by_id.h"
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

/// Values by place in the tree, between two buffers.
class CloudSteps {
public:
  CloudSteps(const PointTree& tree, int count)
      : values(tree.device(), tree.size()),
        spare_(tree.device(), tree.size()),
        neighborhoods_(tree, nearest(count)) {}

  /// Runs the query that `stepOf(number, before, after)` gives, for each step in turn.
  template <class StepOf>
  void run(int stepCount, const Progress& progress, StepOf stepOf) {
    for (int step = 0; step < stepCount; ++step) {
      neighborhoods_.reduceNearest(stepOf(step, values.view(), spare_.span()),
                                   portionOf(progress, step, stepCount));
      values.swap(spare_);
    }
  }

  Buffer<Vec3d> values;

private:
  static NeighborSearch nearest(int count) {
    NeighborSearch search;
    search.count = count;
    return search;
  }

  Buffer<Vec3d> spare_;
  Neighborhoods neighborhoods_;
};

} // namespace octant
