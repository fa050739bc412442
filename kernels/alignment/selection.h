#pragma once

#include "execution/buffer.h"

namespace octant {

/// The high half of a magnitude's bits. Such keys are ordered as the magnitudes are, NaN last.
OCTANT_INLINE std::uint32_t keyOfMagnitude(double value) {
  return static_cast<std::uint32_t>(bitCast<std::uint64_t>(std::fabs(value)) >> 32);
}

/// Short of the magnitude by less than a millionth.
OCTANT_INLINE double magnitudeOfKey(std::uint32_t key) {
  return bitCast<double>(std::uint64_t{key} << 32);
}

/// The key that sorting a run of keys would put at `rank`, counted from 0.
struct RankQuery {
  Index run, rank;
};

/// Answers each query, among runs of `runLength` keys. It sorts nothing, and does not wait for
/// the device.
Buffer<std::uint32_t> selectByRank(Device& device, Span<const std::uint32_t> keys, Index runLength,
                                   Span<const RankQuery> queries);

} // namespace octant
