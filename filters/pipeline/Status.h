// What this process can tell of Octant's build, its devices and its cache.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "parallel/Ranks.h"

namespace vtkOctant {

struct Fact {
  const char* Name;
  std::variant<std::int64_t, std::string> Value;
};

/// Every rank gets the same names and types in the same order. It starts the GPU that a filter with
/// this Device would take, since only that shows whether it is usable.
std::vector<Fact> FindStatus(const Ranks& ranks, int firstGpu);

} // namespace vtkOctant
