// What launches and transfers need of the host's cores.
#pragma once

#include <functional>

#include "execution/device.h"

namespace octant {

/// Fresh memory on debugCpuDevice(). As an index it is out of range, and as a number absurd.
constexpr int poisonByte = 0xe5;

using RangeBody = std::function<void(std::size_t begin, std::size_t end)>;

/// Covers [0, count) in parallel with ranges of about `grain` or more.
void forEachRange(Device& device, std::size_t count, std::size_t grain, const RangeBody& body);

/// Runs `copy` in parallel over an array at `chunk` that holds the elements from `first` on.
void copyInParallel(void* chunk, std::size_t first, std::size_t count, std::size_t elementBytes,
                    const ChunkCopy& copy);

/// Touching a large array for the first time is several times faster in huge pages.
void adviseHugePages(void* memory, std::size_t bytes);

} // namespace octant
