// Generated point sets. They depend on their arguments alone, whatever the number of threads.
#pragma once

#include <functional>
#include <initializer_list>
#include <vector>

#include "geometry/vec3.h"

namespace octant::test {

class Random;

using Points = std::vector<Vec3d>;
using PointMap = std::function<Vec3d(Vec3d)>;

struct Bounds {
  Vec3d low{0, 0, 0};
  Vec3d high{1, 1, 1};

  Vec3d extent() const { return high - low; }
  double diagonal() const { return length(extent()); }
  /// With this fraction of the extent added on each side.
  Bounds padded(double fraction) const {
    return {low - extent() * fraction, high + extent() * fraction};
  }
};

/// Of the points that are usable.
Bounds boundsOf(const Points& points);

/// Calls `make` from many threads.
Points generatePoints(std::size_t count, const std::function<Vec3d(std::size_t)>& make);

Points uniformCloud(std::size_t count, const Bounds& bounds = {}, std::uint64_t seed = 1);

/// Each point from its own stream of the seed.
Points drawnCloud(std::size_t count, const std::function<Vec3d(Random&)>& draw,
                  std::uint64_t seed = 1);

/// On the unit sphere, with this deviation of the radius.
Points onSphere(std::size_t count, double noise = 0, std::uint64_t seed = 1);

/// Gaussian clusters centred in the unit cube, with deviations from 0.005 to 0.05.
Points clusteredCloud(std::size_t count, std::size_t clusters, std::uint64_t seed = 1);

/// x varies fastest.
Points lattice(Vec3<Index> counts, double step);

/// `side` points along each axis, the outermost on the bounds.
Points gridOver(const Bounds& bounds, Index side);

/// Four points in each of cells^3 unit cells.
Points faceCenteredLattice(Index cells);

Points concatenated(std::initializer_list<Points> parts);
Points mapped(Points points, const PointMap& map);
Points shuffled(Points points, std::uint64_t seed = 1);

std::vector<Vec3f> narrowed(const Points& points);
Points widened(const std::vector<Vec3f>& points);

/// To the nearest multiples of `step`.
Vec3d snapped(Vec3d point, double step);

/// A rotation that leaves no axis or diagonal aligned with another.
Vec3d tilt(Vec3d point);

} // namespace octant::test
