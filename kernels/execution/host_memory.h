// How much memory the host lets this process have.
#pragma once

#include <cstddef>
#include <filesystem>

namespace octant {

struct HostMemory {
  std::size_t total;
  /// What is not in use, or only by a cache of files that the system can drop.
  std::size_t available;
};

/// That of the machine, or less where a container or a batch job has put the process in a control
/// group with a limit. `root` is the folder that holds /proc and /sys.
HostMemory measureHostMemory(const std::filesystem::path& root = "/");

} // namespace octant
