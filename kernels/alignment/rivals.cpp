#include "alignment/rivals.h"

#include <algorithm>
#include <map>

#include "alignment/verdict.h"

namespace octant {

namespace {

bool hasNear(const std::vector<Descent>& rivals, const Pose& pose, double share, double radius) {
  return std::any_of(rivals.begin(), rivals.end(), [&](const Descent& rival) {
    return separation(rival.pose(), pose, radius) < share * radius;
  });
}

} // namespace

std::vector<Descent> mostPromising(std::vector<Descent> rivals, std::size_t count, double radius) {
  std::vector<Descent> best{
      *std::min_element(rivals.begin(), rivals.end(), [](const Descent& a, const Descent& b) {
        return a.pose().rotation.angle() < b.pose().rotation.angle();
      })};
  std::stable_sort(rivals.begin(), rivals.end(), [](const Descent& a, const Descent& b) {
    return a.fit().promiseOfOverlap() > b.fit().promiseOfOverlap();
  });
  for (const Descent& rival : rivals) {
    if (best.size() <= count && !hasNear(best, rival.pose(), 0.1, radius)) {
      best.push_back(rival);
    }
  }
  return best;
}

std::vector<Descent> fromLeastMotion(const std::vector<Descent>& rivals, double radius) {
  double leastShift = infinity;
  for (const Descent& rival : rivals) {
    leastShift = lesser(leastShift, length(rival.pose().shift));
  }
  std::multimap<double, Descent> byMotion;
  for (const Descent& rival : rivals) {
    // Noise must not put a guess before the pose that was given.
    const double handicap = 0.02 * static_cast<double>(lesser<std::size_t>(byMotion.size(), 2));
    const double shift = length(rival.pose().shift) / (radius + leastShift);
    byMotion.emplace(rival.pose().rotation.angle() + shift + handicap, rival);
  }
  std::vector<Descent> ordered;
  ordered.reserve(rivals.size());
  for (const auto& [motion, rival] : byMotion) {
    if (!hasNear(ordered, rival.pose(), 0.002, radius)) {
      ordered.push_back(rival);
    }
  }
  return ordered;
}

std::size_t firstUnlessBeaten(const Matches& matches, double radius) {
  const std::vector<Fit>& fits = matches.fits();
  std::size_t leader = 0;
  for (std::size_t rival = 1; rival < fits.size(); ++rival) {
    if (outweighs(fits[leader], fits[rival], radius)) {
      continue;
    }
    if (outweighs(fits[rival], fits[leader], radius)) {
      leader = rival;
      continue;
    }
    const double scatter =
        greater(lesser(fits[leader].scatter, fits[rival].scatter), negligibleShare * radius);
    const double wins = matches.countWins(rival, leader, scatter);
    const double losses = wins > 0 ? matches.countWins(leader, rival, scatter) : 0;
    // A sign test, which a handful of points could never pass.
    const double chance = 3 * std::sqrt(wins + losses);
    if (wins - losses > lesser(chance, matches.pointCount() / 2.)) {
      leader = rival;
    }
  }
  return leader;
}

} // namespace octant
