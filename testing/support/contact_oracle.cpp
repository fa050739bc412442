#include "support/contact_oracle.h"

#include <array>
#include <tuple>

#include "support/describe.h"
#include "support/pair_distance.h"

namespace octant::test {
namespace {

using Real = long double;

class Spheres {
public:
  Spheres(const Points& points, const ContactQuestion& question)
      : points_(points), radii_(question.radii), search_(question.search) {}

  double radiusOf(std::size_t id) const { return radii_.empty() ? search_.radius : radii_[id]; }

  bool exists(std::size_t id) const {
    return isUsable(points_[id]) && radiusOf(id) >= 0 && std::isfinite(radiusOf(id));
  }

  double distance(std::size_t a, std::size_t b) const {
    return std::sqrt(squaredDistance<double>(points_[a], points_[b], search_.period));
  }

  /// The distance up to which two spheres may count as within `gap`.
  double widestReach(std::size_t a, std::size_t b, double gap) const {
    return widestRadius(radiusOf(a) + radiusOf(b) + gap, points_[a], search_.period,
                        search_.pointRoundoff, search_.radiusRoundoff);
  }

private:
  const Points& points_;
  const std::vector<double>& radii_;
  const ContactSearch& search_;
};

/// A count that the widening of the reach leaves open.
struct CountRange {
  void add(double distance, double reach, double widestReach) {
    least += distance <= reach ? 1 : 0;
    most += distance <= widestReach ? 1 : 0;
  }

  std::string faultOf(const char* what, std::int32_t given) const {
    return least <= given && given <= most
               ? ""
               : describe(what, ' ', given, " for ", least, " to ", most, "; ");
  }

  std::int32_t least = 0;
  std::int32_t most = 0;
};

std::string fabricFault(const Points& points, Vec3d period,
                        const std::vector<NeighborPair>& network, const ContactSummary& summary) {
  std::array<std::array<Real, 3>, 3> sums{};
  std::size_t normalCount = 0;
  for (const auto [low, high] : network) {
    const auto [x, y, z] = stepBetween<double>(points[low], points[high], period);
    const std::array<Real, 3> step{x, y, z};
    const Real square = step[0] * step[0] + step[1] * step[1] + step[2] * step[2];
    normalCount += square > 0 ? 1 : 0;
    for (int entry = 0; square > 0 && entry < 9; ++entry) {
      sums[entry / 3][entry % 3] += step[entry / 3] * step[entry % 3] / square;
    }
  }
  const auto mean = [&](int row, int column) {
    return static_cast<double>(sums[row % 3][column % 3] / normalCount);
  };
  std::string fault;
  for (int axis = 0; axis < 3; ++axis) {
    fault += mismatch("fabric diagonal", summary.fabricDiagonal()[axis], mean(axis, axis), 1e-12) +
             mismatch("fabric mixed", summary.fabricMixed()[axis], mean(axis + 1, axis + 2), 1e-12);
  }
  return fault;
}

} // namespace

ContactQuestion spheres(double radius, double gap, Vec3d period) {
  ContactQuestion question;
  question.search.radius = radius;
  question.search.gap = gap;
  question.search.period = period;
  return question;
}

ContactQuestion spheresOf(std::vector<double> radii, double gap, Vec3d period) {
  ContactQuestion question = spheres(0, gap, period);
  question.radii = std::move(radii);
  return question;
}

std::string contactFault(const Points& points, const ContactQuestion& question, std::size_t id,
                         const ContactAnswers& answers) {
  const Spheres all(points, question);
  const double gap = question.search.gap;
  const bool exists = all.exists(id);
  CountRange contacts = exists ? CountRange{} : CountRange{-1, -1};
  CountRange candidates = contacts;
  double overlap = exists ? 0 : notANumber;
  double tolerance = 0;
  for (std::size_t other = 0; exists && other < points.size(); ++other) {
    const double reach = all.radiusOf(id) + all.radiusOf(other);
    const double distance = all.distance(id, other);
    if (distance <= 2 * (reach + gap) && other != id && all.exists(other)) {
      contacts.add(distance, reach, all.widestReach(id, other, 0));
      candidates.add(distance, reach + gap, all.widestReach(id, other, gap));
      overlap = std::max(overlap, reach - distance);
      tolerance = std::max(tolerance, distanceTolerance(reach, points[id], question.search.period));
    }
  }
  const std::string fault = contacts.faultOf("coordination", answers.coordination[id]) +
                            candidates.faultOf("candidates", answers.candidateCount[id]) +
                            mismatch("overlap", answers.maxOverlap[id], overlap, tolerance);
  return fault.empty() ? fault
                       : describe("sphere ", id, " at ", points[id], " of radius ",
                                  all.radiusOf(id), ": ", fault);
}

std::string networkFault(const Points& points, const ContactQuestion& question,
                         const std::vector<NeighborPair>& network, const ContactAnswers& answers) {
  const Spheres all(points, question);
  std::vector<std::int32_t> lineCounts(points.size());
  NeighborPair before{0, 0};
  for (const auto [low, high] : network) {
    if (low >= high || high >= points.size() ||
        std::tie(low, high) <= std::tie(before.low, before.high)) {
      return describe("the pair ", low, ", ", high, " is out of order");
    }
    if (!all.exists(low) || !all.exists(high) ||
        all.distance(low, high) > all.widestReach(low, high, 0)) {
      return describe("the pair ", low, ", ", high, " does not touch");
    }
    ++lineCounts[low];
    ++lineCounts[high];
    before = {low, high};
  }

  Index sphereCount = 0;
  for (std::size_t id = 0; id < points.size(); ++id) {
    sphereCount += all.exists(id) ? 1 : 0;
    if (all.exists(id) && lineCounts[id] != answers.coordination[id]) {
      return describe(lineCounts[id], " pairs for ", answers.coordination[id], " at sphere ", id);
    }
  }
  const ContactSummary& summary = answers.summary;
  return mismatch("spheres", static_cast<double>(summary.sphereCount), sphereCount, 0) +
         mismatch("contacts", static_cast<double>(summary.contactCount()),
                  static_cast<double>(network.size()), 0) +
         fabricFault(points, question.search.period, network, summary);
}

} // namespace octant::test
