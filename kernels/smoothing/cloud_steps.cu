#include "smoothing/cloud_steps.h"

namespace octant {
namespace {

/// Of the device's memory, the most that the lists may take.
constexpr double listShare = 0.125;

struct Record {
  /// The entries so far.
  using Tally = Index;

  NearestLists lists;

  OCTANT_INLINE static Tally start(Index /*place*/, double /*radius*/) { return 0; }

  OCTANT_INLINE void add(Tally& tally, Index place, Link run, double squaredDistance) const {
    const std::size_t slot = lists.slotOf(place, tally++);
    lists.places[slot] = run.first;
    lists.squaredDistances[slot] = squaredDistance;
  }

  OCTANT_INLINE void finish(Tally /*tally*/, Index place, double radius) const {
    lists.radii[place] = radius;
  }
};

NeighborSearch nearest(int count) {
  NeighborSearch search;
  search.count = count;
  return search;
}

} // namespace

CloudSteps::CloudSteps(const PointTree& tree, int count, std::size_t stepCount)
    : values(tree.device(), tree.size()),
      spare_(tree.device(), tree.size()),
      neighborhoods_(tree, nearest(count)) {
  Device& device = tree.device();
  const Index length = lesser(static_cast<Index>(count) + 1, tree.size());
  const std::size_t slots = divideUp(values.size(), lanes::width) * lanes::width * length;
  const auto bytes = static_cast<double>(slots * (sizeof(Index) + sizeof(double)));
  if (stepCount > 1 && bytes <= listShare * static_cast<double>(device.capacity())) {
    places_ = Buffer<Index>(device, slots);
    squaredDistances_ = Buffer<double>(device, slots);
    radii_ = Buffer<double>(device, tree.size());
    lists_ = {length, places_.span(), squaredDistances_.span(), radii_.span()};
  }
}

void CloudSteps::list(const Progress& progress) {
  neighborhoods_.reduceNearest(Record{lists_}, progress);
  areListed_ = true;
}

} // namespace octant
