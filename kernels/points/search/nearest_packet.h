// The nearest neighbours of a packet of probes, for counts that fit in registers.
#pragma once

#include "execution/algorithms.h"
#include "points/search/nearest_keys.h"
#include "points/search/nearest_question.h"
#include "points/search/summary.h"

namespace octant {

/// Leaves out a window of places that has been seen.
struct WindowSieve : ReachSieve {
  static constexpr Index size = 3 * lanes::width;

  Index first;

  OCTANT_INLINE bool ignores(Index place) const { return place - first < size; }
  OCTANT_INLINE bool takesNode(Index /*node*/, Link link, float squaredGap) const {
    const bool isSeen = link.isLeaf() && ignores(link.first) && ignores(link.end() - 1);
    return !isSeen && squaredGap <= limit;
  }
};

/// `Answer` is as in nearest.h.
template <int Capacity, bool Periodic, class Answer>
struct NearestPacketKernel : NearestQuestion {
  using Keys = NearestKeys<Capacity>;
  static constexpr int residentGroups = Capacity <= 16 ? 24 : 12;
  /// Walks that take longer than this are spanning a void or a crowd.
  static constexpr int stepBudget = 160;

  struct Scratch {
    union {
      CandidateStream::Scratch stream;
      /// A lane's neighbours' tags, and last its id. The odd length spreads them over the banks.
      Index rows[lanes::width][Capacity + 1];
    };
    typename Keys::Scratch keys;
  };

  Answer answer;
  /// The probes that the packet could not settle.
  Appender<Index> stragglers;
  Index begin;

  OCTANT_INLINE Metric space() const { return metric.specialized<Periodic>(); }

  OCTANT_INLINE void operator()(Index group, Scratch& scratch) const {
    const Packet packet(probes, space(), begin + group * lanes::width, 0);
    const lanes::Mask piled =
        Answer::probesAreOwn && !Periodic && tree.pilesAreWhole ? inLargePiles(packet) : 0;
    if (piled != 0) {
      answerFromPiles(packet.first, piled);
    }
    for (lanes::Mask pending = packet.occupied & ~piled; pending != 0;) {
      const lanes::Mask segment = packet.segmentOf(pending);
      pending ^= segment;
      const Frame frame(probes, space(), packet, segment);
      Keys keys(frame, count, scratch.keys);
      const lanes::Mask found = search(packet, segment, frame, keys, scratch.stream);
      lanes::eachOf(segment & ~found, [&](int lane) { stragglers(packet.first + lane); });
      lanes::sync();
      lanes::eachOf(found,
                    [&](int lane) { settle(packet.first + lane, keys, lane, scratch.rows[lane]); });
      lanes::sync();
      writeRows(found, scratch);
    }
  }

  /// Returns the lanes whose keys and ties hold all their nearest.
  OCTANT_INLINE lanes::Mask search(const Packet& packet, lanes::Mask segment, const Frame& frame,
                                   Keys& keys, CandidateStream::Scratch& scratch) const {
    CandidateStream stream(tree, frame, count + 1, scratch);
    Screen screen(frame);
    float cap = squared(rough::max(rough::min(frame.periodicReach(), Frame::horizon / 1024), 0));
    const auto cutOf = [&](int lane) {
      return lanes::has(segment, lane) ? rough::min(keys.cut(lane), cap) : -1;
    };
    const auto cutBits = [&](int lane) {
      return bitCast<std::uint32_t>(rough::max(cutOf(lane), 0));
    };

    // The points around the segment on the curve bound the search before the walk starts.
    constexpr int windowTurns = WindowSieve::size / lanes::width;
    const Index window = windowFor(packet, segment);
    OCTANT_UNROLL_BY(1)
    for (int turn = 0; !stream.isDone(); ++turn) {
      if (!keys.hasRoomForBatch() || stream.steps() >= stepBudget) {
        return 0;
      }
      if (turn == windowTurns) {
        // One remote lane must not make the whole segment reach far.
        const std::uint32_t mean =
            lanes::sum([&](int lane) { return cutBits(lane) / lanes::width; }) /
            countBits(segment) * lanes::width;
        cap = rough::min(rough::max(9 * bitCast<float>(mean), 16), cap);
      }
      const CandidateStream::Batch batch =
          turn < windowTurns
              ? stream.run(window + (turn + 1) % windowTurns * lanes::width)
              : stream.next(WindowSieve{ReachSieve(bitCast<float>(lanes::max(cutBits))), window},
                            stepBudget);
      PerLane<lanes::Mask> masks;
      if (Answer::probesAreOwn && turn == 0) {
        lanes::each([&](int lane) {
          masks[lane] = lanes::has(segment, lane) ? packet.occupied ^ 1U << lane : 0;
        });
      } else {
        lanes::each([&](int lane) { screen.setBall(lane, cutOf(lane)); });
        masks = screen.test(batch.candidates, [](int /*lane*/, float /*excess*/) {});
      }
      keys.absorb(batch, masks);
    }
    return segment &
           lanes::vote([&](int lane) { return keys.cut(lane) < cap && !keys.lostTies(lane); });
  }

  /// The tree's own probes are the window's middle third.
  OCTANT_INLINE Index windowFor(const Packet& packet, lanes::Mask segment) const {
    if (Answer::probesAreOwn) {
      return packet.first - lanes::width;
    }
    const Index middle = packet.first + (lowestBit(segment) + highestBit(segment)) / 2;
    return placeNear<false>(middle) - WindowSieve::size / 2;
  }

  /// Measures a lane's survivors in double, and puts them in their true order.
  OCTANT_INLINE void settle(Index probe, const Keys& keys, int lane,
                            Index (&row)[Capacity + 1]) const {
    const TreePoint own = probes[probe];
    const auto measure = [&](Index other) {
      const TreePoint point = tree.points[other];
      return Neighbor{space().squaredDistance(own.position, point.position), point.id};
    };
    const int unused = Capacity - count;
    Neighbor nearest[Capacity];
    OCTANT_UNROLL
    for (int i = 0; i < Capacity; ++i) {
      nearest[i] = measure(keys.place(i, lane));
      nearest[i].squaredDistance = i < unused ? -1 : nearest[i].squaredDistance;
    }
    sortNearlySorted<Capacity>(
        [&](int low, int high) { return order(nearest[low], nearest[high]); });
    OCTANT_UNROLL_BY(1)
    for (int tie = keys.tieCount(lane) - 1; tie >= 0; --tie) {
      Neighbor spare = measure(keys.tiePlace(tie, lane));
      OCTANT_UNROLL
      for (Neighbor& neighbor : nearest) {
        order(neighbor, spare);
      }
    }

    NeighborSummary summary{static_cast<Index>(count)};
    OCTANT_UNROLL
    for (int i = 0; i < Capacity; ++i) {
      row[i] = answer.tagOf(nearest[i].id);
    }
    row[Capacity] = own.id;
    if (answer.needsDistances()) {
      OCTANT_UNROLL
      for (int i = Capacity - 1; i >= 0; --i) {
        if (i < unused) {
          break;
        }
        summary.nearest = nearest[i];
        summary.distanceSum += std::sqrt(nearest[i].squaredDistance);
      }
    }
    answer(probe, summary, std::sqrt(nearest[Capacity - 1].squaredDistance),
           [&](int i) { return row[unused + i]; });
  }

  /// Returns whether the two changed places.
  OCTANT_INLINE static bool order(Neighbor& low, Neighbor& high) {
    const bool swapped = high < low;
    const Neighbor least{swapped ? high.squaredDistance : low.squaredDistance,
                         swapped ? high.id : low.id};
    high = {swapped ? low.squaredDistance : high.squaredDistance, swapped ? low.id : high.id};
    low = least;
    return swapped;
  }

  /// Rows lie far apart in the result, so the lanes write each one together.
  OCTANT_INLINE void writeRows(lanes::Mask found, const Scratch& scratch) const {
    if (answer.ids().empty()) {
      return;
    }
    OCTANT_UNROLL_BY(2)
    for (int firstRow = 0; firstRow < lanes::width; firstRow += lanes::width / Capacity) {
      lanes::each([&](int lane) {
        const int row = firstRow + lane / Capacity;
        const int column = lane % Capacity;
        if (column < count && lanes::has(found, row)) {
          answer.ids()[std::size_t{scratch.rows[row][Capacity]} * count + column] =
              static_cast<std::int32_t>(scratch.rows[row][Capacity - count + column]);
        }
      });
    }
  }

  /// These have all their neighbours at hand, unless an image of another point coincides too.
  OCTANT_INLINE lanes::Mask inLargePiles(const Packet& packet) const {
    return lanes::vote([&](int lane) {
      const Index pile =
          lanes::has(packet.occupied, lane) ? tree.points[packet.first + lane].pile : noIndex;
      return pile != noIndex && tree.nodes[pile].link.count() > static_cast<Index>(count);
    });
  }

  OCTANT_INLINE void answerFromPiles(Index first, lanes::Mask piled) const {
    const auto neighborOf = [&](Index place, int rank) {
      const Index other = tree.nodes[tree.points[place].pile].link.first + rank;
      return tree.points[other < place ? other : other + 1].id;
    };
    lanes::eachOf(piled, [&](int lane) {
      const NeighborSummary summary{static_cast<Index>(count), 0, {0, neighborOf(first + lane, 0)}};
      answer(first + lane, summary, 0,
             [&](int i) { return answer.tagOf(neighborOf(first + lane, i)); });
    });
    for (; piled != 0 && !answer.ids().empty(); piled &= piled - 1) {
      const Index place = first + lowestBit(piled);
      lanes::eachOf(lanes::firstLanes(count), [&](int lane) {
        answer.ids()[std::size_t{tree.points[place].id} * count + lane] =
            static_cast<std::int32_t>(neighborOf(place, lane));
      });
    }
  }
};

} // namespace octant
