#include "octree/build.h"

namespace octant {
namespace {

/// What the host needs to know of a round of splitting. It is read once, at the end.
struct Tally {
  /// The nodes that the round began with, and then those added by each of its steps.
  Index nodes[keyLevels + 1];
  Index itemCount;
  Index crowdedLeaves;
};

/// Splits the nodes that the step before added. A lane group takes four of them at a time, and
/// each lane finds where one octant's items end.
struct SplitStep {
  using Scratch = NoScratch;
  static constexpr int residentGroups = 64;
  static constexpr int nodesAtOnce = lanes::width / 8;

  Span<Link> links;
  Span<const std::uint32_t> keys;
  Span<Tally> tally;
  Index leafSize;
  int step;
  Index groupCount;

  OCTANT_INLINE void operator()(Index group, Scratch& /*scratch*/) const {
    Index begin = 0;
    for (int earlier = 0; earlier < step; ++earlier) {
      begin += tally[0].nodes[earlier];
    }
    const Index end = begin + tally[0].nodes[step];
    for (std::size_t first = begin + group * nodesAtOnce; first < end;
         first += groupCount * nodesAtOnce) {
      split(static_cast<Index>(first), end);
    }
  }

  /// The key bits in which a leaf's items differ, if it is to be split.
  OCTANT_INLINE std::uint32_t differingBits(Link link) const {
    return link.isLeaf() && link.count() > leafSize ? keys[link.first] ^ keys[link.end() - 1] : 0;
  }

  OCTANT_INLINE void split(Index firstNode, Index endNode) const {
    PerLane<Index> begins(0);
    PerLane<Index> ends(0);
    lanes::each([&](int lane) {
      const Index node = firstNode + lane / 8;
      const Link link = node < endNode ? links[node] : Link{};
      if (const std::uint32_t differing = differingBits(link)) {
        // Starting at the first octant that differs skips chains of single children.
        const int shift = highestBit(differing) / 3 * 3;
        const auto octant = static_cast<std::uint32_t>(lane % 8);
        begins[lane] = link.first;
        ends[lane] = partitionPoint(link.first, link.end(), [&](Index item) {
          return (keys[item] >> shift) % 8 <= octant;
        });
      }
    });
    const PerLane<Index> previousEnds = lanes::previous(ends);
    const lanes::Mask occupied = lanes::vote([&](int lane) {
      begins[lane] = lane % 8 == 0 ? begins[lane] : previousEnds[lane];
      return begins[lane] < ends[lane];
    });
    if (occupied == 0) {
      return;
    }

    PerLane<Index> reserved(0);
    lanes::once([&] {
      reserved[0] = atomic::add(tally[0].nodes[step + 1], static_cast<Index>(countBits(occupied)));
    });
    const Index firstChild = endNode + lanes::from(reserved, 0);
    lanes::sync();
    lanes::each([&](int lane) {
      const Index child = firstChild + lanes::rank(occupied, lane);
      if (lanes::has(occupied, lane)) {
        addLeaf(child, begins[lane], ends[lane]);
      }
      const auto childCount = static_cast<Index>(countBits(occupied >> lane & 0xffU));
      if (lane % 8 == 0 && childCount > 0) {
        links[firstNode + lane / 8] = Link::toNodes(child, childCount);
      }
    });
  }

  OCTANT_INLINE void addLeaf(Index node, Index begin, Index end) const {
    links[node] = Link::toItems(begin, end - begin);
    if (end - begin > leafSize && keys[begin] == keys[end - 1]) {
      atomic::store(tally[0].crowdedLeaves, 1U);
    }
  }
};

/// Makes the root, over the items that have a usable position.
void plantRoot(Device& device, const SplitStep& splitter) {
  forEach(device, 1, [=] OCTANT_HD(Index) {
    const Index count =
        partitionPoint(0, static_cast<Index>(splitter.keys.size()),
                       [&](Index item) { return splitter.keys[item] != unusableKey; });
    splitter.tally[0].itemCount = count;
    splitter.tally[0].nodes[0] = count > 0 ? 1 : 0;
    splitter.addLeaf(0, 0, count);
  });
}

void resume(Device& device, Span<Tally> tally, Index itemCount, Index nodeCount) {
  forEach(device, 1, [=] OCTANT_HD(Index) {
    tally[0].itemCount = itemCount;
    tally[0].nodes[0] = nodeCount;
  });
}

/// The links were given room for the worst case, which is about ten times what most trees take.
void trimLinks(Octree& tree) {
  const auto links = tree.links.view();
  tree.links = tabulate<Link>(tree.links.device(), tree.nodeCount(),
                              [=] OCTANT_HD(Index node) { return links[node]; });
}

} // namespace

Buffer<std::uint32_t> keysByPlace(Device& device, std::size_t count, Index leafSize) {
  return tabulate<std::uint32_t>(device, count,
                                 [=] OCTANT_HD(Index place) { return place / leafSize; });
}

bool splitLeaves(Octree& tree, const Buffer<std::uint32_t>& keys, Index leafSize) {
  Device& device = keys.device();
  const bool isNew = tree.links.empty();
  if (isNew) {
    // Every inner node has at least two children.
    tree.links = Buffer<Link>(device, 2 * keys.size());
  }
  auto tallyBuffer = Buffer<Tally>::filled(device, 1, 0);
  SplitStep splitter{tree.links.span(), keys.view(), tallyBuffer.span(), leafSize, 0, 0};
  if (isNew) {
    plantRoot(device, splitter);
  } else {
    resume(device, tallyBuffer.span(), tree.itemCount, tree.nodeCount());
  }

  std::size_t mostNodes = greater(tree.nodeCount(), 1U);
  for (; splitter.step < keyLevels; ++splitter.step) {
    splitter.groupCount = static_cast<Index>(
        lesser(divideUp(mostNodes, SplitStep::nodesAtOnce), saturatingGroups(device)));
    forEachGroup(device, splitter.groupCount, splitter);
    mostNodes = lesser(mostNodes, keys.size() / leafSize + 1) * 8;
  }

  const Tally tally = downloadOne(tallyBuffer);
  tree.itemCount = tally.itemCount;
  for (int step = isNew ? 0 : 1; step <= keyLevels && tally.nodes[step] > 0; ++step) {
    tree.generationEnds.push_back(tree.nodeCount() + tally.nodes[step]);
  }
  if (tally.crowdedLeaves == 0) {
    trimLinks(tree);
  }
  return tally.crowdedLeaves != 0;
}

} // namespace octant
