// Choosing among the poses that several starts have led to. `radius` is that of the points.
#pragma once

#include "alignment/descent.h"

namespace octant {

/// The `count` that fit best so far and differ, and the one that turns least.
std::vector<Descent> mostPromising(std::vector<Descent> rivals, std::size_t count, double radius);

/// Ordered by how far they turn and shift the points. Where that is about equal, the first two keep
/// their places. One that has come to the pose of an earlier one is left out.
std::vector<Descent> fromLeastMotion(const std::vector<Descent>& rivals, double radius);

/// The first trial, but a later one takes the lead if it fits more points than chance would
/// explain. A fit that outweighs the other needs no count.
std::size_t firstUnlessBeaten(const Matches& matches, double radius);

} // namespace octant
