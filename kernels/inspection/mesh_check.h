// What is wrong with a mesh, triangle by triangle. Each body is checked by itself, once its
// vertices are welded and its cracks sewn.
#pragma once

#include "execution/progress.h"
#include "mesh/solids.h"

namespace octant {

/// Bits.
using Flaws = std::uint8_t;

namespace flaw {

/// It has an edge that no other triangle shares or runs along.
constexpr Flaws open = 1;
/// It has an edge that three or more share, or a corner where separate fans meet.
constexpr Flaws nonManifold = 2;
/// It faces into its solid or against its sheet, or is where a one-sided shell turns over.
constexpr Flaws flipped = 4;
/// It has no area, to within the rounding of its coordinates as they were stored, or a corner that
/// is not usable. It then has no other flaw.
constexpr Flaws degenerate = 8;
/// A triangle of lower id has the same corners. It then has no other flaw.
constexpr Flaws duplicate = 16;
/// It meets another triangle elsewhere than at the corner, edge or seam that they share.
constexpr Flaws selfIntersecting = 32;
/// No defect: it borders a crack or a T-junction that counts as joined.
constexpr Flaws sewn = 64;

} // namespace flaw

/// By triangle id.
struct MeshCheckResults {
  Sink<Flaws> flaws;
  /// -1 for a triangle that the tree left out.
  Sink<std::int32_t> shell;
};

void checkMesh(const TriangleTree& tree, const Solids& solids, const MeshCheckResults& results,
               const Progress& progress = {});

} // namespace octant
