#include "alignment/matches.h"

#include "alignment/selection.h"
#include "execution/reduce.h"

namespace octant {
namespace {

/// The scatter in units of the median gap. For normal noise it is three deviations.
constexpr double scatterPerMedian = 5;
/// Of the radius of the points. A wider scatter is no noise: it would let the points pull that do
/// not overlap. It does not hold while all are far off.
constexpr double widestScatter = 0.08;

/// Evidence pairs points that are one such part of the curve apart, and so hardly share the noise
/// of a piece.
constexpr std::size_t partnersApart = 4096;

/// Sums are taken by one thread each and in a fixed order, so that they round alike everywhere.
constexpr Index termsPerSum = 16;
constexpr Index sumCount = sizeof(FitSums) / sizeof(double);

/// What each point has a key for.
enum Measure : Index { distanceKey, gapKey, residualKey, measureCount };

/// Each trial selects the last kept distance, and then the gaps on the rungs of a ladder of ranks.
/// It starts at the last kept point, and halves with every second rung.
constexpr Index rungCount = 8;
constexpr Index statisticCount = 1 + rungCount;

/// Fewer points than freedoms fit anywhere.
constexpr Index fewestKept = 2 * freedoms;

OCTANT_INLINE Index rankOfRung(Index rung, Index kept) {
  return (rung % 2 == 0 ? kept - 1 : static_cast<Index>(0.7 * kept)) >> (rung / 2);
}

/// The least scatter that holds at most twice the points within its own median. Those are the
/// overlap, whatever its share: other gaps spread evenly, so a scatter among them holds five times
/// as many.
OCTANT_INLINE double scatterOf(Span<const std::uint32_t> rungs, Index kept,
                               const FitSettings& settings) {
  const auto scatterAt = [&](Index rung) {
    return greater(scatterPerMedian * magnitudeOfKey(rungs[rung]), settings.resolution);
  };
  Index rung = rungCount - 1;
  while (rung > 2 && rankOfRung(rung, kept) < fewestKept) {
    --rung;
  }
  const double widest = greater(scatterAt(rung), widestScatter * settings.radius);
  while (rung > 2 && magnitudeOfKey(rungs[rung - 2]) <= scatterAt(rung)) {
    --rung;
  }
  return lesser(scatterAt(rung), widest);
}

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
  double pieceRadius;

  OCTANT_INLINE Match operator[](std::size_t item) const {
    const Vec3d offset = offsets[item];
    const double distance = length(offset);
    if (distance <= reach) {
      const Vec3d normal = normals[pieces[item]];
      const double height = dot(offset, normal);
      if (std::fabs(height) >= (distance > reachBeside ? 0.99 * distance : 0)) {
        return {distance, height, normal,
                greater(length(offset - normal * height) - pieceRadius, 0.)};
      }
    }
    return {distance, distance, offset * (distance > 0 ? 1 / distance : 0), 0};
  }
};

/// What a trial's statistics come to.
struct Limits {
  std::uint32_t lastKeptDistance;
  double scatter;
};

/// A trial has `parts` sums. Those of a lane group interleave, so that it reads consecutive points.
struct SumPoints {
  MatchView matches;
  FitSettings settings;
  Span<const Limits> limits;
  Index parts;

  OCTANT_INLINE FitSums operator()(std::size_t sum) const {
    const std::size_t index = sum / parts;
    const Trial& trial = matches.trials[index];
    const auto [lastKeptDistance, scatter] = limits[index];
    const std::size_t count = matches.points.size();
    const std::size_t lag = divideUp(count, partnersApart);
    // As on a sphere.
    const double areaPerLag =
        4 * pi * squared(settings.radius) * static_cast<double>(lag) / static_cast<double>(count);

    FitSums sums{};
    const auto part = static_cast<Index>(sum % parts);
    const Index first = part / lanes::width * lanes::width * termsPerSum + part % lanes::width;
    const auto end = lesser<std::size_t>(first + lanes::width * termsPerSum, count);
    OCTANT_UNROLL_BY(1)
    for (Index point = first; point < end; point += lanes::width) {
      const Match match = matches[index * count + point];
      const bool isClose = keyOfMagnitude(match.distance) <= lastKeptDistance;
      sums.closeCount += isClose ? 1 : 0;
      sums.closeSquaredDistances += isClose ? squared(match.distance) : 0;

      sums.evidence.add(match, scatter, settings.radius);
      if (point + lag < count) {
        const Vec3d step = matches.points[point + lag].position - matches.points[point].position;
        sums.evidence.addPair(match, matches[index * count + point + lag],
                              squaredLength(step) <= areaPerLag, scatter, settings.radius);
      }

      if (match.distance <= (isClose ? infinity : 2 * trial.slack)) {
        const double misfit =
            settings.keptFraction < 1
                ? greater(match.gap() / greater(scatter, trial.slack), match.slant(settings.radius))
                : 0;
        const Vec3d arm = trial.pose.rotation(matches.points[point].position - trial.pose.pivot);
        // Geman and McClure's weight.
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
    const std::size_t place = item / count * measureCount * count + item % count;
    keys[place + distanceKey * count] = keyOfMagnitude(match.distance);
    keys[place + gapKey * count] = keyOfMagnitude(match.gap());
    keys[place + residualKey * count] = keyOfMagnitude(match.residual);
  });
}

Buffer<Limits> findLimits(Device& device, Span<const std::uint32_t> keys, Index count, Index kept,
                          const FitSettings& settings) {
  const std::size_t trials = keys.size() / measureCount / count;
  const auto queries = tabulate<RankQuery>(device, trials * statisticCount, [=] OCTANT_HD(Index i) {
    const Index which = i % statisticCount;
    const Index firstRun = i / statisticCount * measureCount;
    return which == 0 ? RankQuery{firstRun + distanceKey, kept - 1}
                      : RankQuery{firstRun + gapKey, rankOfRung(which - 1, kept)};
  });
  const Buffer<std::uint32_t> statisticBuffer = selectByRank(device, keys, count, queries.view());
  const auto statistics = statisticBuffer.view();
  return tabulate<Limits>(device, trials, [=] OCTANT_HD(std::size_t trial) {
    const std::size_t first = trial * statisticCount;
    return Limits{statistics[first],
                  scatterOf(statistics.slice(first + 1, rungCount), kept, settings)};
  });
}

std::vector<Fit> findFits(Device& device, const MatchView& matches, Span<const std::uint32_t> keys,
                          const FitSettings& settings) {
  const auto count = static_cast<Index>(matches.points.size());
  const std::size_t trials = matches.trials.size();
  const Index kept =
      lesser(count, greater<Index>(std::lround(settings.keptFraction * count), fewestKept));
  const Buffer<Limits> limitBuffer = findLimits(device, keys, count, kept, settings);
  const auto limits = limitBuffer.view();

  const auto parts =
      static_cast<Index>(divideUp(count, std::size_t{termsPerSum} * lanes::width) * lanes::width);
  const Buffer<FitSums> sumBuffer = joinSums(
      tabulate<FitSums>(device, trials * parts, SumPoints{matches, settings, limits, parts}),
      trials, parts);
  const auto totals = sumBuffer.view();
  return download(tabulate<Fit>(device, trials, [=] OCTANT_HD(Index trial) {
    const FitSums& sums = totals[trial];
    const double last = magnitudeOfKey(limits[trial].lastKeptDistance);
    const double squares = sums.closeSquaredDistances - (sums.closeCount - kept) * squared(last);
    return Fit{sums, count, limits[trial].scatter, std::sqrt(greater(squares, 0.) / kept)};
  }));
}

} // namespace

Matches::Matches(const AlignmentTarget& target, Span<const TreePoint> points,
                 const std::vector<Trial>& trials, const FitSettings& settings,
                 const Progress& progress)
    : pointCount_(static_cast<Index>(points.size())),
      keys_(target.device(), measureCount * trials.size() * points.size()) {
  Device& device = target.device();
  const Resident residentTrials(device, sourceOf(trials));
  Buffer<std::int32_t> pieces(device, trials.size() * points.size());
  Buffer<Vec3d> offsets(device, pieces.size());
  // Beyond the edge of an open target the surface may well go on.
  const double reachBeside = target.isClosed() ? settings.resolution : infinity;
  const MatchView matches{points,        residentTrials.view(), target.normals(),
                          pieces.span(), offsets.span(),        2 * settings.radius,
                          reachBeside,   target.pieceRadius()};
  findMatches(target, matches, keys_.span(), progress);
  fits_ = findFits(device, matches, keys_.view(), settings);
}

Index Matches::countWins(std::size_t one, std::size_t other, double scatter) const {
  const auto keys = keys_.view();
  const std::size_t count = pointCount_;
  return countIf(keys_.device(), count, [=] OCTANT_HD(Index point) {
    const auto measure = [&](std::size_t trial, Measure which) {
      return magnitudeOfKey(keys[(trial * measureCount + which) * count + point]);
    };
    // A point that lies level with the target, beyond its rim, is no reason to move.
    const double gap = measure(one, gapKey);
    return gap <= scatter && measure(other, residualKey) > gap + scatter;
  });
}

} // namespace octant
