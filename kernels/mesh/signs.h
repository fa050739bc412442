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

void negateInside(Device& device, const TriangleTreeView& tree, const SolidsView& solids,
                  const MeasuredPoints& measured);

/// `nearestPlaces` has each point's nearest triangle, as its place in the tree.
void negateBehind(Device& device, const TriangleTreeView& tree, const SolidsView& solids,
                  const MeasuredPoints& measured, Span<const Index> nearestPlaces, bool sheetsOnly);

} // namespace octant
