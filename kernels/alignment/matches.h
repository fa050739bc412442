// One iteration's work on the device, for several poses at once: the points are moved, matched with
// the target, ranked, weighted and summed. Only the sums come back.
#pragma once

#include "alignment/evidence.h"
#include "alignment/pose.h"
#include "alignment/target.h"

namespace octant {

/// The ways to move: a turn about the pivot, in radians times the points' radius, and then a shift.
constexpr int freedoms = 6;

struct Trial {
  Pose pose;
  /// Points within this distance count, however much closer the rest are.
  double slack = 0;
};

struct FitSums {
  static constexpr int terms = freedoms + 1;

  /// The weighted products of a residual's derivatives and itself, as a packed lower triangle.
  double products[terms * (terms + 1) / 2];
  double weight;
  /// Over the points that are no farther than the last kept one.
  double closeCount, closeSquaredDistances;
  Evidence evidence;

  OCTANT_INLINE static int placeOf(int row, int column) { return row * (row + 1) / 2 + column; }
  double product(int a, int b) const { return products[placeOf(greater(a, b), lesser(a, b))]; }
};

struct Fit {
  FitSums sums;
  Index pointCount;
  /// Gaps up to this are the usual scatter of the points that overlap the target.
  double scatter;
  /// Of the distances of the kept points.
  double rms;

  /// The share of the points that lie on the target.
  double overlap() const { return sums.evidence.hits / pointCount; }
  double promise() const { return sums.evidence.promise / pointCount; }
  /// The same, but mostly of the points over the target, so that a small overlap has a chance.
  double promiseOfOverlap() const {
    return sums.evidence.promise / (pointCount - 0.8 * sums.evidence.overhanging);
  }
};

/// What all iterations share.
struct FitSettings {
  double keptFraction;
  /// The typical distance of the points from the pivot. Above 0.
  double radius;
  /// Lengths below this are rounding.
  double resolution;
};

class Matches {
public:
  /// There are some points, and some trials.
  Matches(const AlignmentTarget& target, Span<const TreePoint> points,
          const std::vector<Trial>& trials, const FitSettings& settings, const Progress& progress);

  Index pointCount() const { return pointCount_; }
  /// By trial.
  const std::vector<Fit>& fits() const { return fits_; }

  /// The points that lie within `scatter` of the target in the trial `one`, and by more than that
  /// farther in `other`.
  Index countWins(std::size_t one, std::size_t other, double scatter) const;

private:
  Index pointCount_;
  /// By trial, by measure and by point.
  Buffer<std::uint32_t> keys_;
  std::vector<Fit> fits_;
};

} // namespace octant
