// What CUDA finds on this machine, for users to read. Nothing is decided by it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace octant {

struct GpuDescription {
  std::string name;
  std::size_t bytes;
  /// The compute capability, as in sm_90.
  int architecture;
};

struct CudaInventory {
  /// 1000 * major + 10 * minor, of the runtime in this build and of the newest that the driver
  /// serves. 0 if there is none.
  int runtimeVersion = 0;
  int driverVersion = 0;
  /// In CUDA's numbering.
  std::vector<GpuDescription> gpus;
};

/// It starts no GPU. Throws DeviceFailure if one that CUDA has counted does not answer.
CudaInventory cudaInventory();

} // namespace octant
