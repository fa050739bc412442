// Running one piece of code many times on either backend. Include it from .cu files only.
//
// What a launch runs is a parameter struct or an OCTANT_HD lambda. On the GPU it travels by value
// in the launch's own constant memory, so two launches never share parameters.
//
// nvcc registers such a lambda in each file that compiles it, while the linker keeps one copy of an
// inline function. So a header may hold one only in a template that takes the caller's lambda.
#pragma once

#include <type_traits>

#include "execution/buffer.h"
#include "execution/cpu_device.h"
#include "execution/lanes.h"

#ifdef __CUDACC__
#include "execution/cuda_launch.h"
#endif

namespace octant {

/// The scratch of a lane group that needs none.
struct NoScratch {};

namespace detail {

/// In its pass for the host nvcc wraps lambdas in a class of its own, so its pass for the GPU
/// does the checking.
template <class Kernel>
OCTANT_INLINE void checkKernel() {
#if !defined(__CUDACC__) || defined(__CUDA_ARCH__)
  static_assert(std::is_trivially_copyable_v<Kernel>, "a kernel holds views, not owners");
#endif
}

// Flattening compiles all that `body` calls for the chosen instruction set, while the functions
// themselves stay portable.
#ifdef __x86_64__
template <class Body>
__attribute__((flatten, target("avx2,fma,bmi,bmi2,lzcnt,popcnt"))) void runWithAvx2(
    const Body& body, std::size_t begin, std::size_t end) {
  body(begin, end);
}
#endif

template <class Body>
void runOnHost(Device& device, std::size_t count, std::size_t grain, const Body& body) {
  forEachRange(device, count, grain, [&](std::size_t begin, std::size_t end) {
#ifdef __x86_64__
    if (hasAvx2()) {
      runWithAvx2(body, begin, end);
      return;
    }
#endif
    body(begin, end);
  });
}

} // namespace detail

/// Calls `body(i)` for each i below `count`, in any order and at once. `ResidentGroups` is as for
/// forEachGroup; 0 leaves it to the compiler.
template <int ResidentGroups = 0, class Body>
void forEach(Device& device, std::size_t count, const Body& body) {
  detail::checkKernel<Body>();
#ifdef __CUDACC__
  if (device.backend() == Backend::Cuda) {
    detail::launchThreads<ResidentGroups>(device, count, body);
    return;
  }
#endif
  constexpr std::size_t grain = 512;
  detail::runOnHost(device, count, grain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      body(i);
    }
  });
}

/// Calls `kernel(group, scratch)` on a lane group of its own for each group below `count`.
/// Kernel::Scratch is the memory that a group's lanes share; it starts undefined.
/// Kernel::residentGroups is how many groups should fit on a multiprocessor: it sets how many
/// registers each may use.
template <class Kernel>
void forEachGroup(Device& device, std::size_t count, const Kernel& kernel) {
  detail::checkKernel<Kernel>();
#ifdef __CUDACC__
  if (device.backend() == Backend::Cuda) {
    detail::launchGroups(device, count, kernel);
    return;
  }
#endif
  const bool poison = &device == &debugCpuDevice();
  detail::runOnHost(device, count, 1, [&](std::size_t begin, std::size_t end) {
    typename Kernel::Scratch scratch;
    for (std::size_t group = begin; group < end; ++group) {
      if (poison) {
        std::memset(static_cast<void*>(&scratch), poisonByte, sizeof(scratch));
      }
      kernel(static_cast<Index>(group), scratch);
    }
  });
}

namespace detail {

template <class Kernel>
struct StridedGroups {
  using Scratch = typename Kernel::Scratch;
  static constexpr int residentGroups = Kernel::residentGroups;

  Kernel kernel;
  Span<const Index> count;
  Index stride;

  OCTANT_INLINE void operator()(Index first, Scratch& scratch) const {
    for (Index group = first; group < count[0]; group += stride) {
      kernel(group, scratch);
      lanes::sync();
    }
  }
};

template <class Body>
struct LanePerItem {
  using Scratch = NoScratch;
  static constexpr int residentGroups = 16;

  Body body;
  Index count;

  OCTANT_INLINE void operator()(Index group, Scratch& /*scratch*/) const {
    const Index first = group * lanes::width;
    lanes::eachOf(lanes::firstLanes(static_cast<int>(lesser<Index>(count - first, lanes::width))),
                  [&](int lane) { body(first + lane); });
  }
};

} // namespace detail

/// As forEach, for a long body. On the GPU its rare paths then cannot claim so many registers that
/// few threads fit, and on the CPU a few items still spread over the cores.
template <class Body>
void forEachLong(Device& device, Index count, const Body& body) {
  forEachGroup(device, divideUp(count, lanes::width), detail::LanePerItem<Body>{body, count});
}

/// The groups that keep a device busy.
inline std::size_t saturatingGroups(const Device& device) {
  return device.backend() == Backend::Cuda ? 8192 : 256;
}

/// As above, for a count of at most `limit` that is on the device, without waiting for it.
template <class Kernel>
void forEachGroup(Device& device, Span<const Index> count, std::size_t limit,
                  const Kernel& kernel) {
  const auto stride = static_cast<Index>(lesser(limit, saturatingGroups(device)));
  forEachGroup(device, stride, detail::StridedGroups<Kernel>{kernel, count, stride});
}

} // namespace octant
