// The nearest neighbours of a packet of points, for counts that fit in registers.
#pragma once

#include "execution/algorithms.h"
#include "points/nearest_keys.h"
#include "points/summary.h"

namespace octant {

template <int Capacity, int R=12>
struct NearestPacketKernel {
  using Keys = NearestKeys<Capacity>;
  static constexpr int residentGroups = R;
  /// Walks that take longer than this are spanning a void or a crowd.
  static constexpr int stepBudget = 160;

  struct Scratch {
    union {
      CandidateStream::Scratch stream;
      /// A lane's neighbours' ids, and last its own. The odd length spreads them over the banks.
      Index rows[lanes::width][Capacity + 1];
    };
    typename Keys::Scratch keys;
  };

  struct Findings {
    NeighborSummary summary;
    Neighbor farthest;
  };

  PointTreeView tree;
  Metric metric;
  int count;
  NeighborResults<Span> results;
  /// The places of the points that the packet could not settle.
  Appender<Index> stragglers;
  Index begin;

  OCTANT_INLINE void operator()(Index group, Scratch& scratch) const {
    const Packet packet(tree, begin + group * lanes::width, 0);
    COUNT(6,1);
    // A point in a large enough pile has its neighbours at hand.
    const lanes::Mask piled = packet.occupied & lanes::vote([&](int lane) {
                                const Index pile = lanes::has(packet.occupied, lane)
                                                       ? tree.points[packet.first + lane].pile
                                                       : noIndex;
                                return pile != noIndex && tree.nodes[pile].link.count() > static_cast<Index>(count);
                              });
    if (piled != 0) {
      answerFromPiles(packet.first, piled);
    }
    for (lanes::Mask pending = packet.occupied & ~piled; pending != 0;) {
      COUNT(5,1);
      const lanes::Mask segment = packet.segmentOf(pending);
      pending ^= segment;
      const Frame frame(tree, metric, packet, segment);
      Keys keys(frame, count, scratch.keys);
      const lanes::Mask found = search(packet, segment, frame, keys, scratch.stream);
      lanes::eachOf(segment & ~found, [&](int lane) { COUNT(7,1); stragglers(packet.first + lane); });
      lanes::sync();
      lanes::eachOf(found, [&](int lane) { settle(packet.first + lane, keys, lane, scratch.rows[lane]); });
      lanes::sync();
      writeRows(found, scratch);
    }
  }

  /// Returns the lanes whose keys and ties hold all their nearest.
  OCTANT_INLINE lanes::Mask search(const Packet& packet, lanes::Mask segment, const Frame& frame, Keys& keys,
                                   CandidateStream::Scratch& scratch) const {
    CandidateStream stream(tree, frame, count + 1, scratch);
    Screen screen(frame);
    float cap = squared(rough::max(rough::min(frame.periodicReach(), Frame::horizon / 1024), 0));
    const auto cutOf = [&](int lane) { return lanes::has(segment, lane) ? rough::min(keys.cut(lane), cap) : -1; };
    const auto cutBits = [&](int lane) { return bitCast<std::uint32_t>(rough::max(cutOf(lane), 0)); };

    // The packet itself and the two beside it on the curve bound the search before the walk starts.
    constexpr int windowTurns = 3;
    const Index window = packet.first - lanes::width;
    OCTANT_UNROLL_BY(1)
    for (int turn = 0; !stream.isDone(); ++turn) {
      if (!keys.hasRoomForBatch() || stream.steps() >= stepBudget) {
        return 0;
      }
      if (turn == windowTurns) {
        // One remote lane must not make the whole segment reach far.
        const std::uint32_t mean = lanes::sum([&](int lane) { return cutBits(lane) / lanes::width; }) /
                                   countBits(segment) * lanes::width;
        cap = rough::min(rough::max(9 * bitCast<float>(mean), 16), cap);
      }
      const CandidateStream::Batch batch =
          turn < windowTurns
              ? stream.run(window + (turn + 1) % windowTurns * lanes::width)
              : stream.next(bitCast<float>(lanes::max(cutBits)), window, windowTurns * lanes::width, stepBudget);
      PerLane<lanes::Mask> masks;
      if (turn == 0) {
        lanes::each([&](int lane) { masks[lane] = lanes::has(segment, lane) ? packet.occupied ^ 1U << lane : 0; });
      } else {
        lanes::each([&](int lane) { screen.setBall(lane, cutOf(lane)); });
        masks = screen.test(batch.candidates, [](int /*lane*/, float /*excess*/) {});
      }
      keys.absorb(batch, masks);
    }
    return segment & lanes::vote([&](int lane) { return (keys.cut(lane) < cap) & !keys.lostTies(lane); });
  }

  OCTANT_INLINE Neighbor measure(Vec3d own, Index other) const {
    const TreePoint point = tree.points[other];
    return {metric.squaredDistance(own, point.position), point.id};
  }

  /// Measures a lane's survivors in double. Mostly they prove to be in their true order.
  OCTANT_INLINE void settle(Index place, const Keys& keys, int lane, Index (&row)[Capacity + 1]) const {
    const TreePoint own = tree.points[place];
    OCTANT_UNROLL
    for (int i = 0; i < Capacity; ++i) {
      row[i] = keys.place(i, lane);
    }
    Findings findings{{static_cast<Index>(count)}, {-1, 0}};
    bool sorted = keys.tieCount(lane) == 0;
    OCTANT_UNROLL_BY(2)
    for (int i = Capacity - count; i < Capacity; ++i) {
      const Neighbor neighbor = measure(own.position, row[i]);
      row[i] = neighbor.id;
      sorted &= findings.farthest < neighbor;
      findings.farthest = neighbor;
      findings.summary.nearest = lesser(findings.summary.nearest, neighbor);
      findings.summary.distanceSum += distanceIfSummed(neighbor);
    }
    if (!sorted) {
      reorder(own.position, place, keys, lane, row, findings);
    }
    row[Capacity] = own.id;
    findings.summary.write(results, own.id, std::sqrt(findings.farthest.squaredDistance));
  }

  OCTANT_INLINE double distanceIfSummed(const Neighbor& neighbor) const {
    return results.meanDistance.empty() ? 0 : std::sqrt(neighbor.squaredDistance);
  }

  /// Sorts the survivors and the ties by their true order, and corrects the row and the findings.
  OCTANT_INLINE void reorder(Vec3d own, Index place, const Keys& keys, int lane, Index (&row)[Capacity + 1],
                             Findings& findings) const {
    const auto order = [](Neighbor& low, Neighbor& high) {
      const bool swapped = high < low;
      const Neighbor least{swapped ? high.squaredDistance : low.squaredDistance, swapped ? high.id : low.id};
      high = {swapped ? low.squaredDistance : high.squaredDistance, swapped ? low.id : high.id};
      low = least;
      return swapped;
    };
    // This runs for every point of a lattice, and must fit the GPU's instruction cache together
    // with the search. Hence a copy without the periodic code, and a sort that is a short loop.
    const int unused = Capacity - count;
    Neighbor nearest[Capacity];
    const auto measureAll = [&](const Metric& space) {
      OCTANT_UNROLL
      for (int i = 0; i < Capacity; ++i) {
        const TreePoint point = tree.points[i < unused ? place : keys.place(i, lane)];
        nearest[i] = {space.squaredDistance(own, point.position), point.id};
        nearest[i].squaredDistance = i < unused ? -1 : nearest[i].squaredDistance;
      }
    };
    if (metric.isPeriodic()) {
      measureAll(metric);
    } else {
      measureAll(Metric());
    }
    for (bool moving = true; moving;) {
      moving = false;
      OCTANT_UNROLL
      for (int i = 1; i < Capacity; i += 2) {
        order(nearest[i - 1], nearest[i]);
      }
      OCTANT_UNROLL
      for (int i = 2; i < Capacity; i += 2) {
        moving |= order(nearest[i - 1], nearest[i]);
      }
    }
    OCTANT_UNROLL_BY(1)
    for (int tie = keys.tieCount(lane) - 1; tie >= 0; --tie) {
      const Neighbor entering = measure(own, keys.tiePlace(tie, lane));
      Neighbor leaving = entering;
      OCTANT_UNROLL
      for (Neighbor& neighbor : nearest) {
        order(neighbor, leaving);
      }
      findings.summary.nearest = lesser(findings.summary.nearest, entering);
      findings.summary.distanceSum += distanceIfSummed(entering) - distanceIfSummed(leaving);
    }
    OCTANT_UNROLL
    for (int i = 0; i < Capacity; ++i) {
      row[i] = nearest[i].id;
    }
    findings.farthest = nearest[Capacity - 1];
  }

  /// Rows lie far apart in the result, so the lanes write each one together.
  OCTANT_INLINE void writeRows(lanes::Mask found, const Scratch& scratch) const {
    if (results.ids.empty()) {
      return;
    }
    OCTANT_UNROLL_BY(2)
    for (int firstRow = 0; firstRow < lanes::width; firstRow += lanes::width / Capacity) {
      lanes::each([&](int lane) {
        const int row = firstRow + lane / Capacity;
        const int column = lane % Capacity;
        if (column < count && lanes::has(found, row)) {
          results.ids[std::size_t{scratch.rows[row][Capacity]} * count + column] =
              static_cast<std::int32_t>(scratch.rows[row][Capacity - count + column]);
        }
      });
    }
  }

  OCTANT_INLINE void answerFromPiles(Index first, lanes::Mask piled) const {
    const auto neighborOf = [&](Index place, int rank) {
      const Index other = tree.nodes[tree.points[place].pile].link.first + rank;
      return tree.points[other < place ? other : other + 1].id;
    };
    lanes::eachOf(piled, [&](int lane) {
      const NeighborSummary summary{static_cast<Index>(count), 0, {0, neighborOf(first + lane, 0)}};
      summary.write(results, tree.points[first + lane].id, 0);
    });
    for (; piled != 0 && !results.ids.empty(); piled &= piled - 1) {
      const Index place = first + lowestBit(piled);
      lanes::eachOf(lanes::firstLanes(count), [&](int lane) {
        results.ids[std::size_t{tree.points[place].id} * count + lane] =
            static_cast<std::int32_t>(neighborOf(place, lane));
      });
    }
  }
};

} // namespace octant
