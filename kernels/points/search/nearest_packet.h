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
    const bool isSeen = link.isLeaf() & ignores(link.first) & ignores(link.end() - 1);
    return !isSeen & (squaredGap <= limit);
  }
};

/// A neighbour for each lane, stored by member so that the CPU's loops over the lanes vectorise.
struct LaneNeighbor {
  PerLane<double> squaredDistances;
  PerLane<Index> ids;

  OCTANT_INLINE Neighbor operator[](int lane) const { return {squaredDistances[lane], ids[lane]}; }

  /// Leaves the lane's nearer one here, and returns whether the two changed places.
  OCTANT_INLINE bool orderWith(LaneNeighbor& other, int lane) {
    const Neighbor low = (*this)[lane];
    const Neighbor high = other[lane];
    const bool swapped = high < low;
    squaredDistances[lane] = swapped ? high.squaredDistance : low.squaredDistance;
    ids[lane] = swapped ? high.id : low.id;
    other.squaredDistances[lane] = swapped ? low.squaredDistance : high.squaredDistance;
    other.ids[lane] = swapped ? low.id : high.id;
    return swapped;
  }
};

/// `Answer` is as in nearest.h.
template <int Capacity, bool Periodic, class Answer, class Stragglers>
struct NearestPacketKernel : NearestQuestion {
  using Keys = NearestKeys<Capacity>;
  /// Nearest first, after the entries that are not in use.
  using Ranking = LaneNeighbor[Capacity];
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
  /// Is called with each probe that the packet could not settle.
  Stragglers stragglers;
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
      prefetchRows(packet.first, segment);
      Keys keys(frame, count, scratch.keys);
      const lanes::Mask found = search(packet, segment, frame, keys, scratch.stream);
      lanes::eachOf(segment & ~found, [&](int lane) { stragglers(packet.first + lane); });
      lanes::sync();
      Ranking ranking;
      settle(packet.first, found, keys, ranking);
      lanes::eachOf(
          found, [&](int lane) { report(packet.first + lane, ranking, lane, scratch.rows[lane]); });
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
      const float cut = rough::min(keys.cut(lane), cap);
      return lanes::has(segment, lane) ? cut : -1;
    };
    const auto cutBits = [&](int lane) {
      const auto bits = bitCast<std::uint32_t>(rough::min(keys.cut(lane), cap));
      return bits & (lanes::has(segment, lane) ? ~0U : 0);
    };

    // The points around the segment on the curve bound the search before the walk starts.
    constexpr int windowTurns = WindowSieve::size / lanes::width;
    const Index window = windowFor(packet, segment);
    if (!Answer::probesAreOwn && dwarfsWindow(frame, window)) {
      return 0;
    }
    stream.startNear(Answer::probesAreOwn ? packet.first : window + WindowSieve::size / 2);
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
    keys.closeTies();
    return segment &
           lanes::vote([&](int lane) { return (keys.cut(lane) < cap) & !keys.lostTies(lane); });
  }

  /// The tree's own probes are the window's middle third.
  OCTANT_INLINE Index windowFor(const Packet& packet, lanes::Mask segment) const {
    if (Answer::probesAreOwn) {
      return packet.first - lanes::width;
    }
    const Index middle = packet.first + (lowestBit(segment) + highestBit(segment)) / 2;
    return placeNear<false>(middle) - WindowSieve::size / 2;
  }

  /// Whether the segment is so wide or so far, beside the points' spacing, that it would only spend
  /// its budget.
  OCTANT_INLINE bool dwarfsWindow(const Frame& frame, Index window) const {
    const auto last = static_cast<Index>(tree.points.size() - 1);
    const Index middle = window + WindowSieve::size / 2;
    const auto at = [&](Index place) { return frame.map(tree.points[place].position); };
    const Vec3f center = at(middle);
    const float span =
        rough::max(rough::squaredLength(at(window < middle ? window : 0) - center),
                   rough::squaredLength(at(lesser(window + WindowSieve::size, last)) - center));
    // At five times the span, a surface has more points in reach than the steps can take.
    return rough::squaredLength(magnitudes(center) + frame.halfWidth) > 25 * span;
  }

  /// Measures the survivors of the lanes `found` in double, and puts them in their true order.
  OCTANT_INLINE void settle(Index first, lanes::Mask found, const Keys& keys,
                            Ranking& ranking) const {
    const auto own = lanes::gather<3>(
        probes.data(), [&](int lane) { return lanes::has(found, lane) ? first + lane : first; });
    // The other lanes get `blank`.
    const auto measure = [&](lanes::Mask wanted, auto placeOf, double blank, LaneNeighbor& result) {
      const auto points = lanes::gather<3>(tree.points.data(), [&](int lane) {
        return placeOf(lane) & (lanes::has(wanted, lane) ? noIndex : 0);
      });
      lanes::each([&](int lane) {
        const TreePoint point = points[lane];
        const double distance = space().squaredDistance(own[lane].position, point.position);
        result.squaredDistances[lane] = lanes::has(wanted, lane) ? distance : blank;
        result.ids[lane] = point.id;
      });
    };
    OCTANT_UNROLL
    for (int i = 0; i < Capacity; ++i) {
      measure(
          i < Capacity - count ? 0 : found, [&](int lane) { return keys.place(i, lane); }, -1,
          ranking[i]);
    }
    while (lanes::any([&](int lane) {
      return orderNeighbors<Capacity>(
          [&](int low, int high) { return ranking[low].orderWith(ranking[high], lane); });
    })) {
    }

    OCTANT_UNROLL_BY(1)
    for (int tie = 0;; ++tie) {
      const lanes::Mask tied =
          found & lanes::vote([&](int lane) { return tie < keys.tieCount(lane); });
      if (tied == 0) {
        return;
      }
      LaneNeighbor spare;
      measure(
          tied, [&](int lane) { return keys.tiePlace(tie, lane); }, infinity, spare);
      lanes::each(
          [&](int lane) { unrolled<Capacity>([&](int i) { ranking[i].orderWith(spare, lane); }); });
    }
  }

  OCTANT_INLINE void report(Index probe, const Ranking& ranking, int lane,
                            Index (&row)[Capacity + 1]) const {
    const int unused = Capacity - count;
    NeighborSummary summary{static_cast<Index>(count)};
    OCTANT_UNROLL
    for (int i = 0; i < Capacity; ++i) {
      row[i] = answer.tagOf(ranking[i].ids[lane]);
    }
    row[Capacity] = probes[probe].id;
    if (answer.needsDistances()) {
      OCTANT_UNROLL
      for (int i = Capacity - 1; i >= 0; --i) {
        if (i < unused) {
          break;
        }
        summary.nearest = ranking[i][lane];
        summary.distanceSum += std::sqrt(summary.nearest.squaredDistance);
      }
    }
    answer(probe, summary, std::sqrt(ranking[Capacity - 1].squaredDistances[lane]),
           [&](int i) { return row[unused + i]; });
  }

  OCTANT_INLINE void prefetchRows(Index first, lanes::Mask segment) const {
    lanes::eachOf(answer.ids().empty() ? 0 : segment, [&](int lane) {
      const std::size_t begin = std::size_t{probes[first + lane].id} * count;
      prefetch(answer.ids()[begin]);
      prefetch(answer.ids()[begin + count - 1]);
    });
  }

  /// Rows lie far apart in the result, so the lanes write each one together.
  OCTANT_INLINE void writeRows(lanes::Mask found, const Scratch& scratch) const {
    if (answer.ids().empty()) {
      return;
    }
    lanes::copyRows<Capacity>(
        found, count, [&](int row) { return &scratch.rows[row][Capacity - count]; },
        [&](int row) { return &answer.ids()[std::size_t{scratch.rows[row][Capacity]} * count]; });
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
