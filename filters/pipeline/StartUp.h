// What the process has lost for want of a started GPU, and starting one without waiting for it.
#pragma once

#include <chrono>

namespace vtkOctant {

/// For each job that Automatic has left to the CPU.
void NoteJobOnCpu(std::chrono::duration<double> time);

double SecondsLostOnCpu();

/// Only the first call does anything. A GPU that cannot start stays unstarted, silently.
void StartGpuInBackground(int gpuIndex);

} // namespace vtkOctant
