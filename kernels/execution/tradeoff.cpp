#include "execution/tradeoff.h"

#include <algorithm>

namespace octant {

Course chooseCourse(const Prospect& prospect) {
  const double gain = secondsLostBy(prospect.secondsOnCpu);
  if (gain > (prospect.gpuIsStarted ? 0 : gpuStartUpTime)) {
    return Course::Gpu;
  }
  return gain > 0 && prospect.secondsLost >= gpuStartUpTime ? Course::CpuWhileGpuStarts
                                                            : Course::Cpu;
}

double secondsLostBy(double secondsOnCpu) { return std::max(secondsOnCpu - gpuTimePerJob, 0.); }

} // namespace octant
