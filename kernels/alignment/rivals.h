// Choosing among the poses that several starts have led to. `radius` is that of the points.
#pragma once

#include "alignment/descent.h"

namespace octant {

/// Ordered by how far they turn and shift the points. Where that is about equal, the first two keep
/// their places.
std::vector<Descent> fromLeastMotion(const std::vector<Descent>& rivals, double radius);

/// The first trial, but a later one takes the lead if it fits more points than chance would
/// explain.
std::size_t firstUnlessBeaten(const Matches& matches, double radius);

} // namespace octant
