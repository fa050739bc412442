// The nearest points of a tree around each probe. Include it from .cu files only.
//
// An answer says what becomes of them:
//   probesAreOwn, mayBePeriodic      constants; one of the tree's own points is not its neighbour
//   needsDistances()                 if false, a summary may hold only its count
//   ids()                            if not empty, gets a row of ids for each probe, by its id
//   tagOf(id)                        what it needs of a neighbour: the id itself for ids()
//
// It is called once for each probe, with (probe, summary, radius, tagAt). Tag 0 is the nearest's.
// One whose probes are not the tree's own is not periodic, and has neither distances nor ids.
#pragma once

#include "points/search/nearest_afar.h"
#include "points/search/nearest_packet.h"
#include "points/search/nearest_solo.h"
#include "points/search/setup.h"

namespace octant {

template <class Answer>
struct NearestSearch {
  /// Of the probes that one group takes in turn, where each has a whole group.
  static constexpr std::size_t longestRun = 32;

  Device& device;
  NearestQuestion question;
  Answer answer;

  template <int Capacity, class Stragglers>
  void runNearby(Index first, Index size, const Stragglers& stragglers) const {
    question.metric.specialize([&](auto periodic) {
      constexpr bool wraps = Answer::mayBePeriodic && decltype(periodic)::value;
      using Kernel = NearestPacketKernel<Capacity, wraps, Answer, Stragglers>;
      forEachGroup(device, divideUp(size, lanes::width),
                   Kernel{question, answer, stragglers, first});
    });
  }

  template <int Capacity>
  void runInPackets(Index first, Index size) const {
    UnorderedList<Index> stragglers(device, size);
    if constexpr (Answer::probesAreOwn) {
      runNearby<Capacity>(first, size, stragglers.appender());
    } else {
      auto left = Buffer<lanes::Mask>::filled(device, divideUp(size, lanes::width), 0);
      runNearby<Capacity>(first, size, ProbeMarker{left.span(), first});
      const NearestAfarKernel<Capacity, Answer> afar{
          question, answer, left.view(), stragglers.appender(), first, packetSizeFor(device, size)};
      forEachGroup(device, left.size() * afar.groupsPerPacket(), afar);
    }
    forEachGroup(device, stragglers.count.view(), size,
                 NearestSoloKernel<128, Answer>{question, answer, stragglers.items.view(), first,
                                                first + size, 1});
  }

  template <int MostCount>
  void runAlone(Index first, Index size) const {
    const auto runLength =
        static_cast<Index>(lesser(size / saturatingGroups(device) + 1, longestRun));
    forEachGroup(
        device, divideUp(size, runLength),
        NearestSoloKernel<MostCount, Answer>{question, answer, {}, first, first + size, runLength});
  }

  void operator()(Index first, Index size) const {
    if (question.count <= 16) {
      runInPackets<16>(first, size);
    } else if (question.count <= NeighborSearch::maxCountInPackets) {
      runInPackets<NeighborSearch::maxCountInPackets>(first, size);
    } else if (question.count <= 128) {
      runAlone<128>(first, size);
    } else if (question.count <= 384) {
      runAlone<384>(first, size);
    } else {
      runAlone<NeighborSearch::maxCount>(first, size);
    }
  }
};

/// The tree has points, unless there are no probes.
template <class Answer>
void searchNearest(const SearchSetup& setup, Probes probes, int count, const Answer& answer,
                   const Progress& progress) {
  const PointTree& tree = setup.tree();
  runInSlices(
      tree.device(), probes.size(), progress,
      NearestSearch<Answer>{tree.device(), {tree.view(), probes, setup.metric, count}, answer});
}

} // namespace octant
