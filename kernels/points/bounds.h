#pragma once

#include "geometry/box.h"
#include "points/point_tree.h"

namespace octant {

/// Exact, unlike the root's box. The tree is not empty.
Box boundsOf(const PointTree& tree);

} // namespace octant
