#include "alignment/align.h"

#include <algorithm>
#include <string>

#include "alignment/rivals.h"
#include "alignment/starts.h"
#include "alignment/verdict.h"
#include "alignment/votes.h"
#include "points/probes.h"
#include "points/samples.h"

namespace octant {
namespace {

constexpr Index firstSampleSize = 256;
constexpr Index sampleGrowth = 16;
/// Of the radius of the points.
constexpr double openingSlack = 0.5;
constexpr double electedSlack = 0.05;

class Aligner {
public:
  Aligner(const AlignmentTarget& target, const Buffer<TreePoint>& points,
          const AlignmentSettings& settings, const Progress& progress)
      : target_(target),
        points_(points),
        settings_(settings),
        progress_(progress),
        sketch_(sketchOf(target.device(), points.view())),
        bulk_(sketch_),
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
    const double rmsBefore = fitOf(given).rms;

    fitted_ = target_.thinned() != nullptr ? target_.thinned() : &target_;
    takeSample(firstSampleSize);
    std::size_t lastSize = sample().size();
    Descent best = refine(search(given), lastSize);
    if (fitted_ != &target_) {
      best = tryWholeTarget(best, given);
    }
    while (sample().size() < size()) {
      lastSize = growSample();
      best = refine(best.pose(), lastSize);
    }
    const double rmsAfter = fitted_ == &target_ ? best.fit().rms : fitOf(best.pose()).rms;
    return {best.pose(),
            rmsBefore,
            rmsAfter,
            iterations_,
            best.fit().overlap(),
            best.hasConverged(),
            isSound(best.fit(), fitting_.radius)};
  }

  Alignment accept(const Pose& pose) {
    const double rmsBefore = fitOf({}).rms;
    const Fit fit = fitOf(pose);
    return {pose, rmsBefore, fit.rms, 0, fit.overlap(), true, true};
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
  int trialIterations() const { return lesser(25, settings_.maxIterations); }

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

  Fit fitOf(const Pose& pose) {
    return Matches(target_, points_.view(), {{pose}}, fitting_, nextProgress(size())).fits()[0];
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

  /// Tries starts on the first sample, and judges them on the second, which it leaves in place.
  Pose search(const Pose& given) {
    std::vector<Descent> starts{Descent({given}), withSlack(given)};
    descend(starts, trialIterations());
    growSample();
    const Descent near = choose(starts);
    if (!settings_.triesOtherStarts || leavesNoDoubt(near.pose())) {
      return near.pose();
    }
    takeSample(firstSampleSize);
    std::vector<Descent> guesses = guess();
    // Most show within a few steps that they lead nowhere.
    for (const auto& [iterations, survivors] : {std::pair{4, 10}, {4, 6}}) {
      descend(guesses, lesser(iterations, settings_.maxIterations));
      guesses = mostPromising(guesses, survivors, fitting_.radius);
    }
    descend(guesses, trialIterations());
    growSample();
    guesses.insert(guesses.begin(), near);
    return choose(guesses).pose();
  }

  /// Either no other pose could fit more points, or the scans were aligned already.
  bool leavesNoDoubt(const Pose& pose) {
    const Fit fit = match({{pose}}).fits()[0];
    const bool hasStayed = separation(pose, {pose.pivot}, fitting_.radius) < 0.02 * fitting_.radius;
    return isFlawless(fit, fitting_.radius) ? hasStayed || fit.overlap() > 0.97
                                            : hasStayed && isSoundJoint(fit, fitting_.radius);
  }

  std::vector<Descent> guess() const {
    constexpr std::size_t mostElected = 16;
    Device& device = target_.device();
    std::vector<Descent> guesses;
    for (const Pose& pose :
         voteForStarts(surfelsOf(device, sketch_), bulk_, surfelsOf(device, target_.sketch()),
                       targetBulk_, mostElected)) {
      guesses.push_back(Descent({pose, electedSlack * fitting_.radius}));
    }
    for (const Pose& pose : guessStarts(bulk_, targetBulk_)) {
      guesses.push_back(withSlack(pose));
    }
    return guesses;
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
  Descent choose(const std::vector<Descent>& starts) {
    const std::vector<Descent> ordered = fromLeastMotion(starts, fitting_.radius);
    const Matches matches = matchPoses(ordered);
    const std::size_t leader = firstUnlessBeaten(matches, fitting_.radius);
    // Those that move less and fit nearly as well may have lost only because their sample was too
    // small.
    constexpr std::size_t secondChances = 3;
    const std::vector<Fit>& fits = matches.fits();
    std::vector<Descent> finalists;
    for (std::size_t rank = 0; rank < leader && finalists.size() < secondChances; ++rank) {
      if (fits[rank].promise() > 0.8 * fits[leader].promise()) {
        finalists.push_back(withSlack(ordered[rank].pose()));
      }
    }
    if (finalists.empty()) {
      return ordered[leader];
    }
    finalists.push_back(Descent({ordered[leader].pose()}));
    descend(finalists, trialIterations());
    finalists = fromLeastMotion(finalists, fitting_.radius);
    return finalists[leaderOf(finalists)];
  }

  Matches matchPoses(const std::vector<Descent>& rivals) {
    std::vector<Trial> trials(rivals.size());
    std::transform(rivals.begin(), rivals.end(), trials.begin(),
                   [](const Descent& rival) { return Trial{rival.pose()}; });
    return match(trials);
  }

  std::size_t leaderOf(const std::vector<Descent>& rivals) {
    return firstUnlessBeaten(matchPoses(rivals), fitting_.radius);
  }

  const AlignmentTarget& target_;
  /// It or its thinned form.
  const AlignmentTarget* fitted_ = nullptr;
  const Buffer<TreePoint>& points_;
  const AlignmentSettings& settings_;
  const Progress& progress_;
  std::vector<Vec3d> sketch_;
  Bulk bulk_, targetBulk_;
  FitSettings fitting_{};
  /// Empty for all the points.
  Buffer<TreePoint> sample_;
  int iterations_ = 0;
  double done_ = 0;
};

Buffer<TreePoint> pointsToFit(Device& device, const PointSource& points,
                              const AlignmentSettings& settings) {
  if (!(settings.keptFraction > 0 && settings.keptFraction <= 1)) {
    throw Error("The kept fraction must be above 0, and at most 1.");
  }
  // Two poses of all of them may be matched at once.
  if (constexpr std::size_t limit = std::size_t{1} << 30; sizeOf(points) > limit) {
    throw Error("There are " + std::to_string(sizeOf(points)) +
                " points to align, and the limit is " + std::to_string(limit) +
                ". Subsample them.");
  }
  return withoutHeaps(std::visit(
      [&](const auto& source) { return sortProbes(device, Resident(device, source).view()); },
      points));
}

} // namespace

Alignment align(const AlignmentTarget& target, const PointSource& points,
                const AlignmentSettings& settings, const Progress& progress) {
  const Buffer<TreePoint> usable = pointsToFit(target.device(), points, settings);
  return usable.empty() ? Alignment() : Aligner(target, usable, settings, progress).run();
}

Alignment alignBy(const Pose& pose, const AlignmentTarget& target, const PointSource& points,
                  const AlignmentSettings& settings, const Progress& progress) {
  const Buffer<TreePoint> usable = pointsToFit(target.device(), points, settings);
  return usable.empty() ? Alignment() : Aligner(target, usable, settings, progress).accept(pose);
}

} // namespace octant
