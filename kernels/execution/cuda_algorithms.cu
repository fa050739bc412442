#include "execution/cuda_algorithms.h"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "execution/buffer.h"
#include "execution/cuda_launch.h"

namespace octant::detail {
namespace {

/// CUB is called twice: for the size of its workspace, and to do the work.
template <class Call>
void withWorkspace(Device& device, const char* action, Call call) {
  cudaStream_t stream = activate(device);
  std::size_t bytes = 0;
  check(call(nullptr, bytes, stream), action);
  Buffer<char> workspace(device, bytes + 1);
  check(call(workspace.span().data(), bytes, stream), action);
}

template <class Key>
void sortPairs(Device& device, Alternating<Key>& keys, Alternating<std::uint32_t>& values,
               std::size_t count, int bits) {
  cub::DoubleBuffer<Key> cubKeys(keys.current, keys.spare);
  cub::DoubleBuffer<std::uint32_t> cubValues(values.current, values.spare);
  withWorkspace(device, "sorting", [&](void* workspace, std::size_t& bytes, cudaStream_t stream) {
    return cub::DeviceRadixSort::SortPairs(workspace, bytes, cubKeys, cubValues, count, 0, bits,
                                           stream);
  });
  keys = {cubKeys.Current(), cubKeys.Alternate()};
  values = {cubValues.Current(), cubValues.Alternate()};
}

} // namespace

void cudaSort(Device& device, Alternating<std::uint32_t>& keys, Alternating<std::uint32_t>& values,
              std::size_t count, int bits) {
  sortPairs(device, keys, values, count, bits);
}

void cudaSort(Device& device, Alternating<std::uint64_t>& keys, Alternating<std::uint32_t>& values,
              std::size_t count, int bits) {
  sortPairs(device, keys, values, count, bits);
}

void cudaExclusiveScan(Device& device, std::uint64_t* values, std::size_t count) {
  withWorkspace(device, "scanning", [&](void* workspace, std::size_t& bytes, cudaStream_t stream) {
    return cub::DeviceScan::ExclusiveSum(workspace, bytes, values, count, stream);
  });
}

} // namespace octant::detail
