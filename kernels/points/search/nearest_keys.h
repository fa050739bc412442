// Each lane's nearest candidates so far, sorted in registers.
//
// A key is a float squared distance whose last bits are replaced by a slot: an index into the
// group's table of places. Keys cannot order candidates that nearly tie, so those that drop off
// the end within the error band are kept aside, and all are settled in double afterwards.
#pragma once

#include "execution/sorting_network.h"
#include "points/search/candidates.h"

namespace octant {

/// Clears one of the set bits and returns its position, or -1.
OCTANT_INLINE int takeBit(std::uint32_t& bits) {
#ifdef __CUDA_ARCH__
  const int position = highestBit(bits);
  bits &= ~(1U << (position & 31));
  return position;
#else
  const int position = lowestBitInLanes(bits);
  bits &= bits - 1;
  return position;
#endif
}

template <int Capacity>
class NearestKeys {
  using Key = std::uint32_t;
  static constexpr Key noKey = 0x7f7fffffU;
  static constexpr int tieCapacity = 32;

public:
  static constexpr Key slotCount = 512;

  struct Scratch {
    Index places[slotCount];
    /// The low halves of keys.
    std::uint16_t ties[tieCapacity][lanes::width];
  };

  /// Keeps `count` keys, at the end of the array so that the last is always in one register.
  OCTANT_INLINE NearestKeys(const Frame& frame, int count, Scratch& scratch)
      : frame_(frame), scratch_(scratch) {
    OCTANT_UNROLL
    for (int i = 0; i < Capacity; ++i) {
      lanes::each([&](int lane) { keys_[i][lane] = i < Capacity - count ? 0 : noKey; });
    }
  }

  OCTANT_INLINE bool hasRoomForBatch() const { return usedSlots_ + lanes::width <= slotCount; }

  /// The float squared distance beyond which nothing can be among the lane's nearest.
  OCTANT_INLINE float cut(int lane) const {
    const float distance = rough::sqrt(bitCast<float>(keys_[Capacity - 1][lane] | (slotCount - 1)));
    return squared(rough::mulAdd(frame_.errorOf(distance), 2, distance));
  }

  /// Takes in the candidates of `batch` that each lane's mask names. Spends both.
  OCTANT_INLINE void absorb(const CandidateStream::Batch& batch, PerLane<lanes::Mask>& masks) {
    const lanes::Mask wanted = lanes::bitwiseOr([&](int lane) { return masks[lane]; });
    lanes::sync();
    lanes::eachOf(wanted, [&](int lane) {
      const Key slot = usedSlots_ + lanes::rank(wanted, lane);
      scratch_.places[slot] = batch.place(lane);
      batch.candidates[lane].squaredNorm = bitCast<float>(slot);
    });
    usedSlots_ += countBits(wanted);
    lanes::sync();

    // Merging eight costs about as much as inserting four.
    auto most = static_cast<int>(
        lanes::max([&](int lane) { return static_cast<Key>(countBits(masks[lane])); }));
    for (; most > 4; most -= 8) {
      mergeEight(batch.candidates, masks);
    }
    for (; most > 0; --most) {
      insertOne(batch.candidates, masks);
    }
  }

  /// The place of entry `i` of the array. An unused entry gives that of some candidate.
  OCTANT_INLINE Index place(int i, int lane) const {
    return scratch_.places[keys_[i][lane] % slotCount];
  }

  /// Forgets the ties that the cut has passed. Call it once, after the last batch.
  OCTANT_INLINE void closeTies() {
    lanes::each([&](int lane) { tieCount_[lane] &= lowestTie_[lane] <= cutKey(lane) ? ~0 : 0; });
  }
  OCTANT_INLINE bool lostTies(int lane) const { return tieCount_[lane] > tieCapacity; }
  OCTANT_INLINE int tieCount(int lane) const { return tieCount_[lane]; }
  OCTANT_INLINE Index tiePlace(int i, int lane) const {
    return scratch_.places[scratch_.ties[i][lane] % slotCount];
  }

private:
  OCTANT_INLINE Key cutKey(int lane) const {
    return lesser(bitCast<Key>(cut(lane)) | (slotCount - 1), noKey - 1);
  }

  OCTANT_INLINE static void order(Key& low, Key& high) {
    const Key least = lesser(low, high);
    high = greater(low, high);
    low = least;
  }

  /// Takes each lane's next candidate off its mask. An empty mask draws the batch's blank.
  OCTANT_INLINE void draw(const Candidate* candidates, PerLane<lanes::Mask>& masks,
                          PerLane<Key>& keys) const {
    const auto picked = lanes::gather(candidates, [&](int lane) { return takeBit(masks[lane]); });
    lanes::each([&](int lane) {
      const Candidate candidate = picked[lane];
      const float distance = rough::squaredLength(candidate.position - frame_.points[lane]);
      keys[lane] =
          (bitCast<Key>(distance) & ~(slotCount - 1)) | bitCast<Key>(candidate.squaredNorm);
    });
  }

  OCTANT_INLINE void insertOne(const Candidate* candidates, PerLane<lanes::Mask>& masks) {
    PerLane<Key> drawn[1];
    draw(candidates, masks, drawn[0]);
    lanes::each([&](int lane) {
      unrolled<Capacity>([&](int i) { order(keys_[i][lane], drawn[0][lane]); });
    });
    keepTies(drawn);
  }

  OCTANT_INLINE void mergeEight(const Candidate* candidates, PerLane<lanes::Mask>& masks) {
    PerLane<Key> drawn[8];
    OCTANT_UNROLL
    for (PerLane<Key>& keys : drawn) {
      draw(candidates, masks, keys);
    }
    lanes::each([&](int lane) {
      sortByNetwork<8>([&](int low, int high) { order(drawn[low][lane], drawn[high][lane]); });
      unrolled<8>([&](int i) { order(keys_[Capacity - 1 - i][lane], drawn[i][lane]); });
      mergeBitonic<Capacity>(
          [&](int low, int high) { order(keys_[low][lane], keys_[high][lane]); });
    });
    keepTies(drawn);
  }

  template <int Count>
  OCTANT_INLINE void keepTies(const PerLane<Key> (&dropped)[Count]) {
    PerLane<Key> least;
    PerLane<Key> limit;
    const lanes::Mask tied = lanes::vote([&](int lane) {
      least[lane] = dropped[0][lane];
      OCTANT_UNROLL
      for (int i = 1; i < Count; ++i) {
        least[lane] = lesser(least[lane], dropped[i][lane]);
      }
      limit[lane] = cutKey(lane);
      return least[lane] <= limit[lane];
    });
    lanes::eachOf(tied, [&](int lane) {
      // Once the cut has passed below all earlier ties, they are void.
      int count = lowestTie_[lane] <= limit[lane] ? tieCount_[lane] : 0;
      lowestTie_[lane] = lesser(lowestTie_[lane], least[lane]);
      if (count > tieCapacity - Count) {
        tieCount_[lane] = tieCapacity + 1;
        return;
      }
      OCTANT_UNROLL
      for (int i = 0; i < Count; ++i) {
        scratch_.ties[count][lane] = static_cast<std::uint16_t>(dropped[i][lane]);
        count += dropped[i][lane] <= limit[lane] ? 1 : 0;
      }
      tieCount_[lane] = count;
    });
  }

  const Frame& frame_;
  Scratch& scratch_;
  Key usedSlots_ = 0;
  PerLane<Key> keys_[Capacity];
  PerLane<Key> lowestTie_{+noKey};
  PerLane<int> tieCount_{0};
};

} // namespace octant
