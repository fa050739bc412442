// Giving distances their sign.
#pragma once

#include "mesh/solids.h"

namespace octant {

/// Points with their distances from a surface. Only those above 0 are ever negated.
struct MeasuredPoints {
  PointSpan points;
  /// The ids of the points to sign, with neighbours in space close together.
  Span<const Index> order;
  /// By id.
  Span<double> distances;
};

struct InsideQuery {
  bool negates;
  /// By id, if wanted: gets the body that owns each point that is in one.
  Span<std::int32_t> owners;
  /// A usable point without a distance is farther than this.
  double maxDistance;
};

void findInside(Device& device, const TriangleTreeView& tree, const SolidsView& solids,
                const MeasuredPoints& measured, const InsideQuery& query);

/// `nearestPlaces` has each point's nearest triangle, as its place in the tree.
void negateBehind(Device& device, const TriangleTreeView& tree, const SolidsView& solids,
                  const MeasuredPoints& measured, Span<const Index> nearestPlaces, bool sheetsOnly);

} // namespace octant
