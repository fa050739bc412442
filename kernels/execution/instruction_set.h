// One binary for every x86-64 processor. A launch on the CPU is compiled once for each instruction
// set, with all that it calls inlined, and picks one as it runs. The rest stays portable.
#pragma once

#include <cstdint>

namespace octant {

enum class InstructionSet : std::uint8_t { Baseline, Avx2, Avx512 };

/// The processor's best, or a lower one that OCTANT_INSTRUCTION_SET names: baseline or avx2.
/// It never changes.
__attribute__((const)) InstructionSet instructionSet() noexcept;

/// Whether this copy of the calling code may use `Set`, as it may below one of the functions that
/// follow. It is a constant, and only ever errs to false. Outside a template nvcc would fold it.
template <InstructionSet Set>
__attribute__((always_inline)) inline bool isCompiledFor() {
  return __builtin_constant_p(instructionSet() >= Set) != 0 && instructionSet() >= Set;
}

#ifndef __x86_64__
#define OCTANT_COMPILED_FOR(features, vectorBits)
#elif defined(__clang__)
#define OCTANT_COMPILED_FOR(features, vectorBits) __attribute__((flatten, target(features)))
#else
#define OCTANT_COMPILED_FOR(features, vectorBits) \
  __attribute__((flatten, target(features ",prefer-vector-width=" #vectorBits)))
#endif
#define OCTANT_AVX2 "avx2,fma,bmi,bmi2,lzcnt,popcnt"
#define OCTANT_AVX512 OCTANT_AVX2 ",avx512f,avx512vl,avx512bw,avx512dq,avx512cd"

// Each tests again what its caller has, which is how the compiler comes to know it.

template <class Body>
OCTANT_COMPILED_FOR(OCTANT_AVX2, 256)
void runWithAvx2(const Body& body) {
  if (instructionSet() >= InstructionSet::Avx2) {
    body();
  }
}

template <class Body>
OCTANT_COMPILED_FOR(OCTANT_AVX512, 512)
void runWithAvx512(const Body& body) {
  if (instructionSet() >= InstructionSet::Avx512) {
    body();
  }
}

/// Calls the copy of `body` for the processor's best set. Each costs compile time, so only the code
/// that gains from it asks for more than AVX2.
template <InstructionSet Highest = InstructionSet::Avx2, class Body>
void runWithBestSet(const Body& body) {
  if constexpr (Highest == InstructionSet::Avx512) {
    if (instructionSet() >= InstructionSet::Avx512) {
      runWithAvx512(body);
      return;
    }
  }
  if (instructionSet() >= InstructionSet::Avx2) {
    runWithAvx2(body);
  } else {
    body();
  }
}

} // namespace octant
