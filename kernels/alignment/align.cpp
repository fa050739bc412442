#include "alignment/align.h"

#include <algorithm>
#include <string>

#include "alignment/rivals.h"
#include "alignment/starts.h"
#include "points/probes.h"
#include "points/samples.h"

namespace octant {
namespace {

constexpr Index firstSampleSize = 256;
constexpr Index sampleGrowth = 16;
/// Of the radius of the points.
constexpr double openingSlack = 0.5;

class Aligner {
public:
  Aligner(const AlignmentTarget& target, const Buffer<TreePoint>& points,
          const AlignmentSettings& settings, const Progress& progress)
      : target_(target),
        points_(points),
        settings_(settings),
        progress_(progress),
        bulk_(sketchOf(target.device(), points.view())),
        targetBulk_(target.sketch()) {
    // Points that all coincide cannot turn, so any length will do.
    const double radius =
        bulk_.radius > 0 ? bulk_.radius : length(targetBulk_.center - bulk_.center);
    const double magnitude =
        greater(largestMagnitude(bulk_.center), largestMagnitude(targetBulk_.center));
    fitting_ = {settings.keptFraction, radius > 0 ? radius : 1, 0};
    fitting_.resolution = 4 * doubleRoundoff * (magnitude + 16 * fitting_.radius);
  }

  Alignment run() {
    const Pose given{bulk_.center};
    const double rmsBefore = rmsOf(given);

    fitted_ = target_.thinned() != nullptr ? target_.thinned() : &target_;
    takeSample(firstSampleSize);
    const std::vector<Descent> starts = tryStarts(given);
    std::size_t lastSize = growSample();
    Descent best = refine(choose(starts), lastSize);
    if (fitted_ != &target_) {
      best = tryWholeTarget(best, given);
    }
    while (sample().size() < size()) {
      lastSize = growSample();
      best = refine(best.pose(), lastSize);
    }
    const double rmsAfter = fitted_ == &target_ ? best.fit().rms : rmsOf(best.pose());
    return {best.pose(), rmsBefore, rmsAfter, iterations_, best.hasConverged()};
  }

private:
  Index size() const { return static_cast<Index>(points_.size()); }
  Span<const TreePoint> sample() const { return (sample_.empty() ? points_ : sample_).view(); }

  void takeSample(std::size_t count) {
    sample_ = 2 * count < size() ? sampleOf(target_.device(), points_.view(), count)
                                 : Buffer<TreePoint>();
  }

  /// Returns the size that it had.
  std::size_t growSample() {
    const std::size_t lastSize = sample().size();
    takeSample(lastSize * sampleGrowth);
    return lastSize;
  }

  /// A rival that needs more has gone astray, or else goes on with the next sample.
  int trialIterations() const { return lesser(40, settings_.maxIterations); }

  Descent withSlack(const Pose& start) const {
    return Descent({start, openingSlack * fitting_.radius});
  }

  /// The number of searches is not known ahead, so each takes a share of the progress that is left.
  Progress nextProgress(std::size_t queries) {
    const double share = 0.01 + 0.15 * static_cast<double>(queries) / size();
    const double from = std::exchange(done_, done_ + share * (1 - done_));
    report(progress_, from);
    return queries > sketchSize ? portion(progress_, from, done_) : Progress();
  }

  double rmsOf(const Pose& pose) {
    return Matches(target_, points_.view(), {{pose}}, fitting_, nextProgress(size())).fits()[0].rms;
  }

  Matches match(const std::vector<Trial>& trials) {
    return {*fitted_, sample(), trials, fitting_, nextProgress(sample().size())};
  }

  /// Iterates all in step, until each has converged. Each ends with the fit of its pose.
  void descend(std::vector<Descent>& descents, int maxIterations) {
    for (int iteration = 0;; ++iteration) {
      std::vector<Trial> trials;
      for (const Descent& descent : descents) {
        if (!descent.hasConverged()) {
          trials.push_back(descent.trial());
        }
      }
      const Matches matches = match(trials);
      auto fit = matches.fits().begin();
      bool anyMoved = false;
      for (Descent& descent : descents) {
        if (!descent.hasConverged()) {
          descent.assess(*fit++, fitting_);
        }
        if (!descent.hasConverged() && iteration < maxIterations) {
          descent.advance(fitting_);
          anyMoved = true;
        }
      }
      if (!anyMoved) {
        return;
      }
      ++iterations_;
    }
  }

  std::vector<Descent> tryStarts(const Pose& given) {
    std::vector<Descent> starts{Descent({given}), withSlack(given)};
    if (settings_.triesOtherStarts) {
      for (const Pose& guess : guessStarts(bulk_, targetBulk_)) {
        starts.push_back(withSlack(guess));
      }
    }
    descend(starts, trialIterations());
    return starts;
  }

  /// Points that are a copy of the target, noise and all, fit it exactly but not its thinned form.
  Descent tryWholeTarget(const Descent& thinnedFit, const Pose& given) {
    const AlignmentTarget* thinned = std::exchange(fitted_, &target_);
    std::vector<Descent> rivals{Descent({given}), Descent({thinnedFit.pose()})};
    descend(rivals, trialIterations());
    rivals.insert(rivals.begin(), thinnedFit);
    const std::size_t leader = leaderOf(rivals);
    fitted_ = leader == 0 ? thinned : &target_;
    return rivals[leader];
  }

  /// A few points that alone fix the pose may have been missing from the last sample. If so, they
  /// now fit worst and are not kept, and it takes slack to heed them.
  Descent refine(const Pose& start, std::size_t lastSize) {
    constexpr double enoughPoints = 15;
    std::vector<Descent> rivals{Descent({start})};
    descend(rivals, settings_.maxIterations);
    const Descent careful = rivals[0];
    if (careful.leastStiffness() * static_cast<double>(lastSize) >= enoughPoints ||
        settings_.keptFraction == 1) {
      return careful;
    }
    rivals = {withSlack(careful.pose())};
    descend(rivals, settings_.maxIterations);
    return leaderOf({careful, rivals[0]}) == 0 ? careful : rivals[0];
  }

  /// Of poses that fit equally well, as those of a symmetric part do, the one that moves least.
  Pose choose(const std::vector<Descent>& starts) {
    const std::vector<Descent> ordered = fromLeastMotion(starts, fitting_.radius);
    const std::size_t leader = leaderOf(ordered);
    if (leader == 0) {
      return ordered[0].pose();
    }
    // Those that move less may have lost only because their sample was too small.
    constexpr std::size_t secondChances = 3;
    std::vector<Descent> finalists;
    finalists.reserve(secondChances + 1);
    for (std::size_t rank = 0; rank < lesser(leader, secondChances); ++rank) {
      finalists.push_back(withSlack(ordered[rank].pose()));
    }
    finalists.push_back(Descent({ordered[leader].pose()}));
    descend(finalists, trialIterations());
    finalists = fromLeastMotion(finalists, fitting_.radius);
    return finalists[leaderOf(finalists)].pose();
  }

  std::size_t leaderOf(const std::vector<Descent>& rivals) {
    std::vector<Trial> trials(rivals.size());
    std::transform(rivals.begin(), rivals.end(), trials.begin(),
                   [](const Descent& rival) { return Trial{rival.pose()}; });
    return firstUnlessBeaten(match(trials), fitting_.radius);
  }

  const AlignmentTarget& target_;
  /// It or its thinned form.
  const AlignmentTarget* fitted_ = nullptr;
  const Buffer<TreePoint>& points_;
  const AlignmentSettings& settings_;
  const Progress& progress_;
  Bulk bulk_, targetBulk_;
  FitSettings fitting_{};
  /// Empty for all the points.
  Buffer<TreePoint> sample_;
  int iterations_ = 0;
  double done_ = 0;
};

} // namespace

Alignment align(const AlignmentTarget& target, const PointSource& points,
                const AlignmentSettings& settings, const Progress& progress) {
  if (!(settings.keptFraction > 0 && settings.keptFraction <= 1)) {
    throw Error("The kept fraction must be above 0, and at most 1.");
  }
  // Two poses of all of them may be matched at once.
  if (constexpr std::size_t limit = std::size_t{1} << 30; sizeOf(points) > limit) {
    throw Error("There are " + std::to_string(sizeOf(points)) +
                " points to align, and the limit is " + std::to_string(limit) +
                ". Subsample them.");
  }
  Device& device = target.device();
  const Buffer<TreePoint> usable = withoutHeaps(std::visit(
      [&](const auto& source) { return sortProbes(device, Resident(device, source).view()); },
      points));
  return usable.empty() ? Alignment() : Aligner(target, usable, settings, progress).run();
}

} // namespace octant
