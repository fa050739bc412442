#include "alignment/votes.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

namespace octant {
namespace {

/// The work grows with the square of the first, times the second.
constexpr std::size_t mostSurfels = 450;
constexpr std::size_t voterCount = 96;

/// A pair is told by its second surfel as the first sees it: its distance from the first's normal
/// and its height, in spacings, and the nearest of the directions of a cube to its own normal.
constexpr int reachInSpacings = 16;
constexpr int heightCount = 2 * reachInSpacings + 1;
constexpr int directionCount = 27;
constexpr int kindCount = reachInSpacings * heightCount * directionCount;
/// Turns about the first's normal are counted in so many steps.
constexpr int turnCount = 32;

/// No two are closer than `spacing`. It stops at one too many.
std::vector<Surfel> spacedOut(const std::vector<Surfel>& surfels, double spacing) {
  std::vector<Surfel> kept;
  for (const Surfel& surfel : surfels) {
    const auto isNear = [&](const Surfel& other) {
      return squaredLength(other.position - surfel.position) < squared(spacing);
    };
    if (kept.size() <= mostSurfels && std::none_of(kept.rbegin(), kept.rend(), isNear)) {
      kept.push_back(surfel);
    }
  }
  return kept;
}

/// A plane that holds over a quarter of the surfels pairs with every wall alike, and would leave
/// few for the things that stand on it.
std::vector<Surfel> withoutFloor(std::vector<Surfel> surfels, double radius) {
  const auto inPlaneOf = [radius](const Surfel& plane) {
    return [plane, radius](const Surfel& other) {
      return std::fabs(dot(other.position - plane.position, plane.normal)) < 0.03 * radius &&
             std::fabs(dot(other.normal, plane.normal)) > 0.9;
    };
  };
  constexpr std::size_t tries = 32;
  std::size_t mostCount = surfels.size() / 4;
  const Surfel* floor = nullptr;
  for (std::size_t i = 0; i < surfels.size(); i += divideUp(surfels.size(), tries)) {
    const std::size_t count = std::count_if(surfels.begin(), surfels.end(), inPlaneOf(surfels[i]));
    if (count > mostCount) {
      mostCount = count;
      floor = &surfels[i];
    }
  }
  if (floor != nullptr) {
    surfels.erase(std::remove_if(surfels.begin(), surfels.end(), inPlaneOf(*floor)), surfels.end());
  }
  return surfels;
}

/// Takes z to the normal.
Rotation frameAt(Vec3d normal) {
  const Vec3d u = perpendicularTo(normal);
  return {{u, cross(normal, u), normal}};
}

/// The same for both senses.
int directionOf(Vec3d normal) {
  const double halfway = std::tan(pi / 8) * largestMagnitude(normal);
  const auto digit = [&](double along) { return along > halfway ? 2 : along < -halfway ? 0 : 1; };
  const int code = 9 * digit(normal.z) + 3 * digit(normal.y) + digit(normal.x);
  return lesser(code, directionCount - 1 - code);
}

struct Pair {
  int kind;
  /// Where the second lies about the first's normal, in 256ths of a turn.
  std::uint8_t bearing;
};

/// Pairs in one plane are left out: they fit anywhere, and would outvote all others.
std::vector<Pair> pairsFrom(const Surfel& first, const std::vector<Surfel>& surfels,
                            double spacing) {
  const Rotation toFrame = frameAt(first.normal).inverse();
  const int upright = directionOf({0, 0, 1});
  std::vector<Pair> pairs;
  for (const Surfel& second : surfels) {
    const Vec3d at = toFrame(second.position - first.position) * (1 / spacing);
    const double aside = std::sqrt(squared(at.x) + squared(at.y));
    if (!(aside >= 1 && aside < reachInSpacings && std::fabs(at.z) < reachInSpacings)) {
      continue;
    }
    const Vec3d normal = toFrame(second.normal);
    const int direction = directionOf({(normal.x * at.x + normal.y * at.y) / aside,
                                       (normal.y * at.x - normal.x * at.y) / aside, normal.z});
    const auto height = static_cast<int>(std::lround(at.z)) + reachInSpacings;
    if (height != reachInSpacings || direction != upright) {
      pairs.push_back(
          {(static_cast<int>(aside) * heightCount + height) * directionCount + direction,
           static_cast<std::uint8_t>(std::lround(std::atan2(at.y, at.x) * (128 / pi)))});
    }
  }
  return pairs;
}

struct Candidate {
  Pose pose;
  double votes = 0;
};

/// The pairs of the target, by kind.
class PairTable {
public:
  PairTable(const std::vector<Surfel>& target, double spacing)
      : target_(target), ends_(kindCount + 1) {
    std::vector<std::vector<Pair>> pairs(target.size());
    tbb::parallel_for(std::size_t{0}, target.size(), [&](std::size_t first) {
      pairs[first] = pairsFrom(target[first], target, spacing);
    });
    for (const std::vector<Pair>& ofFirst : pairs) {
      for (const Pair& pair : ofFirst) {
        ++ends_[pair.kind + 1];
      }
    }
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    entries_.resize(ends_.back());
    std::vector<Index> next = ends_;
    for (std::size_t first = 0; first < target.size(); ++first) {
      for (const Pair& pair : pairs[first]) {
        entries_[next[pair.kind]++] = {static_cast<std::uint16_t>(first), pair.bearing};
      }
    }
  }

  /// The pose that most of the voter's `pairs` agree on.
  Candidate elect(const Surfel& voter, const std::vector<Pair>& pairs, Vec3d pivot) const {
    std::vector<float> votes(target_.size() * turnCount);
    for (const Pair& pair : pairs) {
      const Index first = ends_[pair.kind];
      const Index end = ends_[pair.kind + 1];
      // A common kind of pair says little.
      const float weight = 1 / std::sqrt(static_cast<float>(end - first + 1));
      for (Index entry = first; entry < end; ++entry) {
        const auto turn = static_cast<std::uint8_t>(entries_[entry].bearing - pair.bearing);
        votes[entries_[entry].first * turnCount + turn / (256 / turnCount)] += weight;
      }
    }
    const auto best = std::max_element(votes.begin(), votes.end());
    const Surfel& twin = target_[(best - votes.begin()) / turnCount];
    const double turn = (static_cast<double>((best - votes.begin()) % turnCount) + 0.5) / turnCount;
    const Rotation rotation = frameAt(twin.normal)
                                  .after(Rotation::about({0, 0, 2 * pi * turn}))
                                  .after(frameAt(voter.normal).inverse());
    return {{pivot, rotation, twin.position - pivot - rotation(voter.position - pivot)}, *best};
  }

private:
  struct Entry {
    std::uint16_t first;
    std::uint8_t bearing;
  };

  const std::vector<Surfel>& target_;
  /// A kind's entries start where those of the one before end.
  std::vector<Index> ends_;
  std::vector<Entry> entries_;
};

/// Of poses that one fit would lead from to each other, the best takes the votes of all.
std::vector<Candidate> merged(std::vector<Candidate> candidates, double radius) {
  const auto byVotes = [](const Candidate& a, const Candidate& b) { return a.votes > b.votes; };
  std::stable_sort(candidates.begin(), candidates.end(), byVotes);
  std::vector<Candidate> distinct;
  for (const Candidate& candidate : candidates) {
    const auto alike = std::find_if(distinct.begin(), distinct.end(), [&](const Candidate& other) {
      return separation(candidate.pose, other.pose, radius) < 0.3 * radius;
    });
    if (alike != distinct.end()) {
      alike->votes += candidate.votes;
    } else if (candidate.votes > 0) {
      distinct.push_back(candidate);
    }
  }
  std::stable_sort(distinct.begin(), distinct.end(), byVotes);
  return distinct;
}

} // namespace

std::vector<Pose> voteForStarts(const std::vector<Surfel>& points, const Bulk& bulk,
                                const std::vector<Surfel>& target, const Bulk& targetBulk,
                                std::size_t count) {
  const std::vector<Surfel> ownFeatures = withoutFloor(points, bulk.radius);
  const std::vector<Surfel> otherFeatures = withoutFloor(target, bulk.radius);
  double spacing = greater(bulk.radius, targetBulk.radius) / 18;
  if (ownFeatures.empty() || otherFeatures.empty() || !(spacing > 0)) {
    return {};
  }
  std::vector<Surfel> own;
  std::vector<Surfel> others;
  do {
    spacing *= 1.15;
    own = spacedOut(ownFeatures, spacing);
    others = spacedOut(otherFeatures, spacing);
  } while (greater(own.size(), others.size()) > mostSurfels);

  const PairTable table(others, spacing);
  const std::size_t voters = lesser(voterCount, own.size());
  // The sense of a normal is not known, so each votes with both.
  std::vector<Candidate> candidates(2 * voters);
  tbb::parallel_for(std::size_t{0}, candidates.size(), [&](std::size_t i) {
    const Surfel& surfel = own[i / 2 * own.size() / voters];
    const Surfel voter{surfel.position, surfel.normal * (i % 2 == 0 ? 1. : -1.)};
    candidates[i] = table.elect(voter, pairsFrom(voter, own, spacing), bulk.center);
  });

  candidates = merged(std::move(candidates), bulk.radius);
  std::vector<Pose> starts(lesser(count, candidates.size()));
  std::transform(candidates.begin(),
                 candidates.begin() + static_cast<std::ptrdiff_t>(starts.size()), starts.begin(),
                 [](const Candidate& candidate) { return candidate.pose; });
  return starts;
}

} // namespace octant
