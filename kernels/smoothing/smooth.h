// Smoothing positions, as taubin.h describes, and diffusing values. All iterations run on the
// device, a launch a step. Results are by point id, and NaN for the points that are left out.
#pragma once

#include "execution/channel.h"
#include "points/point_tree.h"
#include "smoothing/mesh_graph.h"

namespace octant {

/// The graph must have been made for moving points.
void smoothPoints(const MeshGraph& graph, int iterations, const Sink<Vec3d>& positions,
                  const Progress& progress = {});

/// An iteration takes each value half of the way to the mean of its neighbours'. Values that are
/// not finite stay, and are nobody's neighbour. A vertex starts with its first finite value.
void diffuse(const MeshGraph& graph, int iterations, const std::vector<Channel>& channels,
             const Progress& progress = {});

/// So many iterations over a point set cost about as much as its one search.
constexpr int iterationsPerSearch = 25;

/// The same two for a point set, whose neighbours are the `count` nearest in the tree, weighted
/// less toward the last. Points move across the surface or curve that those form, not along it,
/// where they would clump, and never farther than the last is away. They take their iterations in
/// rounds of fewer, longer steps.
void smoothPoints(const PointTree& tree, int count, int iterations, const Sink<Vec3d>& positions,
                  const Progress& progress = {});
void diffuse(const PointTree& tree, int count, int iterations, const std::vector<Channel>& channels,
             const Progress& progress = {});

} // namespace octant
