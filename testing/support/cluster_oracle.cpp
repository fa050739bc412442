#include "support/cluster_oracle.h"

#include <tbb/parallel_sort.h>

#include <map>
#include <set>

#include "support/describe.h"
#include "support/pair_distance.h"

namespace octant::test {
namespace {

/// All that can be reached from `seed`, where `visitNext(id, visit)` visits the next ones.
template <class VisitNext>
std::vector<Index> flood(Index seed, std::vector<bool>& isReached, VisitNext visitNext) {
  std::vector<Index> reached{seed};
  isReached[seed] = true;
  for (std::size_t done = 0; done < reached.size(); ++done) {
    visitNext(reached[done], [&](Index id) {
      if (!isReached[id]) {
        isReached[id] = true;
        reached.push_back(id);
      }
    });
  }
  return reached;
}

class Dbscan {
public:
  Dbscan(const Points& points, const ClusterSearch& search, bool isWidened)
      : points_(points), search_(search), isWidened_(isWidened), isCore_(points.size()) {
    for (Index id = 0; id < points.size(); ++id) {
      int count = 0;
      visitNear(id, [&](Index /*other*/, double /*squaredDistance*/) { ++count; });
      isCore_[id] = count >= search.minPoints;
    }
  }

  ClusterAnswers answers() const {
    std::vector<std::set<Index>> clusters = findMembers();
    std::sort(clusters.begin(), clusters.end(), [](const auto& a, const auto& b) {
      return a.size() != b.size() ? a.size() > b.size() : *a.begin() < *b.begin();
    });
    ClusterAnswers answers;
    answers.cluster.assign(points_.size(), -1);
    answers.size.assign(points_.size(), -1);
    for (const std::set<Index>& members : clusters) {
      for (const Index id : members) {
        answers.cluster[id] = static_cast<std::int32_t>(answers.count);
        answers.size[id] = static_cast<std::int32_t>(members.size());
      }
      ++answers.count;
    }
    return answers;
  }

private:
  /// In the order of ids, the point itself included.
  template <class Visit>
  void visitNear(Index id, Visit visit) const {
    const double radius = isWidened_ ? widestRadius(search_.radius, points_[id], search_.period,
                                                    search_.pointRoundoff, doubleRoundoff)
                                     : search_.radius;
    for (Index other = 0; isUsable(points_[id]) && other < points_.size(); ++other) {
      const auto square = squaredDistance<double>(points_[id], points_[other], search_.period);
      if (square <= radius * radius && isUsable(points_[other])) {
        visit(other, square);
      }
    }
  }

  Index nearestCore(Index id) const {
    std::pair nearest{infinity, noIndex};
    visitNear(id, [&](Index other, double square) {
      nearest = isCore_[other] ? std::min(nearest, {square, other}) : nearest;
    });
    return nearest.second;
  }

  std::vector<std::set<Index>> findMembers() const {
    const auto visitCores = [&](Index id, auto visit) {
      visitNear(id, [&](Index other, double /*squaredDistance*/) {
        if (isCore_[other]) {
          visit(other);
        }
      });
    };
    std::vector<std::set<Index>> clusters;
    std::map<Index, std::size_t> clusterOfCore;
    std::vector<bool> isReached(points_.size());
    for (Index seed = 0; seed < points_.size(); ++seed) {
      if (isCore_[seed] && !isReached[seed]) {
        const std::vector<Index> cores = flood(seed, isReached, visitCores);
        for (const Index core : cores) {
          clusterOfCore[core] = clusters.size();
        }
        clusters.emplace_back(cores.begin(), cores.end());
      }
    }
    for (Index id = 0; id < points_.size(); ++id) {
      if (const Index core = isCore_[id] ? noIndex : nearestCore(id); core != noIndex) {
        clusters[clusterOfCore[core]].insert(id);
      }
    }
    return clusters;
  }

  const Points& points_;
  const ClusterSearch& search_;
  bool isWidened_;
  std::vector<bool> isCore_;
};

std::string difference(const ClusterAnswers& given, const ClusterAnswers& expected) {
  for (std::size_t id = 0; id < expected.cluster.size(); ++id) {
    if (given.cluster[id] != expected.cluster[id] || given.size[id] != expected.size[id]) {
      return describe("point ", id, ": cluster ", given.cluster[id], " of size ", given.size[id],
                      " for ", expected.cluster[id], " of size ", expected.size[id]);
    }
  }
  return mismatch("count", given.count, expected.count, 0);
}

} // namespace

ClusterSearch linked(double radius, int minPoints, Vec3d period) {
  ClusterSearch search;
  search.radius = radius;
  search.minPoints = minPoints;
  search.period = period;
  return search;
}

std::string clusterFault(const Points& points, const ClusterSearch& search,
                         const ClusterAnswers& answers) {
  const auto faultIf = [&](bool isWidened) {
    return difference(answers, Dbscan(points, search, isWidened).answers());
  };
  const std::string fault = faultIf(true);
  return fault.empty() || faultIf(false).empty() ? "" : fault;
}

FriendsJudge::FriendsJudge(const Points& points, double radius) : points_(points), radius_(radius) {
  alongX_.reserve(points.size());
  for (Index id = 0; id < points.size(); ++id) {
    alongX_.emplace_back(points[id].x, id);
  }
  tbb::parallel_sort(alongX_);
}

std::string FriendsJudge::faultAround(std::size_t id, const ClusterAnswers& answers) const {
  const auto visitFriends = [&](Index member, auto visit) {
    const Vec3d center = points_[member];
    auto next =
        std::lower_bound(alongX_.begin(), alongX_.end(), std::pair{center.x - radius_, Index{0}});
    for (; next != alongX_.end() && next->first <= center.x + radius_; ++next) {
      if (squaredDistance<double>(center, points_[next->second], {}) <= radius_ * radius_) {
        visit(next->second);
      }
    }
  };
  std::vector<bool> isReached(points_.size());
  const std::vector<Index> members = flood(static_cast<Index>(id), isReached, visitFriends);
  const auto size = static_cast<std::int32_t>(members.size());
  const std::int32_t cluster = answers.cluster[id];
  const bool isRight =
      std::count(answers.cluster.begin(), answers.cluster.end(), cluster) == size &&
      std::all_of(members.begin(), members.end(), [&](Index member) {
        return answers.cluster[member] == cluster && answers.size[member] == size;
      });
  return isRight ? "" : describe("cluster ", cluster, " is not the ", size, " friends of ", id);
}

} // namespace octant::test
