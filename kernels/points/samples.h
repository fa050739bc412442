// Subsets that stand for all of a set of points. They depend on nothing but the points.
#pragma once

#include "points/point_tree.h"

namespace octant {

/// One from each of `count` equal runs of points that are in curve order; all if there are fewer.
Buffer<TreePoint> sampleOf(Device& device, Span<const TreePoint> points, std::size_t count);

constexpr Index copiesKeptOfHeap = PointTree::defaultLeafSize;

/// Keeps only a few of each heap of coincident points, which are in curve order. Scanners write one
/// position for all rays that return nothing, and so many would outweigh the data.
Buffer<TreePoint> withoutHeaps(Buffer<TreePoint> points);

/// A sample of the tree's points without its heaps.
Buffer<TreePoint> sampleOf(const PointTree& tree, std::size_t count);

Buffer<Vec3d> positionsOf(const Buffer<TreePoint>& points);

/// Enough points to tell where all lie, on the host. Copies count once.
constexpr Index sketchSize = 4096;
std::vector<Vec3d> sketchOf(Device& device, Span<const TreePoint> points);
std::vector<Vec3d> sketchOf(const PointTree& tree);

/// The median along each axis, which strays do not move. There are some points.
Vec3d middleOf(const std::vector<Vec3d>& points);

} // namespace octant
