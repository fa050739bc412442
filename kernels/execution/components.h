#pragma once

#include <array>
#include <vector>

#include "execution/portable.h"

namespace octant {

/// By member, the lowest one that a chain of links leads to. For a graph on the host.
std::vector<Index> rootsOfLinks(std::size_t memberCount,
                                const std::vector<std::array<Index, 2>>& links);

} // namespace octant
