#include "alignment/matches.h"

#include "alignment/selection.h"
#include "execution/reduce.h"

namespace octant {
namespace {

/// The scatter in units of the median of the kept points. For normal noise it is three deviations.
constexpr double scatterPerMedian = 5;

/// Sums are taken by one thread each and in a fixed order, so that they round alike everywhere.
constexpr Index termsPerSum = 16;
constexpr Index sumCount = sizeof(FitSums) / sizeof(double);

/// What is selected for each trial.
enum Statistic : Index { lastKeptDistance, medianDistance, medianResidual, statisticCount };

struct Match {
  double distance, residual;
  Vec3d normal;
};

/// Items are numbered by trial, and within that by point.
struct MatchView {
  Span<const TreePoint> points;
  Span<const Trial> trials;
  Span<const Vec3d> normals;
  Span<std::int32_t> pieces;
  Span<Vec3d> offsets;
  /// A piece's plane says nothing about a point that is farther off than the first, or that is
  /// beside the piece and farther off than the second.
  double reach, reachBeside;

  OCTANT_INLINE Match operator[](std::size_t item) const {
    const Vec3d offset = offsets[item];
    const double distance = length(offset);
    if (distance <= reach) {
      const Vec3d normal = normals[pieces[item]];
      const double height = dot(offset, normal);
      if (std::fabs(height) >= (distance > reachBeside ? 0.99 * distance : 0)) {
        return {distance, height, normal};
      }
    }
    return {distance, distance, offset * (distance > 0 ? 1 / distance : 0)};
  }
};

OCTANT_INLINE double scatterOf(std::uint32_t median, const FitSettings& settings) {
  return greater(scatterPerMedian * magnitudeOfKey(median), settings.resolution);
}

/// A trial has `parts` sums. Those of a lane group interleave, so that it reads consecutive points.
struct SumPoints {
  MatchView matches;
  FitSettings settings;
  Span<const std::uint32_t> statistics;
  Index parts;

  OCTANT_INLINE FitSums operator()(std::size_t sum) const {
    const std::size_t index = sum / parts;
    const Trial& trial = matches.trials[index];
    const auto statistic = [&](Statistic which) {
      return statistics[index * statisticCount + which];
    };
    const auto inverseScale = [&](Statistic which) {
      return settings.keptFraction < 1
                 ? 1 / greater(scatterOf(statistic(which), settings), trial.slack)
                 : 0;
    };
    const double perDistance = inverseScale(medianDistance);
    const double perResidual = inverseScale(medianResidual);

    FitSums sums{};
    const auto part = static_cast<Index>(sum % parts);
    const Index first = part / lanes::width * lanes::width * termsPerSum + part % lanes::width;
    const auto end = lesser<std::size_t>(first + lanes::width * termsPerSum, matches.points.size());
    OCTANT_UNROLL_BY(1)
    for (Index point = first; point < end; point += lanes::width) {
      const Match match = matches[index * matches.points.size() + point];
      const bool isClose = keyOfMagnitude(match.distance) <= statistic(lastKeptDistance);
      sums.closeCount += isClose ? 1 : 0;
      sums.closeSquaredDistances += isClose ? squared(match.distance) : 0;
      if (match.distance <= (isClose ? infinity : 2 * trial.slack)) {
        // Geman and McClure's weight.
        const double misfit =
            greater(match.distance * perDistance, std::fabs(match.residual) * perResidual);
        const Vec3d arm = trial.pose.rotation(matches.points[point].position - trial.pose.pivot);
        add(sums, cross(arm, match.normal) * (1 / settings.radius), match,
            1 / squared(1 + squared(misfit)));
      }
    }
    return sums;
  }

  OCTANT_INLINE static void add(FitSums& sums, Vec3d torque, const Match& match, double weight) {
    const double terms[FitSums::terms] = {torque.x,       torque.y,       torque.z,
                                          match.normal.x, match.normal.y, match.normal.z,
                                          match.residual};
    sums.weight += weight;
    OCTANT_UNROLL
    for (int row = 0; row < FitSums::terms; ++row) {
      OCTANT_UNROLL
      for (int column = 0; column <= row; ++column) {
        sums.products[FitSums::placeOf(row, column)] += weight * terms[row] * terms[column];
      }
    }
  }
};

/// Adds up each trial's `parts` sums until one is left.
Buffer<FitSums> joinSums(Buffer<FitSums> sums, std::size_t trials, std::size_t parts) {
  constexpr std::size_t fanIn = 64;
  while (parts > 1) {
    const std::size_t fewer = divideUp(parts, fanIn);
    Buffer<FitSums> joined(sums.device(), trials * fewer);
    const auto* from = reinterpret_cast<const double*>(sums.view().data());
    auto* to = reinterpret_cast<double*>(joined.span().data());
    forEach(sums.device(), joined.size() * sumCount, [=] OCTANT_HD(std::size_t i) {
      const std::size_t trial = i / sumCount / fewer;
      const std::size_t first = i / sumCount % fewer * fanIn;
      double total = 0;
      for (std::size_t part = first; part < lesser(first + fanIn, parts); ++part) {
        total += from[(trial * parts + part) * sumCount + i % sumCount];
      }
      to[i] = total;
    });
    sums = std::move(joined);
    parts = fewer;
  }
  return sums;
}

void findMatches(const AlignmentTarget& target, const MatchView& matches, Span<std::uint32_t> keys,
                 const Progress& progress) {
  const std::size_t count = matches.points.size();
  const auto moved =
      tabulate<Vec3d>(target.device(), matches.pieces.size(), [=] OCTANT_HD(std::size_t item) {
        return matches.trials[item / count].pose(matches.points[item % count].position);
      });
  target.match(moved.view(), matches.pieces, matches.offsets, progress);
  forEach(target.device(), moved.size(), [=] OCTANT_HD(std::size_t item) {
    const Match match = matches[item];
    const std::size_t place = item + item / count * count;
    keys[place] = keyOfMagnitude(match.distance);
    keys[place + count] = keyOfMagnitude(match.residual);
  });
}

std::vector<Fit> findFits(Device& device, const MatchView& matches, Span<const std::uint32_t> keys,
                          const FitSettings& settings) {
  const auto count = static_cast<Index>(matches.points.size());
  const std::size_t trials = matches.trials.size();
  // Fewer points than freedoms fit anywhere.
  const Index kept =
      lesser(count, greater<Index>(std::lround(settings.keptFraction * count), 2 * freedoms));
  const auto queries = tabulate<RankQuery>(device, trials * statisticCount, [=] OCTANT_HD(Index i) {
    const Index which = i % statisticCount;
    return RankQuery{i / statisticCount * 2 + (which == medianResidual ? 1 : 0),
                     which == lastKeptDistance ? kept - 1 : kept / 2};
  });
  const Buffer<std::uint32_t> statisticBuffer = selectByRank(device, keys, count, queries.view());
  const auto statistics = statisticBuffer.view();

  const auto parts =
      static_cast<Index>(divideUp(count, std::size_t{termsPerSum} * lanes::width) * lanes::width);
  const Buffer<FitSums> sumBuffer = joinSums(
      tabulate<FitSums>(device, trials * parts, SumPoints{matches, settings, statistics, parts}),
      trials, parts);
  const auto totals = sumBuffer.view();
  return download(tabulate<Fit>(device, trials, [=] OCTANT_HD(Index trial) {
    const FitSums& sums = totals[trial];
    const double last = magnitudeOfKey(statistics[trial * statisticCount + lastKeptDistance]);
    const double squares = sums.closeSquaredDistances - (sums.closeCount - kept) * squared(last);
    return Fit{sums, scatterOf(statistics[trial * statisticCount + medianResidual], settings),
               std::sqrt(greater(squares, 0.) / kept)};
  }));
}

} // namespace

Matches::Matches(const AlignmentTarget& target, Span<const TreePoint> points,
                 const std::vector<Trial>& trials, const FitSettings& settings,
                 const Progress& progress)
    : pointCount_(static_cast<Index>(points.size())),
      keys_(target.device(), 2 * trials.size() * points.size()) {
  Device& device = target.device();
  const Resident residentTrials(device, sourceOf(trials));
  Buffer<std::int32_t> pieces(device, trials.size() * points.size());
  Buffer<Vec3d> offsets(device, pieces.size());
  // Beyond the edge of an open target the surface may well go on.
  const double reachBeside = target.isClosed() ? settings.resolution : infinity;
  const MatchView matches{points,         residentTrials.view(), target.normals(), pieces.span(),
                          offsets.span(), 2 * settings.radius,   reachBeside};
  findMatches(target, matches, keys_.span(), progress);
  fits_ = findFits(device, matches, keys_.view(), settings);
}

Index Matches::countWins(std::size_t one, std::size_t other, double scatter) const {
  const auto keys = keys_.view();
  const std::size_t count = pointCount_;
  return countIf(keys_.device(), count, [=] OCTANT_HD(Index point) {
    const auto misfit = [&](std::size_t trial) {
      return magnitudeOfKey(keys[(2 * trial + 1) * count + point]);
    };
    return misfit(one) <= scatter && misfit(other) > misfit(one) + scatter;
  });
}

} // namespace octant
