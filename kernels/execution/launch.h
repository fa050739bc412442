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

template <InstructionSet Highest, class Body>
void runOnHost(Device& device, std::size_t count, std::size_t grain, const Body& body) {
  forEachRange(device, count, grain, [&](std::size_t begin, std::size_t end) {
    runWithBestSet<Highest>([&] { body(begin, end); });
  });
}

/// Kernel::hostSet, if it has one.
template <class Kernel, class = void>
constexpr InstructionSet hostSetOf = InstructionSet::Avx2;
template <class Kernel>
constexpr InstructionSet hostSetOf<Kernel, std::void_t<decltype(Kernel::hostSet)>> =
    Kernel::hostSet;

template <int ResidentGroups, class Body>
void runThreads(Device& device, std::size_t count, std::size_t grain, const Body& body) {
  checkKernel<Body>();
#ifdef __CUDACC__
  if (device.backend() == Backend::Cuda) {
    launchThreads<ResidentGroups>(device, count, body);
    return;
  }
#endif
  runOnHost<InstructionSet::Avx2>(device, count, grain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      body(i);
    }
  });
}

} // namespace detail

/// For the body of an OCTANT_HD lambda that is worth a dispatch of its own. On the CPU nvcc calls
/// such a lambda through a pointer, so unlike a struct it stays outside the launch's instruction
/// set.
template <class Body>
OCTANT_INLINE void tuned(const Body& body) {
#if defined(__CUDACC__) && !defined(__CUDA_ARCH__)
  runWithBestSet(body);
#else
  body();
#endif
}

/// Calls `body(i)` for each i below `count`, in any order and at once.
template <class Body>
void forEach(Device& device, std::size_t count, const Body& body) {
  detail::runThreads<0>(device, count, 512, body);
}

/// As forEach, for a long body such as a walk. On the GPU its rare paths then cannot claim more
/// registers than `ResidentGroups` allows, and on the CPU a few items still spread over the cores.
template <int ResidentGroups = 16, class Body>
void forEachLong(Device& device, std::size_t count, const Body& body) {
  detail::runThreads<ResidentGroups>(device, count, lanes::width, body);
}

/// Calls `kernel(group, scratch)` on a lane group of its own for each group below `count`.
/// Kernel::Scratch is the memory that a group's lanes share; it starts undefined.
/// Kernel::residentGroups is how many groups should fit on a multiprocessor: it sets how many
/// registers each may use. Kernel::hostSet may ask for AVX-512 on the CPU.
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
  detail::runOnHost<detail::hostSetOf<Kernel>>(
      device, count, 1, [&](std::size_t begin, std::size_t end) {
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

} // namespace detail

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
