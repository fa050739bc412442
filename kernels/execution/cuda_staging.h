// Transfers through a small ring of pinned memory.
//
// Copies from pageable memory are several times slower than the link, and pinning the user's
// arrays costs more than copying them. So all cores fill or drain one slot of the ring while the
// link works on another.
#pragma once

#include <cuda_runtime.h>

#include <array>
#include <memory>
#include <mutex>

#include "execution/device.h"

namespace octant::detail {

using Event = std::shared_ptr<CUevent_st>;
Event makeEvent();

class StagingRing {
public:
  StagingRing();

  /// Returns once `read` has been called for the last time; the copies may still be in `stream`.
  void upload(void* target, std::size_t count, std::size_t elementBytes, const ChunkCopy& read,
              cudaStream_t stream);
  void download(const void* source, std::size_t count, std::size_t elementBytes,
                const ChunkCopy& write, cudaStream_t stream);

private:
  static constexpr std::size_t slotCount = 4;
  static constexpr std::size_t slotBytes = std::size_t{8} << 20;

  /// Chunks count from the start of the transfer at hand.
  std::size_t slotOf(std::size_t chunk) const { return (firstSlot_ + chunk) % slotCount; }
  void* slot(std::size_t chunk) const { return memory_.get() + slotOf(chunk) * slotBytes; }
  /// Waits for the last copy that used the chunk's slot.
  void await(std::size_t chunk) const;
  void copy(std::size_t chunk, void* target, const void* source, std::size_t bytes,
            cudaStream_t stream) const;

  std::mutex mutex_;
  std::shared_ptr<char> memory_;
  std::array<Event, slotCount> copied_;
  /// A transfer goes on where the last one ended. The slots that the cores have just read are
  /// still in their caches, and the GPU takes several times as long to write to those.
  std::size_t firstSlot_ = 0;
};

} // namespace octant::detail
