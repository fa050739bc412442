// What the seeded property tests draw their inputs from.
#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <array>

#include "support/clouds.h"
#include "support/random.h"

namespace octant::test {

/// Stretches, perhaps tilts, and moves to anywhere from the nanometre to the planetary scale.
inline PointMap randomPose(Random& random) {
  const Vec3d stretch = random.inBox({0.2, 0.2, 0.2}, {1, 1, 1});
  const Vec3d offset = random.direction() * random.logUniform(0.1, 1e5);
  const double scale = random.logUniform(1e-9, 1e7);
  const bool isTilted = random.below(3) > 0;
  return [=](Vec3d point) {
    const Vec3d stretched{point.x * stretch.x, point.y * stretch.y, point.z * stretch.z};
    return ((isTilted ? tilt(stretched) : stretched) + offset) * scale;
  };
}

/// A mixture of uniform points, clumps, lattices and piles of duplicates.
inline Points randomCloud(Random& random) {
  Points points;
  for (Index parts = 1 + random.below(3); parts > 0; --parts) {
    const Index size = 1 + random.below(250);
    const std::array<Points, 4> kinds{
        uniformCloud(size, {}, random.bits()), clusteredCloud(size, 3, random.bits()),
        lattice({1 + size % 7, 1 + size % 5, 6}, 0.125), Points(size, random.direction())};
    points = concatenated({points, kinds[random.below(kinds.size())]});
  }
  return shuffled(points, random.bits());
}

/// Each axis is open, or at least 0.2 long. Points of the unit cube lie in the box or far outside.
inline Vec3d randomPeriod(Random& random) {
  const auto side = [&] { return random.below(4) == 0 ? 0 : random.uniform(0.2, 1.5); };
  return {side(), side(), side()};
}

/// Runs on this many threads, even if the machine has fewer cores.
template <class Work>
auto onThreads(int count, const Work& work) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, count);
  return tbb::task_arena(count).execute(work);
}

} // namespace octant::test
