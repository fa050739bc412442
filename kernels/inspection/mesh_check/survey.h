// The steps of a mesh check, and what they share.
#pragma once

#include "execution/atomic.h"
#include "inspection/mesh_check.h"
#include "inspection/target.h"

namespace octant::mesh_check {

/// What is known of the mesh. Facets go by their place in the tree.
struct Survey {
  TargetView target;
  double roundoff;
  Span<std::uint32_t> flaws;
  /// By vertex: 1 where triangles meet without sharing it, as at a T-junction.
  Span<Index> onSeam;

  OCTANT_INLINE void flag(Index facet, Flaws found) const { atomic::setBits(flaws[facet], found); }
  OCTANT_INLINE bool has(Index facet, std::uint32_t any) const {
    return (atomic::load(flaws[facet]) & any) != 0;
  }
  /// Whether it takes part in the checks of edges, corners and intersections.
  OCTANT_INLINE bool counts(Index facet) const {
    return !has(facet, flaw::degenerate | flaw::duplicate);
  }

  OCTANT_INLINE bool touchesSeam(Index facet) const {
    const Triangle ids = target.solids.surface.facets[facet].corners;
    return (onSeam[ids.x] | onSeam[ids.y] | onSeam[ids.z]) != 0;
  }
};

/// Starts the flaws with those of single facets, edges and corners, and marks the seams.
void checkTopology(const TriangleTree& tree, const Survey& survey);

void checkIntersections(const TriangleTree& tree, const Target& target, const Survey& survey,
                        const Progress& progress);

} // namespace octant::mesh_check
