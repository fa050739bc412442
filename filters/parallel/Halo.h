// Which of its points each rank must lend, so that a search among points gives the serial answer.
//
// Each probe is a ball. A rank sends those that reach another's cover of boxes there, and that
// rank lends the points within them. For the nearest, both ends cut the ball to the last of the
// nearest that they have themselves, so halos are thin whatever the density.
#pragma once

#include "parallel/Share.h"
#include "points/halo.h"

namespace vtkOctant {

/// What a search needs around each probe.
struct Reach {
  static Reach Nearest(int count, double radius = octant::infinity) { return {count, radius}; }
  static Reach Within(double radius) { return {0, radius}; }

  /// If not 0, no more than so many of the nearest, a point at the probe's own place included.
  int Count;
  double Radius;
  // NOLINTBEGIN(*-member-init)
  /// If not empty, the radius of each probe, by its place in Blocks::Points.
  octant::Source<double> Radii{};
  octant::Vec3d Period{};
  // NOLINTEND(*-member-init)
  /// Also the points that have the probe within their reach.
  bool IsMutual = false;
  /// Also what is within reach of all those points.
  bool GoesTwoSteps = false;
  /// Whether points that coincide take up just one of the Count.
  bool CountsCopiesOnce = false;
};

struct Halo {
  /// Whether a borrowed point has all that is within its own reach here, after two steps.
  bool IsInner(octant::Vec3d position) const;

  Loans Lent;
  /// Pieces that are mixed through each other borrow everything, which is then cheaper.
  bool IsEverything = false;
  /// The points of the first step, sorted.
  std::vector<octant::Vec3d> Inner;
};

/// `tree` is over the `searched` points. If those are the `probes` too, a ghost among them needs
/// only the point that it stands for.
Halo FindHalo(const Blocks& probes, const Blocks& searched, const octant::PointTree& tree,
              const Reach& reach);

} // namespace vtkOctant
