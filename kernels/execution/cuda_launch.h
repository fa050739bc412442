// The GPU's side of launch.h.
#pragma once

#include <cuda_runtime.h>

#include <typeinfo>

#include "execution/device.h"
#include "execution/lanes.h"

namespace octant::detail {

/// Throws DeviceFailure or OutOfMemory, naming `action`.
void check(cudaError_t status, const char* action);

/// Makes the GPU current on this thread, and returns its queue.
cudaStream_t activate(Device& device);

constexpr int threadsPerBlock = 4 * lanes::width;

template <class Body>
__device__ __forceinline__ void runThread(std::size_t count, const Body& body) {
  const std::size_t index = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < count) {
    body(index);
  }
}

template <class Body>
__global__ void threadKernel(std::size_t count, const __grid_constant__ Body body) {
  runThread(count, body);
}

template <int ResidentGroups, class Body>
__global__ void __launch_bounds__(threadsPerBlock, ResidentGroups* lanes::width / threadsPerBlock)
    boundedThreadKernel(std::size_t count, const __grid_constant__ Body body) {
  runThread(count, body);
}

template <int ResidentGroups, class Body>
void launchThreads(Device& device, std::size_t count, const Body& body) {
  if (count == 0) {
    return;
  }
  const std::size_t blocks = divideUp(count, threadsPerBlock);
  if constexpr (ResidentGroups > 0) {
    boundedThreadKernel<ResidentGroups>
        <<<blocks, threadsPerBlock, 0, activate(device)>>>(count, body);
  } else {
    threadKernel<<<blocks, threadsPerBlock, 0, activate(device)>>>(count, body);
  }
  check(cudaGetLastError(), typeid(Body).name());
}

/// Blocks are small because a block holds its resources until its slowest group is done.
template <class Kernel>
constexpr int groupsPerBlock = Kernel::residentGroups > 32 ? 2 : 1;

/// A bound past what a multiprocessor can hold would be ignored.
#if __CUDA_ARCH__ == 800 || (__CUDA_ARCH__ >= 900 && __CUDA_ARCH__ < 1100)
constexpr int mostResidentBlocks = 32;
#elif __CUDA_ARCH__ >= 890
constexpr int mostResidentBlocks = 24;
#else
constexpr int mostResidentBlocks = 16;
#endif

template <class Kernel>
__global__ void __launch_bounds__(groupsPerBlock<Kernel>* lanes::width,
                                  lesser(Kernel::residentGroups / groupsPerBlock<Kernel>,
                                         mostResidentBlocks))
    groupKernel(Index count, const __grid_constant__ Kernel kernel) {
  constexpr int groups = groupsPerBlock<Kernel>;
  __shared__ typename Kernel::Scratch scratch[groups];
  const unsigned slot = groups > 1 ? threadIdx.x / lanes::width : 0;
  const Index group = blockIdx.x * groups + slot;
  if (group < count) {
    kernel(group, scratch[slot]);
  }
}

template <class Kernel>
void launchGroups(Device& device, std::size_t count, const Kernel& kernel) {
  constexpr int groups = groupsPerBlock<Kernel>;
  if (count > 0) {
    groupKernel<<<divideUp(count, groups), groups * lanes::width, 0, activate(device)>>>(
        static_cast<Index>(count), kernel);
    check(cudaGetLastError(), typeid(Kernel).name());
  }
}

} // namespace octant::detail
