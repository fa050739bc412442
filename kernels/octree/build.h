// Building an octree's shape from its items' positions. Include it from .cu files only.
#pragma once

#include <string>

#include "octree/curve_order.h"
#include "octree/octree.h"

namespace octant {

/// Splits every leaf of over `leafSize` items, and its children in turn, as far as `keys` allow.
/// A tree without nodes first gets its root. Returns whether a leaf of over `leafSize` items
/// remains.
bool splitLeaves(Octree& tree, const Buffer<std::uint32_t>& keys, Index leafSize);

/// Keys that cut the curve into runs of `leafSize`.
Buffer<std::uint32_t> keysByPlace(Device& device, std::size_t count, Index leafSize);

/// `positionOf(id)` gives an item's position on the device; items with none usable are left out.
template <class PositionOf>
Octree buildOctree(Device& device, std::size_t count, PositionOf positionOf, int leafSize) {
  if (leafSize < 1 || leafSize > maxLeafSize) {
    throw Error("The leaf size must be from 1 to " + std::to_string(maxLeafSize) + ".");
  }
  Octree tree;
  if (count == 0) {
    return tree;
  }
  CurveOrder<PositionOf> curve(device, count, positionOf);
  while (splitLeaves(tree, curve.keys, leafSize)) {
    // A round adds up to keyLevels generations. One by place always finishes the tree, so room
    // for it is kept.
    if (static_cast<int>(tree.generationEnds.size()) + 2 * keyLevels <= maxOctreeDepth) {
      curve.refine(leafSize);
    } else {
      curve.refineFully(leafSize);
      curve.keys = keysByPlace(device, count, leafSize);
      tree.wasCutShort = true;
    }
  }
  if (tree.nodeCount() > maxNodes) {
    throw Error("The octree would have over 2^29 nodes. Use a larger leaf size.");
  }
  tree.order = std::move(curve.order);
  return tree;
}

/// Calls `fit(node)` for each node, after it has returned for the node's children.
template <class Fit>
void forEachNodeUpward(Device& device, const std::vector<Index>& generationEnds, Fit fit) {
  for (std::size_t generation = generationEnds.size(); generation-- > 0;) {
    const Index begin = generation > 0 ? generationEnds[generation - 1] : 0;
    forEach(device, generationEnds[generation] - begin, [=] OCTANT_HD(Index i) { fit(begin + i); });
  }
}

} // namespace octant
