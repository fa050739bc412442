#include "support/neighbor_oracle.h"

#include <algorithm>
#include <cmath>
#include <queue>

#include "support/describe.h"
#include "support/pair_distance.h"

namespace octant::test {
namespace {

using Real = long double;

/// The neighbours of one point.
class Neighborhood {
public:
  Neighborhood(const Points& points, const NeighborQuestion& question, std::size_t id)
      : points_(points),
        search_(question.search),
        center_(points[id]),
        radius_(question.radii.empty() ? search_.radius : question.radii[id]) {
    if (!hasAnswer()) {
      return;
    }
    const double widest =
        widestRadius(radius_, center_, search_.period, question.roundoff, search_.radiusRoundoff);
    collect(id, isNearest() ? infinity : widest * widest, isNearest() ? search_.count : noIndex);
    certain_ = ids_.size();
    while (!isNearest() && certain_ > 0 && distanceTo(certain_ - 1) > radius_) {
      --certain_;
    }
  }

  bool isNearest() const { return search_.kind == NeighborSearch::Kind::Nearest; }
  bool hasAnswer() const {
    return isUsable(center_) && (isNearest() || (radius_ >= 0 && std::isfinite(radius_)));
  }

  /// Nearest first. Those after the first certain() are in only if the radius is widened.
  const std::vector<Index>& ids() const { return ids_; }
  std::size_t certain() const { return certain_; }

  Real distanceTo(std::size_t rank) const {
    return std::sqrt(squaredDistance<Real>(center_, points_[ids_[rank]], search_.period));
  }

  Real meanDistance(std::size_t count) const {
    Real sum = 0;
    for (std::size_t rank = 0; rank < count; ++rank) {
      sum += distanceTo(rank);
    }
    return sum / count;
  }

  Real ballRadius(std::size_t count) const {
    if (!hasAnswer() || (isNearest() && count == 0)) {
      return notANumber;
    }
    return isNearest() ? distanceTo(count - 1) : radius_;
  }

  double tolerance(Real distance) const {
    return distanceTolerance(static_cast<double>(distance), center_, search_.period);
  }

private:
  /// The order is defined on double squared distances, so only it is not in long double.
  void collect(std::size_t self, double squaredReach, std::size_t limit) {
    std::priority_queue<std::pair<double, Index>> kept;
    for (Index id = 0; id < points_.size(); ++id) {
      const auto key = squaredDistance<double>(center_, points_[id], search_.period);
      if (key <= squaredReach && id != self && isUsable(points_[id])) {
        kept.emplace(key, id);
        if (kept.size() > limit) {
          kept.pop();
          squaredReach = kept.top().first;
        }
      }
    }
    for (ids_.resize(kept.size()); !kept.empty(); kept.pop()) {
      ids_[kept.size() - 1] = kept.top().second;
    }
  }

  const Points& points_;
  const NeighborSearch& search_;
  Vec3d center_;
  double radius_;
  std::vector<Index> ids_;
  std::size_t certain_ = 0;
};

std::string idFault(const Neighborhood& truth, std::size_t count, std::size_t rowLength,
                    const NeighborAnswers& answers, std::size_t row) {
  const auto idAt = [&](std::size_t rank) {
    return rank < count ? static_cast<std::int32_t>(truth.ids()[rank]) : -1;
  };
  if (!answers.nearestId.empty() && answers.nearestId[row] != idAt(0)) {
    return describe("nearest id ", answers.nearestId[row], " for ", idAt(0));
  }
  for (std::size_t rank = 0; rank < rowLength && !answers.ids.empty(); ++rank) {
    const std::int32_t given = answers.ids[row * rowLength + rank];
    if (given != idAt(rank)) {
      return describe("id ", given, " for ", idAt(rank), " at rank ", rank);
    }
  }
  return "";
}

std::string measureFault(const Neighborhood& truth, std::size_t count,
                         const NeighborAnswers& answers, std::size_t row) {
  const auto judge = [&](const char* name, const std::vector<double>& given, Real expected,
                         Real tolerance) {
    const bool isRight = given.empty() || given[row] == expected ||
                         (std::isnan(given[row]) && std::isnan(expected)) ||
                         std::abs(given[row] - expected) <= tolerance;
    return isRight ? "" : describe(name, given[row], " for ", expected, "; ");
  };
  const Real first = count > 0 ? truth.distanceTo(0) : notANumber;
  const Real mean = count > 0 ? truth.meanDistance(count) : notANumber;
  const Real ball = truth.ballRadius(count);
  const Real density = count / (4 * pi / 3 * ball * ball * ball);
  return judge("nearest distance ", answers.nearestDistance, first, truth.tolerance(first)) +
         judge("mean distance ", answers.meanDistance, mean, truth.tolerance(mean)) +
         judge("density ", answers.density, density, 3 * density * truth.tolerance(ball) / ball);
}

} // namespace

NeighborQuestion nearest(int count, Vec3d period) {
  NeighborQuestion question;
  question.search.count = count;
  question.search.period = period;
  return question;
}

NeighborQuestion within(double radius, Vec3d period) {
  NeighborQuestion question;
  question.search.kind = NeighborSearch::Kind::Radius;
  question.search.radius = radius;
  question.search.period = period;
  return question;
}

NeighborQuestion withinEach(std::vector<double> radii) {
  NeighborQuestion question = within(0);
  question.radii = std::move(radii);
  return question;
}

std::string neighborFault(const Points& points, const NeighborQuestion& question, std::size_t id,
                          const NeighborAnswers& answers, std::size_t row) {
  const Neighborhood truth(points, question, id);
  const std::int64_t least = truth.hasAnswer() ? static_cast<std::int64_t>(truth.certain()) : -1;
  const std::int64_t most = truth.hasAnswer() ? static_cast<std::int64_t>(truth.ids().size()) : -1;
  const std::int64_t given = answers.count.empty() ? most : answers.count[row];

  std::string fault;
  if (given < least || given > most) {
    fault = describe("count ", given, " for ", least, " to ", most);
  } else {
    const std::size_t count = std::max<std::int64_t>(given, 0);
    fault = measureFault(truth, count, answers, row) +
            idFault(truth, count, question.search.count, answers, row);
  }
  return fault.empty() ? fault : describe("point ", id, " at ", points[id], ": ", fault);
}

std::vector<Index> neighborsOf(const Points& points, const NeighborQuestion& question,
                               std::size_t id) {
  const Neighborhood truth(points, question, id);
  std::vector<Index> ids = truth.ids();
  ids.resize(truth.certain());
  return ids;
}

} // namespace octant::test
