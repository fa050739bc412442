// Eight floats that one thread works on alike: eight instructions on the GPU, one on the CPU. As in
// the namespace `rough`, the backends may round differently.
#pragma once

#include "execution/portable.h"

namespace octant {

class Octet {
public:
  static constexpr float byteBias = 32768;

  /// Two rows of eight.
  struct alignas(16) Bytes {
    std::uint32_t words[2][2];
  };

  /// byteBias plus each byte of a row. With the bias that is a matter of moving bits.
  /// `unknown` is any word that the compiler cannot predict. It keeps the bias in a register, which
  /// leaves the GPU instruction's one constant for the byte's place.
  OCTANT_INLINE static Octet ofRow(const Bytes& bytes, bool second,
                                   [[maybe_unused]] std::uint32_t unknown) {
    constexpr std::uint32_t biasBits = 0x47000000U;
#ifdef __CUDA_ARCH__
    const Bytes both = bytes;
    return each([&](int i) {
      const std::uint32_t word = second ? both.words[1][i / 4] : both.words[0][i / 4];
      return bitCast<float>(__byte_perm(word, biasBits | (unknown & 0xff00U), 0x7404 | i % 4 << 4));
    });
#else
    using Pairs = std::uint64_t __attribute__((vector_size(32)));
    const auto row = bitCast<std::uint64_t>(bytes.words[static_cast<int>(second)]);
    const auto words = reinterpret_cast<Words>(Pairs{row, row, row, row});
    return Octet(reinterpret_cast<Floats>(
        (words >> Words{0, 0, 8, 8, 16, 16, 24, 24} & 0xffU) << 8 | biasBits));
#endif
  }

#ifdef __CUDA_ARCH__
  OCTANT_INLINE Octet mulAdd(float factor, float term) const {
    return each([&](int i) { return rough::mulAdd(values_[i], factor, term); });
  }
  OCTANT_INLINE Octet min(const Octet& other) const {
    return each([&](int i) { return rough::min(values_[i], other.values_[i]); });
  }
  OCTANT_INLINE Octet max(const Octet& other) const {
    return each([&](int i) { return rough::max(values_[i], other.values_[i]); });
  }
  OCTANT_INLINE static Octet all(float value) {
    return each([&](int /*i*/) { return value; });
  }
  /// A bit for each value that exceeds the other's.
  OCTANT_INLINE std::uint32_t exceeds(const Octet& other) const {
    std::uint32_t mask = 0;
    OCTANT_UNROLL
    for (int i = 7; i >= 0; --i) {
      mask = __funnelshift_l(bitCast<std::uint32_t>(other.values_[i] - values_[i]), mask, 1);
    }
    return mask;
  }

private:
  template <class Value>
  OCTANT_INLINE static Octet each(Value value) {
    Octet octet;
    OCTANT_UNROLL
    for (int i = 0; i < 8; ++i) {
      octet.values_[i] = value(i);
    }
    return octet;
  }

  float values_[8];
#else
  Octet mulAdd(float factor, float term) const { return Octet(values_ * factor + term); }
  Octet min(const Octet& other) const {
    return Octet(values_ < other.values_ ? values_ : other.values_);
  }
  Octet max(const Octet& other) const {
    return Octet(values_ > other.values_ ? values_ : other.values_);
  }
  static Octet all(float value) { return Octet(value - Floats{}); }
  std::uint32_t exceeds(const Octet& other) const {
    const Words bits = values_ > other.values_ ? Words{1, 16, 2, 32, 4, 64, 8, 128} : Words{};
    std::uint64_t pairs[4];
    memcpy(pairs, &bits, sizeof(pairs));
    const std::uint64_t pair = pairs[0] | pairs[1] | pairs[2] | pairs[3];
    return static_cast<std::uint32_t>(pair | pair >> 32);
  }

private:
  using Floats = float __attribute__((vector_size(32)));
  using Words = std::uint32_t __attribute__((vector_size(32)));

  explicit Octet(const Floats& values) : values_(values) {}

  /// In the order 0, 4, 1, 5 and so on, in which a row is quickest to unpack.
  Floats values_;
#endif
};

} // namespace octant
