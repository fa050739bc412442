#include "points/search/pairs.h"

#include "execution/algorithms.h"

namespace octant {

Buffer<NeighborPair> collectPairs(const PointTree& tree,
                                  const std::function<void(std::size_t)>& admit,
                                  const std::function<void(const PairWriter&)>& writePairs) {
  Device& device = tree.device();
  auto offsets = Buffer<std::uint64_t>::filled(device, tree.size() + std::size_t{1}, 0);
  writePairs({offsets.span(), {}, {}});
  device.exclusiveScan(offsets.span().data(), offsets.size());
  const std::size_t count = downloadOne(offsets, tree.size());
  if (admit) {
    admit(count);
  }

  Buffer<Index> lowBuffer(device, count);
  Buffer<Index> highBuffer(device, count);
  if (count > 0) {
    writePairs({offsets.span(), lowBuffer.span(), highBuffer.span()});
  }
  offsets = {};
  sortByKey(highBuffer, lowBuffer, bitsFor(tree.inputSize()));
  sortByKey(lowBuffer, highBuffer, bitsFor(tree.inputSize()));
  const auto lows = lowBuffer.view();
  const auto highs = highBuffer.view();
  return tabulate<NeighborPair>(device, count, [=] OCTANT_HD(std::size_t i) {
    return NeighborPair{lows[i], highs[i]};
  });
}

} // namespace octant
