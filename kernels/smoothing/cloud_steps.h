// What smoothing and diffusion over a point set share. Include it from .cu files only.
#pragma once

#include "execution/algorithms.h"
#include "execution/channel.h"
#include "points/by_id.h"
#include "smoothing/pace.h"
#include "smoothing/smooth.h"
#include "smoothing/taubin.h"
#include "smoothing/tiles.h"

namespace octant {

/// Values by place in the tree, between two buffers.
class CloudSteps {
public:
  /// The share of the work that is the search.
  static double searchShare(std::size_t iterations) {
    return 1 / (1 + static_cast<double>(iterations) / iterationsPerSearch);
  }

  CloudSteps(const PointTree& tree, int count, const Progress& progress)
      : tiles(tree, count, progress),
        values(tree.device(), tree.size()),
        spare_(tree.device(), tree.size()),
        work_(std::size_t{tree.size()} * divideUp(count, 2)) {}

  /// For each step in turn, runs on each tile what `stepOf(number, before, after)` gives.
  template <class StepOf>
  void run(int stepCount, const Progress& progress, StepOf stepOf) {
    for (int step = 0; step < stepCount; ++step) {
      reportStep(values.device(), progress, step, stepCount, work_);
      forEachLong<8>(values.device(), tiles.size(), stepOf(step, values.view(), spare_.span()));
      values.swap(spare_);
    }
  }

  const Tiles tiles;
  Buffer<Vec3d> values;

private:
  Buffer<Vec3d> spare_;
  /// Of a step, as reportStep() counts it.
  std::size_t work_;
};

} // namespace octant
