#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "execution/cuda_algorithms.h"
#include "execution/cuda_launch.h"
#include "execution/cuda_staging.h"
#include "execution/inventory.h"

namespace octant {
namespace {

using detail::check;
using Stream = std::shared_ptr<CUstream_st>;

Stream makeStream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
  return {stream, cudaStreamDestroy};
}

/// A pool grows and shrinks by multiples of this.
constexpr std::size_t poolStep = std::size_t{32} << 20;

/// Freed buffers are reused without a call into the driver, up to `keptBytes` of them.
std::shared_ptr<CUmemPoolHandle_st> makePool(int index, std::uint64_t keptBytes) {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, index};
  cudaMemPool_t handle = nullptr;
  check(cudaMemPoolCreate(&handle, &properties), "creating a memory pool");
  std::shared_ptr<CUmemPoolHandle_st> pool(handle, cudaMemPoolDestroy);
  check(cudaMemPoolSetAttribute(handle, cudaMemPoolAttrReleaseThreshold, &keptBytes),
        "sizing the memory pool");
  return pool;
}

std::size_t totalMemory() {
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "measuring memory");
  return total;
}

__global__ void probeKernel() {}

class CudaDevice final : public Device {
public:
  /// The GPU must be current.
  explicit CudaDevice(int index)
      : Device(Backend::Cuda),
        index_(index),
        capacity_(totalMemory()),
        pool_(makePool(index, capacity_ / 4)) {
    // Only a launch shows whether this build has code for the GPU.
    probeKernel<<<1, 1, 0, queue_.get()>>>();
    check(cudaGetLastError(), "launching a kernel");
    finish();
  }

  cudaStream_t activate() const {
    beginOperation();
    return select();
  }

  std::size_t capacity() const override { return capacity_; }

  std::size_t bytesHeld() const override {
    std::uint64_t bytes = 0;
    if (cudaMemPoolGetAttribute(pool_.get(), cudaMemPoolAttrReservedMemCurrent, &bytes) !=
        cudaSuccess) {
      cudaGetLastError();
    }
    return bytes;
  }

  // The pool can part only with what the queue has finished freeing.
  void trim() noexcept override {
    cudaSetDevice(index_);
    cudaStreamSynchronize(queue_.get());
    cudaMemPoolTrimTo(pool_.get(), 0);
    cudaGetLastError();
  }

  void fillBytes(void* target, int byte, std::size_t bytes) override {
    if (bytes > 0) {
      check(cudaMemsetAsync(target, byte, bytes, activate()), "filling a buffer");
    }
  }

  void upload(void* target, std::size_t count, std::size_t elementBytes, const ChunkCopy& read,
              const Fence& after) override {
    cudaStream_t stream = streamAfter(after);
    drainOnFailure(stream, [&] {
      staging_.upload(target, count, elementBytes, read, stream);
      if (after) {
        check(cudaStreamWaitEvent(queue_.get(), mark(stream).get()), "ordering a copy");
      }
    });
  }

  void download(const void* source, std::size_t count, std::size_t elementBytes,
                const ChunkCopy& write, const Fence& after) override {
    cudaStream_t stream = streamAfter(after);
    drainOnFailure(stream, [&] { staging_.download(source, count, elementBytes, write, stream); });
  }

  Fence fence() override { return mark(activate()); }
  void finish() override { check(cudaStreamSynchronize(activate()), "running kernels"); }

  void sort(Alternating<std::uint32_t>& keys, Alternating<std::uint32_t>& values, std::size_t count,
            int bits) override {
    detail::cudaSort(*this, keys, values, count, bits);
  }

  void sort(Alternating<std::uint64_t>& keys, Alternating<std::uint32_t>& values, std::size_t count,
            int bits) override {
    detail::cudaSort(*this, keys, values, count, bits);
  }

  void exclusiveScan(std::uint64_t* values, std::size_t count) override {
    detail::cudaExclusiveScan(*this, values, count);
  }

private:
  cudaStream_t select() const {
    check(cudaSetDevice(index_), "selecting the GPU");
    return queue_.get();
  }

  /// An exception is about to free the buffer, in the queue's order, which `stream` may not follow.
  template <class Transfer>
  static void drainOnFailure(cudaStream_t stream, Transfer transfer) {
    try {
      transfer();
    } catch (...) {
      cudaStreamSynchronize(stream);
      throw;
    }
  }

  static detail::Event mark(cudaStream_t stream) {
    detail::Event event = detail::makeEvent();
    check(cudaEventRecord(event.get(), stream), "marking the queue");
    return event;
  }

  cudaStream_t streamAfter(const Fence& fence) const {
    cudaStream_t queue = activate();
    if (!fence) {
      return queue;
    }
    check(cudaStreamWaitEvent(copies_.get(), static_cast<cudaEvent_t>(fence.get())),
          "ordering a copy");
    return copies_.get();
  }

  /// The pool holds more than is in use: what it keeps, and gaps. All that counts toward the limit.
  void* acquire(std::size_t bytes, std::size_t limit) override {
    const std::size_t mostHeld = divideUp(limit, poolStep) * poolStep;
    const bool isLimited = limit < capacity_;
    if (isLimited && bytesHeld() + bytes > mostHeld) {
      trim();
    }
    void* memory = takeFromPool(bytes);
    if (memory == nullptr) {
      trim();
      memory = takeFromPool(bytes);
    }
    if (memory != nullptr && isLimited && bytesHeld() > mostHeld) {
      trim();
      if (bytesHeld() > mostHeld) {
        relinquish(std::exchange(memory, nullptr));
        trim();
      }
    }
    return memory;
  }

  void* takeFromPool(std::size_t bytes) {
    void* memory = nullptr;
    const cudaError_t status = cudaMallocFromPoolAsync(&memory, bytes, pool_.get(), select());
    if (status == cudaErrorMemoryAllocation) {
      cudaGetLastError();
      return nullptr;
    }
    check(status, "allocating");
    return memory;
  }

  // This fails only after an error that has been thrown already, or as the process ends.
  void relinquish(void* memory) noexcept override {
    cudaSetDevice(index_);
    cudaFreeAsync(memory, queue_.get());
  }

  int index_;
  std::size_t capacity_;
  std::shared_ptr<CUmemPoolHandle_st> pool_;
  Stream queue_ = makeStream();
  /// For transfers that overlap the queue's work.
  Stream copies_ = makeStream();
  detail::StagingRing staging_;
};

/// Never destroyed: CUDA must not be called while the process unloads it.
struct Registry {
  CudaDevice* find(int index) {
    const std::lock_guard lock(mutex);
    const auto found = devices.find(index);
    return found != devices.end() ? found->second.get() : nullptr;
  }

  std::mutex mutex;
  std::map<int, std::unique_ptr<CudaDevice>> devices;
  /// Held while a GPU starts, so that those who only ask about it need not wait.
  std::mutex starting;
};

Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

std::unique_ptr<CudaDevice> start(int index) try {
  int count = 0;
  check(cudaGetDeviceCount(&count), "looking for a GPU");
  if (index < 0 || index >= count) {
    throw Error("There is no GPU " + std::to_string(index) + ": CUDA finds " +
                std::to_string(count) + ", numbered from 0.");
  }
  check(cudaSetDevice(index), "selecting the GPU");
  return std::make_unique<CudaDevice>(index);
} catch (const Error& error) {
  // CUDA calls a missing driver one that is too old.
  int driverVersion = 0;
  const bool hasNoDriver =
      cudaDriverGetVersion(&driverVersion) == cudaSuccess && driverVersion == 0;
  throw CudaUnavailable((hasNoDriver ? "There is no NVIDIA driver. " : "") +
                        std::string(error.what()));
}

} // namespace

void detail::check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) {
    return;
  }
  // Clears the error, so that the next launch is not blamed for it.
  cudaGetLastError();
  const std::string message =
      std::string("CUDA failed (") + action + "): " + cudaGetErrorString(status) + ".";
  if (status == cudaErrorMemoryAllocation) {
    throw OutOfMemory(message);
  }
  throw DeviceFailure(message);
}

cudaStream_t detail::activate(Device& device) {
  return static_cast<CudaDevice&>(device).activate();
}

Device& cudaDevice(int index) {
  Registry& known = registry();
  if (CudaDevice* device = known.find(index)) {
    return *device;
  }
  const std::lock_guard starting(known.starting);
  if (known.find(index) == nullptr) {
    std::unique_ptr<CudaDevice> device = start(index);
    const std::lock_guard lock(known.mutex);
    known.devices.emplace(index, std::move(device));
  }
  return *known.find(index);
}

int cudaDeviceCount() {
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) {
    cudaGetLastError();
    return 0;
  }
  return count;
}

CudaInventory cudaInventory() {
  CudaInventory inventory;
  inventory.runtimeVersion = CUDART_VERSION;
  check(cudaDriverGetVersion(&inventory.driverVersion), "asking for the driver's version");
  for (int index = 0, count = cudaDeviceCount(); index < count; ++index) {
    cudaDeviceProp gpu{};
    check(cudaGetDeviceProperties(&gpu, index), "describing a GPU");
    inventory.gpus.push_back({gpu.name, gpu.totalGlobalMem, 10 * gpu.major + gpu.minor});
  }
  return inventory;
}

bool cudaStarted(int index) { return registry().find(index) != nullptr; }

} // namespace octant
