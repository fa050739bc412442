#include "pipeline/Backend.h"

#include <tbb/task_arena.h>

#include <string>

namespace vtkOctant {
namespace {

// Seconds. The GPU's own time is left out: where it matters, the GPU wins by far.
constexpr double CoreTimePerQuery = 1e-6;
constexpr double CoreTimePerPrimitive = 0.5e-6;
constexpr double CudaStartUpTime = 0.3;
constexpr double CudaTimePerJob = 1.5e-3;

bool CudaIsFaster(int gpuIndex, const Workload& workload) {
  const double coreTime = CoreTimePerQuery * static_cast<double>(workload.Queries) +
                          CoreTimePerPrimitive * static_cast<double>(workload.Primitives);
  const double cudaTime = CudaTimePerJob + (octant::cudaStarted(gpuIndex) ? 0 : CudaStartUpTime);
  return cudaTime < coreTime / tbb::this_task_arena::max_concurrency();
}

bool PrefersCuda(int gpuIndex, const Workload& workload) {
  // Leaving a tree behind would build and keep a second one, to save a millisecond at most.
  return CudaIsFaster(gpuIndex, workload) ||
         (octant::cudaStarted(gpuIndex) && workload.IsCachedOn(octant::cudaDevice(gpuIndex)));
}

} // namespace

octant::Device& ChooseDevice(BackendChoice choice, int gpuIndex, const Workload& workload) {
  if (choice == BackendChoice::Cpu ||
      (choice == BackendChoice::Automatic && !PrefersCuda(gpuIndex, workload))) {
    return octant::cpuDevice();
  }
  try {
    return octant::cudaDevice(gpuIndex);
  } catch (const octant::CudaUnavailable& reason) {
    if (choice == BackendChoice::Automatic) {
      return octant::cpuDevice();
    }
    throw octant::Error(std::string(reason.what()) + " Set Backend to Automatic or CPU.");
  }
}

} // namespace vtkOctant
