#include "pipeline/StartUp.h"

#include <atomic>
#include <mutex>

#include "execution/background.h"
#include "execution/device.h"
#include "execution/tradeoff.h"

namespace vtkOctant {
namespace {

std::mutex LossMutex;
double SecondsLost = 0;

} // namespace

void NoteJobOnCpu(std::chrono::duration<double> time) {
  const std::lock_guard lock(LossMutex);
  SecondsLost += octant::secondsLostBy(time.count());
}

double SecondsLostOnCpu() {
  const std::lock_guard lock(LossMutex);
  return SecondsLost;
}

void StartGpuInBackground(int gpuIndex) {
  static std::atomic<bool> isTried = false;
  if (isTried.exchange(true)) {
    return;
  }
  octant::runInBackground([gpuIndex] {
    try {
      octant::cudaDevice(gpuIndex);
    } catch (const std::exception&) { // NOLINT(*-empty-catch): a job that needs it tries again.
    }
  });
}

} // namespace vtkOctant
