// Contacts among spheres, whose centres are the points of a tree.
//
// Two spheres touch if their centres are at most r1 + r2 apart, and are candidates if at most
// r1 + r2 + gap. Both reaches are widened as a neighbour search's radius is. A point that is not in
// the tree, or whose radius is negative or not finite, is no sphere: it gets NaN, or -1 for counts.
#pragma once

#include "points/search/search.h"

namespace octant {

struct ContactSearch {
  double radius = 0;
  /// If not empty, each point's own radius, by id, in place of `radius`.
  Span<const double> radii;
  double gap = 0;
  /// As in NeighborSearch. A period under twice the reach of the two largest spheres is an Error.
  double pointRoundoff = doubleRoundoff;
  double radiusRoundoff = doubleRoundoff;
  Vec3d period{0, 0, 0};
};

/// Results by point id. `Array` is Span on the device, and Sink on the host. All are required.
template <template <class> class Array>
struct ContactResults {
  Array<std::int32_t> coordination;
  /// With the contacts.
  Array<std::int32_t> candidateCount;
  /// The largest r1 + r2 - distance, and at least 0.
  Array<double> maxOverlap;
};

struct ContactSummary {
  Index sphereCount = 0;
  /// Each pair once.
  std::uint64_t contactCount = 0;
  /// The fabric tensor is the mean of n n^T over the contacts' unit normals: its xx, yy, zz, and
  /// its yz, zx, xy. Spheres with one centre have no normal, and without any it is NaN.
  Vec3d fabricDiagonal{};
  Vec3d fabricMixed{};
};

ContactSummary findContacts(const PointTree& tree, const ContactSearch& search,
                            const ContactResults<Span>& results, const Progress& progress = {});
ContactSummary findContacts(const PointTree& tree, const ContactSearch& search,
                            const ContactResults<Sink>& results, const Progress& progress = {});

/// The pairs that touch, as neighborGraph gives its own.
Buffer<NeighborPair> contactNetwork(const PointTree& tree, const ContactSearch& search,
                                    const std::function<void(std::size_t pairs)>& admit,
                                    const Progress& progress = {});

} // namespace octant
