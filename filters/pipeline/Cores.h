#pragma once

#include <thread>

#include "execution/portable.h"
#include "parallel/Ranks.h"

namespace vtkOctant {

/// The most threads for one rank. Ranks that are not bound to cores would otherwise each start a
/// thread on every one.
inline std::size_t ShareOfCores(const Ranks::Host& host) {
  return octant::divideUp(std::thread::hardware_concurrency(), host.Count);
}

} // namespace vtkOctant
