#include "pipeline/Backend.h"

#include <tbb/task_arena.h>

#include <string>

#include "execution/tradeoff.h"
#include "pipeline/StartUp.h"
#include "support/Environment.h"

namespace vtkOctant {
namespace {

// Seconds.
constexpr double CoreTimePerQuery = 1e-6;
constexpr double CoreTimePerPrimitive = 0.5e-6;

/// For tests of what happens when a GPU is too small or fails, on a machine without one.
bool GpuIsSimulated() { return NumberInEnvironment("OCTANT_TEST_GPU_ON_CPU").value_or(0) != 0; }

double SecondsOnCpu(const Workload& workload) {
  const double coreTime = CoreTimePerQuery * static_cast<double>(workload.Queries) +
                          CoreTimePerPrimitive * static_cast<double>(workload.Primitives);
  return coreTime / tbb::this_task_arena::max_concurrency();
}

bool PrefersCuda(int gpuIndex, const Workload& workload) {
  const bool isStarted = octant::cudaStarted(gpuIndex);
  const octant::Course course =
      octant::chooseCourse({SecondsOnCpu(workload), isStarted, SecondsLostOnCpu()});
  if (course == octant::Course::CpuWhileGpuStarts) {
    StartGpuInBackground(gpuIndex);
  }
  // Leaving a tree behind would build and keep a second one, to save a millisecond at most.
  return course == octant::Course::Gpu ||
         (isStarted && workload.IsCachedOn(octant::cudaDevice(gpuIndex)));
}

} // namespace

int GpuOfRank(BackendChoice choice, int first, int placeOnHost) {
  // Counting loads the driver. A GPU that does not exist is left for ChooseDevice to report.
  const int count =
      choice == BackendChoice::Cpu || placeOnHost == 0 ? 0 : octant::cudaDeviceCount();
  return first >= 0 && first < count ? (first + placeOnHost) % count : first;
}

octant::Device& ChooseDevice(BackendChoice choice, int gpuIndex, const Workload& workload) {
  if (choice != BackendChoice::Cpu && GpuIsSimulated()) {
    return octant::debugCpuDevice();
  }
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

std::size_t HeldBytes(BackendChoice choice, int gpuIndex) {
  const std::size_t onGpu =
      octant::debugCpuDevice().bytesHeld() +
      (octant::cudaStarted(gpuIndex) ? octant::cudaDevice(gpuIndex).bytesHeld() : 0);
  return (choice != BackendChoice::Cpu ? onGpu : 0) +
         (choice != BackendChoice::Cuda ? octant::cpuDevice().bytesHeld() : 0);
}

} // namespace vtkOctant
