// Lengths that are chosen from the data.
#pragma once

#include "points/population.h"

namespace octant {

/// The diagonal of the box around the points, strays aside: those far outside of where nearly all
/// lie. A heap of coincident points weighs as one, so a distant one is a stray too.
double bulkDiagonal(const Population& points);

inline double bulkDiagonal(const PointTree& tree) { return bulkDiagonal(TreePopulation(tree)); }

/// A radius that gives a typical point about `count` neighbours, those in a dense clump
/// not too many more, and that the period allows. Always above 0.
double typicalRadius(const Population& points, int count, Vec3d period = {0, 0, 0});

inline double typicalRadius(const PointTree& tree, int count, Vec3d period = {0, 0, 0}) {
  return typicalRadius(TreePopulation(tree), count, period);
}

} // namespace octant
