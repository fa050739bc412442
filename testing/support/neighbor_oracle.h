// Brute force over every other point. It shares no arithmetic with the library.
#pragma once

#include <string>
#include <vector>

#include "points/neighbors.h"
#include "support/clouds.h"

namespace octant::test {

/// A search as the host states it.
struct NeighborQuestion {
  /// Its `radii` stay empty: they belong to a device.
  NeighborSearch search;
  std::vector<double> radii;
  /// Of the points' coordinates.
  double roundoff = doubleRoundoff;
};

NeighborQuestion nearest(int count, Vec3d period = {0, 0, 0});
NeighborQuestion within(double radius, Vec3d period = {0, 0, 0});
NeighborQuestion withinEach(std::vector<double> radii);

template <class T>
using HostArray = std::vector<T>;
using NeighborAnswers = NeighborResults<HostArray>;

/// What is wrong with row `row` of the answers, as those of point `id`. Empty if it is right.
/// Empty arrays are not judged.
std::string neighborFault(const Points& points, const NeighborQuestion& question, std::size_t id,
                          const NeighborAnswers& answers, std::size_t row);

/// The ids of the neighbours of a point, nearest first. Radii are not widened.
std::vector<Index> neighborsOf(const Points& points, const NeighborQuestion& question,
                               std::size_t id);

} // namespace octant::test
