// Lengths that are chosen from the data.
#pragma once

#include "points/point_tree.h"

namespace octant {

/// The diagonal of the box around the points, strays aside: those far outside of where nearly all
/// lie. A heap of coincident points weighs as one, so a distant one is a stray too.
double bulkDiagonal(const PointTree& tree);

/// A radius that gives a typical point about `count` neighbours, those in a dense clump
/// not too many more, and that the period allows. Always above 0.
double typicalRadius(const PointTree& tree, int count, Vec3d period = {0, 0, 0});

} // namespace octant
