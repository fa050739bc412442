#include "execution/instruction_set.h"

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace octant {
namespace {

InstructionSet bestOfProcessor() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi2")) {
    // VBMI2 came with the first processors that do not slow their clock much for wide vectors.
    return __builtin_cpu_supports("avx512vbmi2") ? InstructionSet::Avx512 : InstructionSet::Avx2;
  }
#endif
  return InstructionSet::Baseline;
}

InstructionSet highestAllowed() {
  const char* const setting = std::getenv("OCTANT_INSTRUCTION_SET");
  const std::string_view name = setting != nullptr ? setting : "";
  return name == "baseline" ? InstructionSet::Baseline
         : name == "avx2"   ? InstructionSet::Avx2
                            : InstructionSet::Avx512;
}

} // namespace

InstructionSet instructionSet() noexcept {
  static const InstructionSet chosen = std::min(bestOfProcessor(), highestAllowed());
  return chosen;
}

} // namespace octant
