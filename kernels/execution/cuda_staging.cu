#include "execution/cuda_staging.h"

#include <tbb/task_arena.h>

#include "execution/cpu_device.h"
#include "execution/cuda_launch.h"
#include "execution/phases.h"

namespace octant::detail {
namespace {

/// A thread that waits for a parallel loop takes on other tasks. With the ring locked it must not,
/// since one of them may be another filter.
void copyAlone(Direction direction, void* chunk, std::size_t first, std::size_t count,
               std::size_t elementBytes, const ChunkCopy& copy) {
  const PhaseClock::Copying copying(direction, count * elementBytes);
  tbb::this_task_arena::isolate([&] { copyInParallel(chunk, first, count, elementBytes, copy); });
}

} // namespace

Event makeEvent() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "creating an event");
  return {event, cudaEventDestroy};
}

StagingRing::StagingRing() {
  char* memory = nullptr;
  check(cudaMallocHost(&memory, slotCount * slotBytes), "pinning host memory");
  memory_.reset(memory, cudaFreeHost);
  for (Event& event : copied_) {
    event = makeEvent();
  }
}

void StagingRing::await(std::size_t chunk) const {
  PhaseClock::noteDeviceWork();
  check(cudaEventSynchronize(copied_[slotOf(chunk)].get()), "waiting for a copy");
}

void StagingRing::copy(std::size_t chunk, void* target, const void* source, std::size_t bytes,
                       cudaStream_t stream) const {
  check(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDefault, stream), "copying");
  check(cudaEventRecord(copied_[slotOf(chunk)].get(), stream), "marking a copy");
}

void StagingRing::upload(void* target, std::size_t count, std::size_t elementBytes,
                         const ChunkCopy& read, cudaStream_t stream) {
  const std::lock_guard lock(mutex_);
  const std::size_t step = slotBytes / elementBytes;
  for (std::size_t chunk = 0; chunk * step < count; ++chunk) {
    const std::size_t first = chunk * step;
    const std::size_t size = lesser(step, count - first);
    await(chunk);
    copyAlone(Direction::Up, slot(chunk), first, size, elementBytes, read);
    copy(chunk, static_cast<char*>(target) + first * elementBytes, slot(chunk), size * elementBytes,
         stream);
  }
  firstSlot_ = slotOf(divideUp(count, step));
}

void StagingRing::download(const void* source, std::size_t count, std::size_t elementBytes,
                           const ChunkCopy& write, cudaStream_t stream) {
  const std::lock_guard lock(mutex_);
  const std::size_t step = slotBytes / elementBytes;
  const std::size_t chunkCount = divideUp(count, step);
  const auto sizeOf = [&](std::size_t chunk) { return lesser(step, count - chunk * step); };
  std::size_t requested = 0;
  for (std::size_t chunk = 0; chunk < chunkCount; ++chunk) {
    for (; requested < lesser(chunk + slotCount, chunkCount); ++requested) {
      await(requested);
      copy(requested, slot(requested),
           static_cast<const char*>(source) + requested * step * elementBytes,
           sizeOf(requested) * elementBytes, stream);
    }
    await(chunk);
    copyAlone(Direction::Down, slot(chunk), chunk * step, sizeOf(chunk), elementBytes, write);
  }
  firstSlot_ = slotOf(chunkCount);
}

} // namespace octant::detail
