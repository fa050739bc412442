// The neighbours of every point of a set among the others.
//
// A point is not its own neighbour; its duplicates are. Neighbours are ordered by squared
// distance in double, (dx^2 + dy^2) + dz^2, and then by id. A point that is not in the tree, or
// whose radius is negative or not finite, gets no answer: NaN, or -1 for ids and counts.
#pragma once

#include "execution/progress.h"
#include "points/point_tree.h"

namespace octant {

struct NeighborSearch {
  enum class Kind { Nearest, Radius };
  static constexpr int maxCount = 1024;

  Kind kind = Kind::Nearest;
  /// The neighbours that Nearest finds, and for both kinds the length of a row of ids.
  int count = 16;
  /// Inclusive, and widened by the rounding of the two points' coordinates, by at most 0.1%.
  double radius = 0;
  /// If not empty, each point's own radius, by id, in place of `radius`.
  Span<const double> radii;
  /// The relative errors with which the points and the radii were stored. For the points the
  /// coarser of this and the tree's own counts.
  double pointRoundoff = doubleRoundoff;
  double radiusRoundoff = doubleRoundoff;
  /// The box's length along each periodic axis, else 0. Points may lie outside the box.
  /// A radius over half of a period is an Error.
  Vec3d period{0, 0, 0};
};

/// Results by point id. `Array` is Span on the device, and Sink on the host. Leave out any.
template <template <class> class Array>
struct NeighborResults {
  /// NaN where there is no neighbour, as is nearestDistance.
  Array<double> meanDistance;
  Array<std::int32_t> count;
  Array<std::int32_t> nearestId;
  Array<double> nearestDistance;
  /// Neighbours over the volume of the ball searched: of the radius, or out to the last one.
  Array<double> density;
  /// `count` per point, nearest first, padded with -1.
  Array<std::int32_t> ids;
};

void findNeighbors(const PointTree& tree, const NeighborSearch& search,
                   const NeighborResults<Span>& results, const Progress& progress = {});
void findNeighbors(const PointTree& tree, const NeighborSearch& search,
                   const NeighborResults<Sink>& results, const Progress& progress = {});

/// Two point ids, the lower first.
struct NeighborPair {
  Index low, high;
};

/// Each pair in which either point is a neighbour of the other, once, in ascending order.
/// `admit` is told the number of pairs before they are stored, and refuses them by throwing.
Buffer<NeighborPair> neighborGraph(const PointTree& tree, const NeighborSearch& search,
                                   const std::function<void(std::size_t pairs)>& admit,
                                   const Progress& progress = {});

/// A radius that gives a typical point about `count` neighbours, those in a dense clump
/// not too many more, and that the period allows. Always above 0.
double typicalRadius(const PointTree& tree, int count, Vec3d period = {0, 0, 0});

} // namespace octant
