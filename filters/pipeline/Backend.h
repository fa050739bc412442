// Which device runs a job.
#pragma once

#include "execution/device.h"

namespace vtkOctant {

/// In the order of the `Backend` property.
enum class BackendChoice { Automatic, Cuda, Cpu };

/// The size of a job, as far as it is known before the data is read.
struct Workload {
  /// Points or cells in the tree.
  std::size_t Primitives = 0;
  /// Closest-point searches, or their equal in work.
  std::size_t Queries = 0;
  /// Whether a device already has the tree. It may have to hash the data.
  std::function<bool(const octant::Device&)> IsCachedOn;
};

/// The GPU for the rank at this place on its machine: the ranks take them in turn from `first` on.
int GpuOfRank(BackendChoice choice, int first, int placeOnHost);

/// Automatic takes the GPU if it would finish first or already has the tree, and the CPU if CUDA
/// is unusable. Cuda throws in that case, with the reason.
octant::Device& ChooseDevice(BackendChoice choice, int gpuIndex, const Workload& workload);

/// What Octant holds on the devices that ChooseDevice may give. It starts no GPU.
std::size_t HeldBytes(BackendChoice choice, int gpuIndex);

} // namespace vtkOctant
