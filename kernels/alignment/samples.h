// Subsets that stand for all of a set of points. They depend on nothing but the points.
#pragma once

#include "points/point_tree.h"

namespace octant {

/// In [0, 1), and as good as random.
OCTANT_INLINE double scatteredFraction(std::uint64_t seed) {
  return static_cast<double>(stirred(stirred(stirred(seed + 1))) >> 32) * 0x1p-32;
}

/// One from each of `count` equal runs of points that are in curve order; all if there are fewer.
Buffer<TreePoint> sampleOf(Device& device, Span<const TreePoint> points, std::size_t count);

/// Keeps only a few of each heap of coincident points, which are in curve order. Scanners write one
/// position for all rays that return nothing, and so many would pull that onto the target.
Buffer<TreePoint> withoutHeaps(Buffer<TreePoint> points);

Buffer<Vec3d> positionsOf(const Buffer<TreePoint>& points);

/// Enough points to tell where all lie, on the host.
constexpr Index sketchSize = 4096;
std::vector<Vec3d> sketchOf(Device& device, Span<const TreePoint> points);

} // namespace octant
