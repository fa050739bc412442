// Probes are the points around which a search looks: a tree's own, or any others in curve order.
#pragma once

#include "execution/lanes.h"
#include "points/point_tree.h"

namespace octant {

using Probes = Span<const TreePoint>;

/// The usable points in curve order, each with its id.
Buffer<TreePoint> sortProbes(Device& device, PointSpan points);

/// What is below the nearest of an inner node's children. For a whole lane group.
OCTANT_INLINE Link descendToward(const PointTreeView& tree, Link link, Vec3d position) {
  const std::uint32_t best = lanes::min([&](int lane) {
    if (static_cast<Index>(lane) >= link.count()) {
      return ~0U;
    }
    const auto bits = bitCast<std::uint64_t>(tree.nodes[link.first + lane].squaredGapTo(position));
    return static_cast<std::uint32_t>(bits >> 35) * 8 + lane;
  });
  return tree.nodes[link.first + best % 8].link;
}

/// A place in a tree that is likely to be near `position`. For a whole lane group.
OCTANT_INLINE Index guessPlaceNear(const PointTreeView& tree, Vec3d position) {
  Link link = tree.nodes[0].link;
  while (!link.isLeaf()) {
    link = descendToward(tree, link, position);
  }
  // Of a pile it is the first points that win ties.
  return link.first + lesser(link.count(), Index{lanes::width}) / 2;
}

} // namespace octant
