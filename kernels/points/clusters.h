// Clusters of points: friends-of-friends, and DBSCAN.
//
// A core point has at least `minPoints` points within the radius, itself included. Core points
// within the radius of each other are in one cluster. Any other point joins the cluster of the
// nearest core point within the radius, the lowest id of equally near ones, or else is noise.
#pragma once

#include "points/search/search.h"

namespace octant {

struct ClusterSearch {
  /// These are as in NeighborSearch.
  double radius = 0;
  double pointRoundoff = doubleRoundoff;
  Vec3d period{0, 0, 0};
  /// At least 1.
  int minPoints = 1;
};

/// Results by point id. `Array` is Span on the device, and Sink on the host. Leave out any.
/// Noise, and a point that is not in the tree, gets -1 for its cluster and size.
template <template <class> class Array>
struct ClusterResults {
  /// Clusters are numbered from 0 by falling size, and then by their lowest point id.
  Array<std::int32_t> cluster;
  Array<std::int32_t> size;
  /// 1 for a core point, else 0, or -1 if it is not in the tree.
  Array<std::int8_t> core{}; // NOLINT(*-member-init)
};

/// Returns the number of clusters.
Index findClusters(const PointTree& tree, const ClusterSearch& search,
                   const ClusterResults<Span>& results, const Progress& progress = {});
Index findClusters(const PointTree& tree, const ClusterSearch& search,
                   const ClusterResults<Sink>& results, const Progress& progress = {});

} // namespace octant
