// Eight floats that one thread works on alike, and masks over them. As in the namespace `rough`,
// the kinds may round differently.
#pragma once

#include "execution/unrolled.h"

namespace octant {

/// Two rows of eight.
struct alignas(16) ByteRows {
  /// A byte stands for this plus itself, which makes unpacking it a matter of moving bits.
  static constexpr float bias = 32768;
  static constexpr std::uint32_t biasBits = 0x47000000U;

  std::uint32_t words[2][2];
};

/// Eight instructions each: for the GPU, and for a loop over the lanes that the CPU vectorises.
class ScalarOctet {
public:
  /// `unknown` is any word that the compiler cannot predict. It keeps the bias in a register, which
  /// leaves the GPU instruction's one constant for the byte's place.
  OCTANT_INLINE static ScalarOctet ofRow(const ByteRows& bytes, bool second,
                                         [[maybe_unused]] std::uint32_t unknown) {
    const ByteRows both = bytes;
    return each([&](int i) {
      const std::uint32_t word = second ? both.words[1][i / 4] : both.words[0][i / 4];
#ifdef __CUDA_ARCH__
      return bitCast<float>(
          __byte_perm(word, ByteRows::biasBits | (unknown & 0xff00U), 0x7404 | i % 4 << 4));
#else
      const std::uint32_t moved = i % 4 == 0 ? word << 8 : word >> (i % 4 - 1) * 8;
      return bitCast<float>((moved & 0xff00U) | ByteRows::biasBits);
#endif
    });
  }
  OCTANT_INLINE static ScalarOctet all(float value) {
    return each([&](int /*i*/) { return value; });
  }

  OCTANT_INLINE ScalarOctet mulAdd(float factor, float term) const {
    return each([&](int i) { return rough::mulAdd(values_[i], factor, term); });
  }
  OCTANT_INLINE ScalarOctet min(const ScalarOctet& other) const {
    return each([&](int i) { return rough::min(values_[i], other.values_[i]); });
  }
  OCTANT_INLINE ScalarOctet max(const ScalarOctet& other) const {
    return each([&](int i) { return rough::max(values_[i], other.values_[i]); });
  }

  /// A bit for each value that exceeds the other's.
  OCTANT_INLINE std::uint32_t exceeds(const ScalarOctet& other) const {
    std::uint32_t mask = 0;
    unrolled<8>([&](int i) {
#ifdef __CUDA_ARCH__
      mask =
          __funnelshift_l(bitCast<std::uint32_t>(other.values_[7 - i] - values_[7 - i]), mask, 1);
#else
      mask |= values_[i] > other.values_[i] ? 1U << i : 0;
#endif
    });
    return mask;
  }

  OCTANT_INLINE static int lowestOf(std::uint32_t mask) { return lowestBitInLanes(mask); }

  OCTANT_INLINE static int countOf(std::uint32_t mask) {
#ifdef __CUDA_ARCH__
    return countBits(mask);
#else
    const std::uint32_t pairs = mask - (mask >> 1 & 0x55U);
    const std::uint32_t fours = (pairs & 0x33U) + (pairs >> 2 & 0x33U);
    return static_cast<int>((fours + (fours >> 4)) & 0xfU);
#endif
  }

private:
  template <class Value>
  OCTANT_INLINE static ScalarOctet each(Value value) {
    ScalarOctet octet;
    unrolled<8>([&](int i) { octet.values_[i] = value(i); });
    return octet;
  }

  float values_[8];
};

#ifdef __CUDA_ARCH__

using Octet = ScalarOctet;

#else

/// As ScalarOctet, in one instruction each.
class Octet {
public:
  static Octet ofRow(const ByteRows& bytes, bool second, std::uint32_t /*unknown*/) {
    using Pairs = std::uint64_t __attribute__((vector_size(32)));
    const auto row = bitCast<std::uint64_t>(bytes.words[static_cast<int>(second)]);
    const auto words = reinterpret_cast<Words>(Pairs{row, row, row, row});
    return Octet(reinterpret_cast<Floats>(
        (words >> Words{0, 0, 8, 8, 16, 16, 24, 24} & 0xffU) << 8 | ByteRows::biasBits));
  }
  static Octet all(float value) { return Octet(value - Floats{}); }

  Octet mulAdd(float factor, float term) const {
    Floats sums{};
    for (int i = 0; i < 8; ++i) {
      sums[i] = rough::mulAdd(values_[i], factor, term);
    }
    return Octet(sums);
  }
  Octet min(const Octet& other) const {
    return Octet(values_ < other.values_ ? values_ : other.values_);
  }
  Octet max(const Octet& other) const {
    return Octet(values_ > other.values_ ? values_ : other.values_);
  }

  std::uint32_t exceeds(const Octet& other) const {
    const Words bits = values_ > other.values_ ? Words{1, 16, 2, 32, 4, 64, 8, 128} : Words{};
    std::uint64_t pairs[4];
    memcpy(pairs, &bits, sizeof(pairs));
    const std::uint64_t pair = pairs[0] | pairs[1] | pairs[2] | pairs[3];
    return static_cast<std::uint32_t>(pair | pair >> 32);
  }

  static int lowestOf(std::uint32_t mask) { return lowestBit(mask); }
  static int countOf(std::uint32_t mask) { return countBits(mask); }

private:
  using Floats = float __attribute__((vector_size(32)));
  using Words = std::uint32_t __attribute__((vector_size(32)));

  explicit Octet(const Floats& values) : values_(values) {}

  /// In the order 0, 4, 1, 5 and so on, in which a row is quickest to unpack.
  Floats values_;
};

#endif

} // namespace octant
