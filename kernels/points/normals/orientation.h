// Giving neighbouring normals the same sense, without storing anyone's neighbours.
//
// Points that follow each other along the curve and clearly lie on one sheet form patches. One
// search then lets each point vote on how its patch relates to another, and patches merge into
// pieces along the clearest sums of votes first. Votes are integers and all ties are broken, so the
// same planes get the same senses on every backend and run.
#pragma once

#include "points/normals/plane_fit.h"

namespace octant {

/// Closed pieces end up facing outward, and open ones upward.
void orientConsistently(const PointTree& tree, const NeighborSearch& search, PlaneFits& fits,
                        const Progress& progress);

} // namespace octant
