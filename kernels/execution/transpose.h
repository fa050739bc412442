// How the CPU turns a struct for each lane into a column for each member: a block of 16 bytes at a
// time, with plain loads and shuffles, since on many processors the gather instructions are slower.
#pragma once

#include "execution/lanes.h"
#include "execution/unrolled.h"

namespace octant::lanes::detail {

constexpr int blockBytes = 16;

// Each size is spelled out, because nvcc loses the expansion of a pack in a shuffle.
using OneBlock = std::uint32_t __attribute__((vector_size(blockBytes)));
using TwoBlocks = std::uint32_t __attribute__((vector_size(2 * blockBytes)));
using FourBlocks = std::uint32_t __attribute__((vector_size(4 * blockBytes)));

/// The blocks of lanes `first`, `first + step` and so on.
template <class BlockOf>
inline void load(OneBlock& row, BlockOf blockOf, int first, int /*step*/) {
  std::memcpy(&row, blockOf(first), blockBytes);
}

template <class BlockOf>
inline void load(TwoBlocks& row, BlockOf blockOf, int first, int step) {
  OneBlock low;
  OneBlock high;
  load(low, blockOf, first, step);
  load(high, blockOf, first + step, step);
  row = __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
}

template <class BlockOf>
inline void load(FourBlocks& row, BlockOf blockOf, int first, int step) {
  TwoBlocks low;
  TwoBlocks high;
  load(low, blockOf, first, step);
  load(high, blockOf, first + 2 * step, step);
  row = __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

/// Shuffles each block of two rows as the indices say of the first.
template <int A, int B, int C, int D>
inline void mix(OneBlock& result, const OneBlock& x, const OneBlock& y) {
  result = __builtin_shufflevector(x, y, A, B, C, D);
}

template <int A, int B, int C, int D>
inline void mix(TwoBlocks& result, const TwoBlocks& x, const TwoBlocks& y) {
  result = __builtin_shufflevector(x, y, A, B, C, D, A + 4, B + 4, C + 4, D + 4);
}

template <int A, int B, int C, int D>
inline void mix(FourBlocks& result, const FourBlocks& x, const FourBlocks& y) {
  result = __builtin_shufflevector(x, y, A, B, C, D, A + 4, B + 4, C + 4, D + 4, A + 8, B + 8,
                                   C + 8, D + 8, A + 12, B + 12, C + 12, D + 12);
}

/// Within each block, alternates the words of two rows: its first half's, and then its second's.
template <class Word, class Row>
inline void interleave(Row* halves, const Row& x, const Row& y) {
  constexpr int other = sizeof(Row) / 4;
  if constexpr (sizeof(Word) == 4) {
    mix<0, other, 1, other + 1>(halves[0], x, y);
    mix<2, other + 2, 3, other + 3>(halves[1], x, y);
  } else {
    mix<0, 1, other, other + 1>(halves[0], x, y);
    mix<2, 3, other + 2, other + 3>(halves[1], x, y);
  }
}

/// Row i has the blocks of every `side`-th lane from i on, so the blocks at one place in the rows
/// form a square of words.
template <class Row, class Word, class BlockOf>
inline void transposeIn(BlockOf blockOf, PerLane<Word>* columns) {
  constexpr int side = blockBytes / sizeof(Word);
  constexpr int rounds = side == 2 ? 1 : 2;
  for (int first = 0; first < width; first += sizeof(Row) / sizeof(Word)) {
    Row rows[rounds + 1][side];
    unrolled<side>([&](int i) { load(rows[0][i], blockOf, first + i, side); });
    unrolled<rounds>([&](int round) {
      unrolled<side / 2>([&](int i) {
        interleave<Word>(&rows[round + 1][2 * i], rows[round][i], rows[round][i + side / 2]);
      });
    });
    unrolled<side>([&](int i) { std::memcpy(&columns[i][first], &rows[rounds][i], sizeof(Row)); });
  }
}

/// Word i of each lane's block goes to column i.
template <class Word, class BlockOf>
inline void transpose(BlockOf blockOf, PerLane<Word>* columns) {
  if (isCompiledFor<InstructionSet::Avx512>()) {
    transposeIn<FourBlocks>(blockOf, columns);
  } else if (isCompiledFor<InstructionSet::Avx2>()) {
    transposeIn<TwoBlocks>(blockOf, columns);
  } else {
    transposeIn<OneBlock>(blockOf, columns);
  }
}

} // namespace octant::lanes::detail
