// A device is memory plus an ordered queue of work: the host's cores, or one GPU.
//
// Work runs in the order it was queued, and a call that returns data to the host waits for it.
// Devices may be shared between threads. Launches are in launch.h; the typed forms of the
// operations below are in buffer.h, transfer.h and algorithms.h.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "execution/error.h"

namespace octant {

enum class Backend { Cpu, Cuda };

/// A point in a device's queue. Empty stands for all the work queued so far.
using Fence = std::shared_ptr<void>;

/// Moves the elements [first, first + count) into or out of `chunk`. Called from many threads.
using ChunkCopy = std::function<void(std::size_t first, std::size_t count, void* chunk)>;

/// An array and a spare one of its size. Sorting leaves the result in `current`.
template <class T>
struct Alternating {
  T* current;
  T* spare;
};

class Device {
public:
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  Backend backend() const { return backend_; }

  /// Uninitialised memory, aligned to 64 bytes. Throws OutOfMemory. See also lease.h.
  void* allocate(std::size_t bytes);
  void release(void* memory, std::size_t bytes) noexcept;

  std::size_t bytesInUse() const { return bytesInUse_; }
  /// With what is kept for the next allocations.
  virtual std::size_t bytesHeld() const { return bytesInUse_; }
  /// Gives what is kept back to the system.
  virtual void trim() noexcept {}
  /// Of all threads together.
  std::size_t peakBytes() const { return peakBytes_; }
  void resetPeakBytes() { peakBytes_ = bytesInUse_.load(); }
  /// All the memory that the device has.
  virtual std::size_t capacity() const = 0;

  /// Precedes each transfer, launch and wait. Throws DeviceFailure where a test has asked for it.
  void beginOperation() const;

  virtual void fillBytes(void* target, int byte, std::size_t bytes) = 0;

  /// Transfers start once `after` is reached, so they can overlap the work queued since. If one
  /// throws, none of its copies is still under way.
  virtual void upload(void* target, std::size_t count, std::size_t elementBytes,
                      const ChunkCopy& read, const Fence& after) = 0;
  virtual void download(const void* source, std::size_t count, std::size_t elementBytes,
                        const ChunkCopy& write, const Fence& after) = 0;
  virtual Fence fence() = 0;
  virtual void finish() = 0;

  /// Stable sorts of keys that are below 2^bits.
  virtual void sort(Alternating<std::uint32_t>& keys, Alternating<std::uint32_t>& values,
                    std::size_t count, int bits) = 0;
  virtual void sort(Alternating<std::uint64_t>& keys, Alternating<std::uint32_t>& values,
                    std::size_t count, int bits) = 0;
  /// Replaces each value by the sum of those before it.
  virtual void exclusiveScan(std::uint64_t* values, std::size_t count) = 0;

protected:
  explicit Device(Backend backend) : backend_(backend) {}

private:
  /// Both give null if there is no room, or the device would then hold more than `limit`.
  void* allocateWithin(std::size_t bytes, std::size_t limit);
  virtual void* acquire(std::size_t bytes, std::size_t limit) = 0;
  virtual void relinquish(void* memory) noexcept = 0;

  Backend backend_;
  std::atomic<std::size_t> bytesInUse_{0};
  std::atomic<std::size_t> peakBytes_{0};
};

// Devices live as long as the process.

Device& cpuDevice();

/// The CPU with fresh memory poisoned and launches shuffled, which exposes the mistakes that
/// would otherwise show only on a GPU.
Device& debugCpuDevice();

/// Starts the GPU on first use. Throws CudaUnavailable, also in a build without CUDA.
Device& cudaDevice(int index = 0);

/// 0 if CUDA is unusable. It starts no GPU.
int cudaDeviceCount();

/// Whether cudaDevice(index) has succeeded before, so that its start-up is paid for.
bool cudaStarted(int index = 0);

} // namespace octant
