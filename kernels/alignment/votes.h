// Poses to start from where the points and the target share only a part of their surface.
//
// Two surfels fix a pose, and how they lie to each other does not depend on it. So each pair of the
// points votes for the poses that lay it onto a like pair of the target (Drost and others, 2010).
#pragma once

#include "alignment/pose.h"
#include "alignment/starts.h"
#include "alignment/target.h"

namespace octant {

/// At most `count` poses that differ, those with the most votes first. Planes alone give none.
std::vector<Pose> voteForStarts(const std::vector<Surfel>& points, const Bulk& bulk,
                                const std::vector<Surfel>& target, const Bulk& targetBulk,
                                std::size_t count);

} // namespace octant
