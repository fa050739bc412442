#include "execution/cpu_device.h"

#include <sys/mman.h>
#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_scan.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "execution/host_memory.h"
#include "execution/phases.h"
#include "execution/portable.h"

namespace octant {
namespace {

using Range = tbb::blocked_range<std::size_t>;

constexpr int digitBits = 8;
constexpr std::size_t digitValues = std::size_t{1} << digitBits;

/// One stable pass of a radix sort. oneTBB's own sort is neither stable nor linear.
template <class Key>
void sortByDigit(Alternating<Key>& keys, Alternating<std::uint32_t>& values, std::size_t count,
                 int shift) {
  constexpr std::size_t blockSize = std::size_t{1} << 16;
  const auto digitOf = [shift](Key key) { return (key >> shift) % digitValues; };
  std::vector<std::array<std::size_t, digitValues>> places(divideUp(count, blockSize));
  const auto forEachKey = [&](auto visit) {
    tbb::parallel_for(std::size_t{0}, places.size(), [&](std::size_t block) {
      auto place = places[block];
      const std::size_t end = lesser(count, (block + 1) * blockSize);
      for (std::size_t i = block * blockSize; i < end; ++i) {
        visit(i, place[digitOf(keys.current[i])]++);
      }
      places[block] = place;
    });
  };

  forEachKey([](std::size_t /*from*/, std::size_t /*to*/) {});
  std::size_t next = 0;
  for (std::size_t digit = 0; digit < digitValues; ++digit) {
    for (auto& place : places) {
      next += std::exchange(place[digit], next);
    }
  }
  forEachKey([keys, values](std::size_t from, std::size_t to) {
    keys.spare[to] = keys.current[from];
    values.spare[to] = values.current[from];
  });
  std::swap(keys.current, keys.spare);
  std::swap(values.current, values.spare);
}

template <class Key>
void radixSort(Alternating<Key>& keys, Alternating<std::uint32_t>& values, std::size_t count,
               int bits) {
  for (int shift = 0; shift < bits; shift += digitBits) {
    sortByDigit(keys, values, count, shift);
  }
}

void fillInParallel(void* target, int byte, std::size_t bytes) {
  copyInParallel(target, 0, bytes, 1, [byte](std::size_t, std::size_t count, void* chunk) {
    std::memset(chunk, byte, count);
  });
}

/// A small job is hundreds of short loops, and waking other threads for each would take longer than
/// it does. So the caller starts alone, and returns how far it came in about that time.
std::size_t startAlone(std::size_t count, std::size_t step, const RangeBody& body) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + std::chrono::microseconds(20);
  std::size_t done = 0;
  while (done < count && Clock::now() < deadline) {
    const std::size_t begin = std::exchange(done, lesser(done + step, count));
    body(begin, done);
  }
  return done;
}

class CpuDevice final : public Device {
public:
  explicit CpuDevice(bool poisons)
      : Device(Backend::Cpu), poisons_(poisons), capacity_(measureHostMemory().total) {}

  std::size_t capacity() const override { return capacity_; }

  void fillBytes(void* target, int byte, std::size_t bytes) override {
    beginOperation();
    fillInParallel(target, byte, bytes);
  }

  void upload(void* target, std::size_t count, std::size_t elementBytes, const ChunkCopy& read,
              const Fence& /*after*/) override {
    beginOperation();
    const PhaseClock::Copying copying(Direction::Up, count * elementBytes);
    copyInParallel(target, 0, count, elementBytes, read);
  }

  void download(const void* source, std::size_t count, std::size_t elementBytes,
                const ChunkCopy& write, const Fence& /*after*/) override {
    beginOperation();
    const PhaseClock::Copying copying(Direction::Down, count * elementBytes);
    copyInParallel(const_cast<void*>(source), 0, count, elementBytes, write);
  }

  Fence fence() override { return {}; }
  void finish() override { beginOperation(); }

  void sort(Alternating<std::uint32_t>& keys, Alternating<std::uint32_t>& values, std::size_t count,
            int bits) override {
    beginOperation();
    radixSort(keys, values, count, bits);
  }

  void sort(Alternating<std::uint64_t>& keys, Alternating<std::uint32_t>& values, std::size_t count,
            int bits) override {
    beginOperation();
    radixSort(keys, values, count, bits);
  }

  void exclusiveScan(std::uint64_t* values, std::size_t count) override {
    beginOperation();
    const auto scanRange = [values](const Range& range, std::uint64_t sum, bool isFinal) {
      for (std::size_t i = range.begin(); i < range.end(); ++i) {
        sum += isFinal ? std::exchange(values[i], sum) : values[i];
      }
      return sum;
    };
    tbb::parallel_scan(Range(0, count, 1U << 14), std::uint64_t{0}, scanRange, std::plus<>());
  }

private:
  void* acquire(std::size_t bytes, std::size_t /*limit*/) override {
    // The system grants more than it has, and kills the process that touches it. Asking what is
    // left would take a good part of a small job's time.
    constexpr std::size_t worthAsking = std::size_t{128} << 20;
    if (bytes >= worthAsking && bytes > measureHostMemory().available) {
      return nullptr;
    }
    void* memory = nullptr;
    if (posix_memalign(&memory, 64, bytes) != 0) {
      return nullptr;
    }
    adviseHugePages(memory, bytes);
    if (poisons_) {
      fillInParallel(memory, poisonByte, bytes);
    }
    return memory;
  }

  void relinquish(void* memory) noexcept override { std::free(memory); }

  bool poisons_;
  std::size_t capacity_;
};

} // namespace

Device& cpuDevice() {
  static auto* const device = new CpuDevice(false);
  return *device;
}

Device& debugCpuDevice() {
  static auto* const device = new CpuDevice(true);
  return *device;
}

void forEachRange(Device& device, std::size_t count, std::size_t grain, const RangeBody& body) {
  device.beginOperation();
  if (&device != &debugCpuDevice()) {
    // A coarse grain stands for light items. If they prove heavy, even a few are worth sharing.
    constexpr std::size_t step = 64;
    const bool mayBeShort = grain > step && count <= 32 * grain;
    const std::size_t first = mayBeShort ? startAlone(count, step, body) : 0;
    tbb::parallel_for(Range(first, count, mayBeShort ? std::clamp(first, step, grain) : grain),
                      [&](const Range& range) { body(range.begin(), range.end()); });
    return;
  }
  // A stride that is prime to the count visits every index once, far from the one before.
  std::size_t stride = count * 5 / 8 + 1;
  while (std::gcd(stride, count) != 1 && count > 0) {
    ++stride;
  }
  tbb::parallel_for(Range(0, count, grain), [&](const Range& range) {
    for (std::size_t i = range.begin(); i < range.end(); ++i) {
      const std::size_t index = (i + 1) * stride % count;
      body(index, index + 1);
    }
  });
}

void copyInParallel(void* chunk, std::size_t first, std::size_t count, std::size_t elementBytes,
                    const ChunkCopy& copy) {
  const std::size_t grain = divideUp(std::size_t{1} << 18, elementBytes);
  tbb::parallel_for(Range(0, count, grain), [&](const Range& range) {
    copy(first + range.begin(), range.size(),
         static_cast<char*>(chunk) + range.begin() * elementBytes);
  });
}

void adviseHugePages(void* memory, std::size_t bytes) {
  constexpr std::size_t hugePage = std::size_t{1} << 21;
  if (std::align(hugePage, hugePage, memory, bytes) != nullptr) {
    madvise(memory, bytes / hugePage * hugePage, MADV_HUGEPAGE);
  }
}

} // namespace octant
