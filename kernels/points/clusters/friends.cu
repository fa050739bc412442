// Each core point joins those within the radius at lower places, in a union-find.
//
// Where points are dense their pairs are far too many to visit. So a node that is narrower than the
// radius, a clique, is joined beforehand, and a segment whose points are all in one set skips the
// cliques and points that are in it too.
#include "points/clusters/friends.h"

#include "execution/disjoint_sets.h"
#include "octree/build.h"
#include "points/search/balls.h"

namespace octant {
namespace {

struct alignas(8) NodeCores {
  /// The lowest place of a core point below the node, or noIndex.
  Index first;
  std::uint32_t isClique;
};

Buffer<NodeCores> joinCliques(const SearchSetup& setup, Cores cores, DisjointSets::Joiner join) {
  Device& device = setup.tree().device();
  const PointTreeView tree = setup.tree().view();
  const double widest = greater(setup.radii.uniform - setup.metric.wrapError(), 0.);
  Buffer<NodeCores> buffer(device, tree.nodes.size());
  const auto summaries = buffer.span();
  forEachNodeUpward(device, setup.tree().generationEnds(), [=] OCTANT_HD(Index index) {
    const PointNode node = tree.nodes[index];
    const Link link = node.firstPoints(1);
    const bool isClique = 2 * length(convert<double>(node.halfWidth)) <= widest;
    Index first = noIndex;
    for (Index below = link.first; below < link.end() && (isClique || first == noIndex); ++below) {
      const Index place = !link.isLeaf()     ? summaries[below].first
                          : cores.has(below) ? below
                                             : noIndex;
      first = lesser(first, place);
      if (place != first && place != noIndex) {
        join(first, place);
      }
    }
    summaries[index] = {first, isClique ? 1U : 0U};
  });
  forEach(device, setup.tree().hasPiles() ? tree.points.size() : 0, [=] OCTANT_HD(Index place) {
    if (cores.has(place)) {
      join(tree.runOf(place, tree.points[place]).first, place);
    }
  });
  return buffer;
}

struct Network {
  Cores cores;
  Span<const NodeCores> nodes;
  DisjointSets::Joiner join;
};

/// Takes the core points below a place that may still be strangers to a segment.
struct StrangerSieve : ReachSieve {
  const Network& network;
  Index end;
  /// The root of all the segment's points, or noIndex.
  Index root;

  OCTANT_INLINE bool isStranger(Index place) const {
    return root == noIndex || network.join.rootOf(place) != root;
  }

  OCTANT_INLINE bool takesNode(Index node, Link /*link*/, float squaredGap) const {
    const NodeCores below = network.nodes[node];
    return squaredGap <= limit && below.first < end &&
           (below.isClique == 0 || isStranger(below.first));
  }
  OCTANT_INLINE bool ignores(Index place) const { return place >= end; }
  OCTANT_INLINE bool takesPoint(Index place, const TreePoint& /*point*/, float squaredGap) const {
    return squaredGap <= limit && network.cores.has(place) && isStranger(place);
  }
};

template <bool Periodic>
struct FriendKernel {
  static constexpr int residentGroups = 32;

  struct Scratch {
    CandidateStream::Scratch stream;
    /// Of a batch's candidates.
    Index roots[lanes::width];
  };

  PointTreeView tree;
  Metric metric;
  Radii radii;
  Network network;
  Index begin;

  OCTANT_INLINE Metric space() const { return metric.specialized<Periodic>(); }

  OCTANT_INLINE void operator()(Index group, Scratch& scratch) const {
    const Index first = begin + group * lanes::width;
    // A pile's first point stands for it.
    const lanes::Mask searching = lanes::vote([&](int lane) {
      const Index place = first + lane;
      return place < tree.points.size() && network.cores.has(place) &&
             tree.runOf(place, tree.points[place]).first == place;
    });
    forEachSegment(
        tree.points, space(), first, searching, [&](int /*lane*/) { return radii.uniform; },
        [&](lanes::Mask segment, const Frame& frame) {
          return search(first, segment, frame, scratch);
        });
  }

  /// False if the segment had better be halved.
  OCTANT_INLINE bool search(Index first, lanes::Mask segment, const Frame& frame,
                            Scratch& scratch) const {
    const Balls balls(frame, space(), radii, &tree.points[first], segment,
                      [&](int /*lane*/) { return radii.uniform; });
    const float reach = rough::sqrt(balls.squaredReach);
    const int unitedLimit = stepLimitFor(frame, segment, reach, reach);

    CandidateStream stream(tree, frame, 1, scratch.stream);
    stream.startNear(first);
    PerLane<Index> roots;
    lanes::each([&](int lane) { roots[lane] = first + lane; });
    while (!stream.isDone()) {
      const Index root = updateRoots(roots, segment);
      // One point that stays apart must not make the others visit all their pairs.
      const bool isDivided = root == noIndex && countBits(segment) > 1;
      const int stepLimit = isDivided ? lesser(unitedLimit, +wideSegmentSteps) : unitedLimit;
      if (stream.steps() >= stepLimit) {
        return false;
      }
      const StrangerSieve sieve{ReachSieve(balls.squaredReach), network,
                                first + highestBit(segment), root};
      const CandidateStream::Batch batch = stream.next(sieve, stepLimit);
      befriend(first, batch, balls.test<true>(batch), roots, scratch.roots);
    }
    return true;
  }

  /// Returns the root that the whole segment has, or noIndex.
  OCTANT_INLINE Index updateRoots(PerLane<Index>& roots, lanes::Mask segment) const {
    lanes::eachOf(segment, [&](int lane) { roots[lane] = network.join.rootOf(roots[lane]); });
    const Index root = lanes::from(roots, lowestBit(segment));
    return lanes::vote([&](int lane) { return roots[lane] == root; }) == segment ? root : noIndex;
  }

  /// Each candidate's root is looked up once for all lanes, and most are then no strangers.
  OCTANT_INLINE void befriend(Index first, const CandidateStream::Batch& batch,
                              const Balls::Hits& hits, PerLane<Index>& roots,
                              Index* candidateRoots) const {
    lanes::eachOf(lanes::bitwiseOr([&](int lane) { return hits.possible[lane]; }),
                  [&](int lane) { candidateRoots[lane] = network.join.rootOf(batch.place(lane)); });
    lanes::sync();
    lanes::eachOf(lanes::vote([&](int lane) { return hits.possible[lane] != 0; }), [&](int lane) {
      const Index place = first + lane;
      for (lanes::Mask mask = hits.possible[lane]; mask != 0; mask &= mask - 1) {
        const int i = lowestBit(mask);
        if (candidateRoots[i] != roots[lane] && batch.place(i) < place &&
            (hits.sure[lane] != 0 || areFriends(place, batch.place(i)))) {
          roots[lane] = network.join.joinRoots(roots[lane], candidateRoots[i]);
        }
      }
    });
    lanes::sync();
  }

  OCTANT_INLINE bool areFriends(Index place, Index other) const {
    const Vec3d a = tree.points[place].position;
    const Vec3d b = tree.points[other].position;
    return radii.reaches(radii.uniform, a, b, space().squaredDistance(a, b));
  }
};

} // namespace

Buffer<Index> joinFriends(const SearchSetup& setup, Cores cores, const Progress& progress) {
  const PointTree& tree = setup.tree();
  DisjointSets sets(tree.device(), tree.size());
  const Buffer<NodeCores> nodes = joinCliques(setup, cores, sets.joiner());
  const Network network{cores, nodes.view(), sets.joiner()};
  launchPackets(setup, tree.size(), progress, [&](auto periodic, Index first) {
    using Kernel = FriendKernel<decltype(periodic)::value>;
    return Kernel{tree.view(), setup.metric, setup.radii, network, first};
  });
  return sets.roots();
}

} // namespace octant
