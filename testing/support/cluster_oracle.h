// Clusters by flooding from point to point. It shares no arithmetic with the library.
#pragma once

#include "points/clusters.h"
#include "support/neighbor_oracle.h"

namespace octant::test {

ClusterSearch linked(double radius, int minPoints = 1, Vec3d period = {0, 0, 0});

struct ClusterAnswers : ClusterResults<HostArray> {
  Index count = 0;
};

/// What is wrong with the answers. Empty if they are right for the radius as it is given, or as far
/// as it may be widened. It tries all pairs.
std::string clusterFault(const Points& points, const ClusterSearch& search,
                         const ClusterAnswers& answers);

/// Judges friends-of-friends in open space one cluster at a time, for sets too large for all pairs.
class FriendsJudge {
public:
  FriendsJudge(const Points& points, double radius);

  /// What is wrong with the cluster of point `id`. Empty if it is right.
  std::string faultAround(std::size_t id, const ClusterAnswers& answers) const;

private:
  const Points& points_;
  double radius_;
  std::vector<std::pair<double, Index>> alongX_;
};

} // namespace octant::test
