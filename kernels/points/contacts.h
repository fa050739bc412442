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
  /// If not empty, the spheres that the summary is of, by id.
  Span<const bool> summarized;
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
  std::uint64_t sphereCount = 0;
  /// The sum of their coordinations.
  std::uint64_t endCount = 0;
  /// Over those ends, the sums of n n^T of the unit normal: its xx, yy, zz, and its yz, zx, xy.
  /// Spheres with one centre have no normal.
  Vec3d diagonalSum{};
  Vec3d mixedSum{};

  std::uint64_t contactCount() const { return endCount / 2; }

  /// The fabric tensor is the mean of n n^T. Without any normal it is NaN.
  Vec3d fabricDiagonal() const { return diagonalSum * share(); }
  Vec3d fabricMixed() const { return mixedSum * share(); }

  ContactSummary operator+(const ContactSummary& other) const {
    return {sphereCount + other.sphereCount, endCount + other.endCount,
            diagonalSum + other.diagonalSum, mixedSum + other.mixedSum};
  }

private:
  /// Each normal adds 1 to the trace.
  double share() const { return 1 / (diagonalSum.x + diagonalSum.y + diagonalSum.z); }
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
