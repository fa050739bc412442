// CUB behind plain functions, so that one file pays for compiling it.
#pragma once

#include "execution/device.h"

namespace octant::detail {

void cudaSort(Device& device, Alternating<std::uint32_t>& keys, Alternating<std::uint32_t>& values,
              std::size_t count, int bits);
void cudaSort(Device& device, Alternating<std::uint64_t>& keys, Alternating<std::uint32_t>& values,
              std::size_t count, int bits);
void cudaExclusiveScan(Device& device, std::uint64_t* values, std::size_t count);

} // namespace octant::detail
