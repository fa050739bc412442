// Checks of trees that come from outside. Each throws Unsound unless all indices are within their
// buffers, and all links form a tree no deeper than the traversals' stacks. They do not show that a
// tree is the one over the caller's data. Only the default leaf sizes pass.
#pragma once

#include "mesh/solids.h"
#include "points/point_tree.h"
#include "storage/store.h"

namespace octant {

void requireSound(const PointTree& tree);
void requireSound(const TriangleTree& tree);
/// The tree must be sound.
void requireSound(const TriangleTree& tree, const Solids& solids);

} // namespace octant
