// Whether a job is worth the GPU, and its start-up. The GPU's own time is left out: where it
// matters, the GPU wins by far.
#pragma once

namespace octant {

/// In seconds: what CUDA takes to start, and what the least job takes on a GPU.
constexpr double gpuStartUpTime = 0.3;
constexpr double gpuTimePerJob = 1.5e-3;

struct Prospect {
  /// The job's, as estimated.
  double secondsOnCpu = 0;
  bool gpuIsStarted = false;
  /// The sum of secondsLostBy() over the jobs so far that were left to the CPU.
  double secondsLost = 0;
};

enum class Course { Cpu, CpuWhileGpuStarts, Gpu };

/// A job that does not repay the start-up by itself never waits for it. But once such jobs have
/// together lost as much time, and yet another comes, more are likely to follow.
Course chooseCourse(const Prospect& prospect);

/// What a started GPU would have saved.
double secondsLostBy(double secondsOnCpu);

} // namespace octant
