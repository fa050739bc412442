#include "pipeline/Status.h"

#include <tbb/task_arena.h>

#include <vtksys/SystemInformation.hxx>

#include "execution/inventory.h"
#include "pipeline/Backend.h"
#include "trees/Cache.h"

namespace vtkOctant {
namespace {

std::int64_t Number(std::size_t value) { return static_cast<std::int64_t>(value); }

std::string HostName() {
  vtksys::SystemInformation system;
  system.RunOSCheck();
  return system.GetHostname();
}

std::string CudaRelease(int version) {
  return version == 0 ? "none"
                      : std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

std::string ListOf(const std::vector<octant::GpuDescription>& gpus) {
  std::string list;
  for (std::size_t index = 0; index < gpus.size(); ++index) {
    const octant::GpuDescription& gpu = gpus[index];
    list += (index > 0 ? "; " : "") + std::to_string(index) + ": " + gpu.name + ", " +
            std::to_string(gpu.bytes >> 20) + " MiB, sm_" + std::to_string(gpu.architecture);
  }
  return gpus.empty() ? "none" : list;
}

} // namespace

std::vector<Fact> FindStatus(const Ranks& ranks, int firstGpu) {
  const Ranks::Host host = ranks.FindHost();
  const int gpu = GpuOfRank(BackendChoice::Automatic, firstGpu, host.Place);
  octant::CudaInventory cuda;
  Cache::Usage onGpu{};
  std::string problem;
  try {
    cuda = octant::cudaInventory();
    onGpu = Cache::GetInstance().GetUsage(octant::cudaDevice(gpu));
  } catch (const octant::Error& error) {
    problem = error.what();
  }
  const Cache::Usage onCpu = Cache::GetInstance().GetUsage(octant::cpuDevice());
  const std::size_t threads =
      std::min<std::size_t>(tbb::this_task_arena::max_concurrency(), host.ShareOfCores());
  return {{"Rank", ranks.Own()},
          {"Host", HostName()},
          {"Version", OCTANT_VERSION},
          {"BuiltForParaView", OCTANT_PARAVIEW_VERSION},
          {"BuiltForGPUs", cuda.runtimeVersion > 0 ? OCTANT_ARCHITECTURES : "none"},
          {"CUDARuntime", CudaRelease(cuda.runtimeVersion)},
          {"CUDADriver", CudaRelease(cuda.driverVersion)},
          {"GPUs", ListOf(cuda.gpus)},
          {"Device", gpu},
          {"CUDAUsable", problem.empty() ? 1 : 0},
          {"CUDAProblem", problem},
          {"GPUCacheBytes", Number(onGpu.Bytes)},
          {"GPUCacheBudget", Number(onGpu.Budget)},
          {"CPUCacheBytes", Number(onCpu.Bytes)},
          {"CPUCacheBudget", Number(onCpu.Budget)},
          {"CPUThreads", Number(threads)}};
}

} // namespace vtkOctant
