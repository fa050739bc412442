#include "points/outliers/norms.h"

#include <iterator>

#include "execution/quantile.h"

namespace octant {
namespace {

using Samples = std::vector<SpacingSample>;

/// Shares of the cloud: what the ceiling may cut off unexamined, and a large part.
constexpr double negligibleShare = 0.0025;
constexpr double largeShare = 0.1;
/// Fewer samples show no trend.
constexpr double fewSamples = 8;
constexpr double mostSlack = 2;

template <class Holds>
Samples where(const Samples& samples, Holds holds) {
  Samples chosen;
  std::copy_if(samples.begin(), samples.end(), std::back_inserter(chosen), holds);
  return chosen;
}

/// Those whose spacing is above `low`, and at most `high`.
Samples between(const Samples& samples, double low, double high) {
  return where(samples, [=](const SpacingSample& sample) {
    return sample.spacing > low && sample.spacing <= high;
  });
}

double spacingAt(const Samples& samples, double share) {
  return quantileOf(samples, share, [](const SpacingSample& sample) { return sample.spacing; });
}

/// Whether, along every axis, the middle three quarters of `outer` span the middle half of `inner`.
bool surrounds(const Samples& outer, const Samples& inner) {
  for (int axis = 0; axis < 3; ++axis) {
    const auto along = [axis](const SpacingSample& sample) { return sample.position[axis]; };
    if (quantileOf(outer, 0.125, along) > quantileOf(inner, 0.25, along) ||
        quantileOf(outer, 0.875, along) < quantileOf(inner, 0.75, along)) {
      return false;
    }
  }
  return true;
}

/// Tells the sparse data among one kind of points from scattered noise.
struct SparseParts {
  enum class Kind { Sheets, VolumesOfAScan, Volumes };

  const Samples& all;
  Kind kind;
  Samples own = where(all, [this](const SpacingSample& sample) {
    return sample.isOnSheet == (kind == Kind::Sheets);
  });

  double countAbove(double spacing) const {
    return static_cast<double>(
        std::count_if(own.begin(), own.end(),
                      [=](const SpacingSample& sample) { return sample.spacing > spacing; }));
  }

  double shareOf(double count) const { return count / static_cast<double>(all.size()); }

  bool cutsOffMuch(double ceiling) const {
    return shareOf(countAbove(2 * ceiling)) > negligibleShare;
  }

  /// How far a halo reaches, or 0 if there is none. Each doubling of the spacing leaves a steady
  /// share of a halo beyond it, hardly any of a blob, and nearly all of the noise.
  double reachOfHalo(double start) const {
    const auto thinsOut = [&](double from) {
      return countAbove(2 * from) <= 0.75 * countAbove(from);
    };
    if (countAbove(2 * start) < 0.25 * countAbove(start)) {
      return 0;
    }
    double reach = start;
    while (cutsOffMuch(reach) && thinsOut(reach) &&
           (thinsOut(2 * reach) || countAbove(2 * reach) < fewSamples)) {
      reach *= 2;
    }
    return reach > start ? reach : 0;
  }

  /// Noise is scarce, far sparser than the data, all around it, and on no sheet. A part that lacks
  /// two of these marks is data, but a volume all around a scan is always noise.
  bool isData(const Samples& part, bool isNearlyAsDense, double ceiling) const {
    const auto size = static_cast<double>(part.size());
    const bool liesAside = shareOf(size) >= 0.01 && !surrounds(part, between(all, -1, ceiling));
    const int signs = (shareOf(size) >= largeShare ? 1 : 0) + (isNearlyAsDense ? 1 : 0) +
                      (liesAside ? 1 : 0) + (kind == Kind::Sheets ? 1 : 0);
    return size >= fewSamples && signs >= 2 && (liesAside || kind != Kind::VolumesOfAScan);
  }

  /// Raises the limits over one sparser part after another. `usual` is the data's spacing.
  SpacingLimits admit(SpacingLimits limits, double usual) const {
    while (cutsOffMuch(limits.ceiling)) {
      const double spacing = spacingAt(between(own, 2 * limits.ceiling, infinity), 0.5);
      const Samples part = between(own, greater(spacing / 2, 1.5 * limits.ceiling), 2 * spacing);
      if (!isData(part, spacing <= 5 * usual, limits.ceiling)) {
        break;
      }
      // A clump of strays and its nearest point of a sheet look thin too.
      const bool mayBeClumps =
          kind == Kind::Sheets && shareOf(static_cast<double>(part.size())) < largeShare;
      limits = {spacing, mayBeClumps ? limits.proven : spacing};
      usual = spacing;
    }
    return limits;
  }
};

} // namespace

Norms normsOf(const std::vector<SpacingSample>& samples) {
  using Kind = SparseParts::Kind;
  const Samples thin = where(samples, [](const SpacingSample& sample) { return sample.isThin; });
  const bool isScan = 2 * thin.size() > samples.size();

  // Much scattered noise would shift even the lower quantiles.
  const Samples core = between(samples, -1, 4 * spacingAt(samples, 0.5));
  const double median = spacingAt(core, 0.5);
  // Only the denser half, which holds no outliers, says how uneven the density is. Chance alone
  // puts the median of an even cloud this far above its first decile.
  constexpr double byChance = 1.2;
  const double decile = spacingAt(core, 0.1);
  const double unevenness = decile > 0 ? greater(1., median / (byChance * decile)) : 1;
  // A Gaussian blob just gets all the slack.
  const double slack = lesser(squared(unevenness * unevenness * unevenness), mostSlack);
  const auto haloOf = [&](const SparseParts& parts) {
    return slack == mostSlack ? parts.reachOfHalo(slack * median) : 0;
  };

  const SparseParts volumes{samples, isScan ? Kind::VolumesOfAScan : Kind::Volumes};
  const double usual = isScan ? spacingAt(thin, 0.95) : median * slack * (1 + slack) / 2;
  const double halo = isScan ? 0 : haloOf(volumes);
  const SpacingLimits elsewhere = volumes.admit({greater(usual, halo), halo}, median);

  const SparseParts sheets{samples, Kind::Sheets};
  const double proven = greater(haloOf(sheets), elsewhere.proven);
  const double ceiling = greater(isScan ? spacingAt(core, 0.95) : usual, proven);
  return {sheets.admit({ceiling, proven}, ceiling), elsewhere, slack};
}

} // namespace octant
