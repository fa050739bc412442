// The rigid motion that lays points onto a target, by point-to-plane ICP.
//
// Several starts compete on a small sample. The winner is refined on ever larger ones, and at last
// on all the points. Both backends take the very same steps.
#pragma once

#include "alignment/pose.h"
#include "alignment/target.h"

namespace octant {

struct AlignmentSettings {
  /// The largest share of the points, the closest, that is fitted. Below 1 those of them count for
  /// less that lie beyond the target's rim, or far outside the scatter of the overlap.
  double keptFraction = 0.9;
  /// On each sample.
  int maxIterations = 100;
  /// Whether to start from the target's centre and principal axes too, and from where parts of
  /// the shapes are alike.
  bool triesOtherStarts = true;
};

struct Alignment {
  Pose pose;
  /// Of the distances of the kept points. NaN if no point is usable.
  double rmsBefore = notANumber, rmsAfter = notANumber;
  /// Over all samples.
  int iterations = 0;
  /// The share of the points that lie on the target.
  double overlap = notANumber;
  /// Whether the steps came to rest, and whether the shapes agree there.
  bool isAtRest = false, isSound = false;

  bool hasConverged() const { return isAtRest && isSound; }
};

/// Points that are not usable take no part. Throws Error if there are over 2^30.
Alignment align(const AlignmentTarget& target, const PointSource& points,
                const AlignmentSettings& settings, const Progress& progress = {});

/// The same, for a pose that is known to be right.
Alignment alignBy(const Pose& pose, const AlignmentTarget& target, const PointSource& points,
                  const AlignmentSettings& settings, const Progress& progress = {});

} // namespace octant
