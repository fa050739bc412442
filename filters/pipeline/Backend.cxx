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

octant::Course CourseOf(int gpuIndex, std::size_t queries, std::size_t primitives) {
  const double coreTime = CoreTimePerQuery * static_cast<double>(queries) +
                          CoreTimePerPrimitive * static_cast<double>(primitives);
  return octant::chooseCourse({coreTime / tbb::this_task_arena::max_concurrency(),
                               octant::cudaStarted(gpuIndex), SecondsLostOnCpu()});
}

bool PrefersCuda(int gpuIndex, const Workload& workload) {
  octant::Course course = CourseOf(gpuIndex, workload.Queries, workload.Primitives);
  const octant::Course withoutBuild = CourseOf(gpuIndex, workload.Queries, 0);
  // Leaving a tree behind on either device would build and keep a second one.
  if (withoutBuild == octant::Course::Gpu ||
      (octant::cudaStarted(gpuIndex) && workload.IsCachedOn(octant::cudaDevice(gpuIndex)))) {
    return true;
  }
  if (withoutBuild != course && workload.IsCachedOn(octant::cpuDevice())) {
    course = withoutBuild;
  }
  if (course == octant::Course::CpuWhileGpuStarts) {
    StartGpuInBackground(gpuIndex);
    // Off the main thread that was done at once.
    return octant::cudaStarted(gpuIndex);
  }
  return course == octant::Course::Gpu;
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
