// A radix selection: each pass counts the next digit of the keys that start as the answer does.
#include "alignment/selection.h"

#include "execution/algorithms.h"

namespace octant {
namespace {

constexpr int digitBits = 8;
constexpr Index digitCount = 1U << digitBits;

struct Pass {
  Span<const RankQuery> queries;
  /// Of the digit within a key.
  int shift;
  /// By query: the digits found so far, how many keys start with lower ones, and the counts of the
  /// next digit.
  Span<std::uint32_t> answers;
  Span<Index> below;
  Span<Index> counts;
};

struct CountDigits {
  struct Scratch {
    Index counts[digitCount];
  };
  static constexpr int residentGroups = 32;
  static constexpr Index tile = 32 * lanes::width;

  Pass pass;
  Span<const std::uint32_t> keys;
  Index runLength;

  OCTANT_INLINE void operator()(Index group, Scratch& scratch) const {
    const auto tiles = static_cast<Index>(divideUp(runLength, tile));
    const Index query = group / tiles;
    const std::size_t runStart = std::size_t{pass.queries[query].run} * runLength;
    const Index first = group % tiles * tile;
    const Index end = lesser(first + tile, runLength);
    const std::uint32_t lowest = pass.answers[query] >> pass.shift;
    lanes::each([&](int lane) {
      for (Index digit = lane; digit < digitCount; digit += lanes::width) {
        scratch.counts[digit] = 0;
      }
    });
    lanes::sync();
    lanes::each([&](int lane) {
      for (Index item = first + lane; item < end; item += lanes::width) {
        const Index digit = (keys[runStart + item] >> pass.shift) - lowest;
        if (digit < digitCount) {
          atomic::add(scratch.counts[digit], 1U);
        }
      }
    });
    lanes::sync();
    lanes::each([&](int lane) {
      for (Index digit = lane; digit < digitCount; digit += lanes::width) {
        if (scratch.counts[digit] > 0) {
          atomic::add(pass.counts[query * digitCount + digit], scratch.counts[digit]);
        }
      }
    });
  }
};

/// Also clears the counts for the next pass.
struct ChooseDigit {
  using Scratch = NoScratch;
  static constexpr int residentGroups = 32;

  Pass pass;

  OCTANT_INLINE void operator()(Index query, Scratch& /*scratch*/) const {
    const Span<Index> counts = pass.counts.slice(std::size_t{query} * digitCount, digitCount);
    const auto countBefore = [&](Index end) {
      return lanes::sum([&](int lane) {
        Index sum = 0;
        for (Index digit = lane; digit < end; digit += lanes::width) {
          sum += counts[digit];
        }
        return sum;
      });
    };
    const Index rank = pass.queries[query].rank;
    const Index below = pass.below[query];
    const Index digit =
        partitionPoint(1, digitCount, [&](Index end) { return below + countBefore(end) <= rank; }) -
        1;
    const Index passed = countBefore(digit);
    lanes::sync();
    lanes::once([&] {
      pass.answers[query] |= digit << pass.shift;
      pass.below[query] = below + passed;
    });
    lanes::each([&](int lane) {
      for (Index cleared = lane; cleared < digitCount; cleared += lanes::width) {
        counts[cleared] = 0;
      }
    });
  }
};

} // namespace

Buffer<std::uint32_t> selectByRank(Device& device, Span<const std::uint32_t> keys, Index runLength,
                                   Span<const RankQuery> queries) {
  auto answers = Buffer<std::uint32_t>::filled(device, queries.size(), 0);
  auto below = Buffer<Index>::filled(device, queries.size(), 0);
  auto counts = Buffer<Index>::filled(device, queries.size() * digitCount, 0);
  for (int shift = 32 - digitBits; shift >= 0; shift -= digitBits) {
    const Pass pass{queries, shift, answers.span(), below.span(), counts.span()};
    forEachGroup(device, queries.size() * divideUp(runLength, CountDigits::tile),
                 CountDigits{pass, keys, runLength});
    forEachGroup(device, queries.size(), ChooseDigit{pass});
  }
  return answers;
}

} // namespace octant
