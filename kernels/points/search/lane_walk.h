// One walk of the tree for 32 neighbouring queries, each with a bound of its own. Include it from
// .cu files only.
//
// The walk is in float, and compares squared distances less that to the centre of the node at
// hand. Their rounding then grows with the node's size times the distance, not with the square of
// the distance, so queries from afar still tell the leaves apart. Double measures what is left.
#pragma once

#include "execution/choices.h"
#include "execution/launch.h"
#include "geometry/lane_vec3.h"
#include "points/metric.h"

namespace octant {

/// Few queries are far apart and have little of a walk to share, while a GPU has groups to spare.
inline Index packetSizeFor(const Device& device, std::size_t count) {
  const std::size_t share = divideUp(count, saturatingGroups(device));
  return spreadsSmallWork(device) && share < lanes::width ? static_cast<Index>(share)
                                                          : lanes::width;
}

/// `Best` keeps each lane's nearest points:
///   keepsOne                      a constant
///   count()                       how many, and so the most that it needs of a pile
///   bound(lane)                   the squared distance that another must not exceed
///   seed(lane, query, place)      once, with a place that is likely to be near
///   measure(lane, query, place)   once for each place that may be within the bound
template <class Best>
class LaneWalk {
  /// Both in the frame of the node at hand. A score is gradient . query + squaredNorm.
  struct alignas(16) Spot {
    Vec3f gradient;
    float squaredNorm;
  };
  struct alignas(16) Corners {
    Vec3f low, high;
  };

public:
  struct Scratch {
    Spot spots[lanes::width];
    Corners children[8];
    Index stack[7 * maxOctreeDepth + 1];
  };

  /// The tree is not empty.
  OCTANT_INLINE LaneWalk(const PointTreeView& tree, Best& best, Scratch& scratch)
      : tree_(tree), best_(best), scratch_(scratch) {}

  /// From so far that the whole tree is below the accuracy promised, all points may tie.
  OCTANT_INLINE static bool isASpeck(const PointTreeView& tree, Vec3d query) {
    const PointNode& root = tree.nodes[0];
    return largestMagnitude(root.halfWidth) < 0x1p-44 * largestMagnitude(query - root.center);
  }

  /// The queries are usable. A lane that needs no search has a bound of minus infinity.
  template <class QueryOf>
  OCTANT_INLINE void search(QueryOf queryOf) {
    lanes::each([&](int lane) { queries_.set(lane, queryOf(lane)); });
    seed();
    lanes::once([&] { scratch_.stack[0] = 0; });
    depth_ = 1;
    while (depth_ > 0) {
      lanes::sync();
      const PointNode node = tree_.nodes[scratch_.stack[--depth_]];
      // Bounds have shrunk since the node was stacked.
      if (!enter(node)) {
        continue;
      }
      const Link link = node.firstPoints(best_.count());
      if (!link.isLeaf()) {
        stackChildren(node);
        continue;
      }
      for (Index first = link.first; first < link.end(); first += lanes::width) {
        screen(node, first, static_cast<int>(lesser(link.end() - first, Index{lanes::width})));
      }
    }
  }

private:
  /// Always takes the child that looks nearest.
  OCTANT_INLINE Index guessLeaf(Vec3d query) const {
    Index node = 0;
    for (Link link = tree_.nodes[0].link; !link.isLeaf(); link = tree_.nodes[node].link) {
      double least = infinity;
      OCTANT_UNROLL_BY(1)
      for (Index child = link.first; child < link.end(); ++child) {
        const double squaredGap = tree_.nodes[child].squaredGapTo(query);
        node = squaredGap < least ? child : node;
        least = lesser(least, squaredGap);
      }
    }
    return node;
  }

  /// Starts all lanes near the first, but for those that this is far from.
  OCTANT_INLINE void seed() {
    const Vec3d leader = queries_.from(0);
    const PointNode leaf = tree_.nodes[guessLeaf(leader)];
    const double near = 2 * squaredLength(leader - leaf.center) +
                        64 * squaredLength(convert<double>(leaf.halfWidth));
    lanes::each([&](int lane) {
      const Vec3d query = queries_[lane];
      const bool isFar = lesser(best_.bound(lane), squaredLength(query - leaf.center)) > near;
      best_.seed(lane, query, isFar ? tree_.nodes[guessLeaf(query)].link.first : leaf.link.first);
    });
  }

  /// The lane's squared distance to the box, less that to the origin.
  OCTANT_INLINE float scoreOf(int lane, const Corners& box) const {
    const Vec3f at = offset_[lane];
    const auto along = [](float query, float low, float high, float sum) {
      const float nearest = rough::min(rough::max(query, low), high);
      return rough::mulAdd(nearest, rough::mulAdd(query, -2, nearest), sum);
    };
    return along(at.x, box.low.x, box.high.x,
                 along(at.y, box.low.y, box.high.y, along(at.z, box.low.z, box.high.z, 0)));
  }

  /// Takes the node's frame: its centre as the origin, and about its size as the unit. False if no
  /// lane reaches it.
  OCTANT_INLINE bool enter(const PointNode& node) {
    const auto size = lesser<double>(largestMagnitude(node.halfWidth), 0x1p128);
    scale_ = size > 0 ? inverseOfExponent(static_cast<int>(biasedExponent(size))) : 1;
    const Vec3f half = convert<float>(convert<double>(node.halfWidth) * scale_);
    return lanes::any([&](int lane) {
      const Vec3d offset = queries_[lane] - node.center;
      // Beyond this the allowance for double's rounding is more than any score.
      const auto narrowed = [&](double length) {
        return rough::min(rough::max(static_cast<float>(length * scale_), -0x1p60F), 0x1p60F);
      };
      offset_.set(lane, {narrowed(offset.x), narrowed(offset.y), narrowed(offset.z)});
      // A score takes under 20 roundoffs of this sum. The rest is for the children's boxes, which
      // can stick out where they are as small as the rounding of their centres.
      error_[lane] =
          rough::dotAdd(half * (128 * floatRoundoff), magnitudes(offset_[lane]) + half, 0x1p-60F);
      const double room = best_.bound(lane) - squaredLength(offset) * (1 - 32 * doubleRoundoff);
      // A node too large for float gives NaN here, and is always entered.
      limit_[lane] =
          rough::min(static_cast<float>(room * squared(scale_)) + error_[lane], floatInfinity);
      return !(scoreOf(lane, {half * -1.F, half}) > limit_[lane]);
    });
  }

  /// Those that a lane reaches, with the one that is nearest to any such lane on top.
  OCTANT_INLINE void stackChildren(const PointNode& node) {
    const auto count = static_cast<int>(node.link.count());
    lanes::sync();
    lanes::eachOf(lanes::firstLanes(count), [&](int lane) {
      const PointNode child = tree_.nodes[node.link.first + lane];
      const Vec3d center = child.center - node.center;
      const Vec3d half = convert<double>(child.halfWidth);
      scratch_.children[lane] = {convert<float>((center - half) * scale_),
                                 convert<float>((center + half) * scale_)};
    });
    lanes::sync();

    // Lane i holds the key of child i: 0 if it is not wanted, and else the higher the more it is.
    PerLane<std::uint32_t> keys(0);
    OCTANT_UNROLL_BY(1)
    for (int child = 0; child < count; ++child) {
      const Corners box = scratch_.children[child];
      const std::uint32_t key = lanes::max([&](int lane) {
        const auto room =
            bitCast<std::uint32_t>(rough::min(limit_[lane] - scoreOf(lane, box), floatInfinity));
        // Without a branch, which would keep the CPU's loop from being vectorised.
        return (room / 2 | 8) & ((room >> 31) - 1);
      });
      lanes::eachOf(key != 0 ? 1U << child : 0, [&](int lane) { keys[lane] = key / 8 * 8 + lane; });
    }
    const lanes::Mask wanted = lanes::vote([&](int lane) { return keys[lane] != 0; });
    for (lanes::Mask rest = wanted; rest != 0; rest &= rest - 1) {
      const std::uint32_t key = lanes::from(keys, lowestBit(rest));
      const int below = countBits(wanted & lanes::vote([&](int lane) { return keys[lane] < key; }));
      lanes::once([&] { scratch_.stack[depth_ + below] = node.link.first + key % 8; });
    }
    depth_ += countBits(wanted);
  }

  /// Measures those of the leaf's `count` points from `first` on that may be among a lane's
  /// nearest.
  OCTANT_INLINE void screen(const PointNode& leaf, Index first, int count) {
    lanes::sync();
    lanes::eachOf(lanes::firstLanes(count), [&](int lane) {
      const Vec3f at = convert<float>((tree_.points[first + lane].position - leaf.center) * scale_);
      scratch_.spots[lane] = {at * -2.F, rough::squaredLength(at)};
    });
    lanes::sync();
    const auto scoreOf = [&](int lane, const Spot& spot) {
      return rough::dotAdd(spot.gradient, offset_[lane], spot.squaredNorm);
    };

    PerLane<float> least(floatInfinity);
    OCTANT_UNROLL_BY(4)
    for (int i = 0; i < count; ++i) {
      const Spot spot = scratch_.spots[i];
      lanes::each([&](int lane) { least[lane] = rough::min(scoreOf(lane, spot), least[lane]); });
    }
    const lanes::Mask hopeful = lanes::vote([&](int lane) { return least[lane] <= limit_[lane]; });
    if (hopeful == 0) {
      return;
    }

    // Double can rank two points either way if they are within its rounding of each other.
    lanes::each([&](int lane) {
      const float doubleError = rough::squaredLength(offset_[lane]) * float{32 * doubleRoundoff};
      least[lane] =
          Best::keepsOne ? least[lane] + rough::mulAdd(error_[lane], 2, doubleError) : limit_[lane];
    });
    PerLane<lanes::Mask> candidates(0);
    OCTANT_UNROLL_BY(4)
    for (int i = 0; i < count; ++i) {
      const Spot spot = scratch_.spots[i];
      lanes::each(
          [&](int lane) { candidates[lane] |= scoreOf(lane, spot) > least[lane] ? 0 : 1U << i; });
    }
    lanes::eachOf(hopeful, [&](int lane) {
      for (lanes::Mask rest = candidates[lane]; rest != 0; rest &= rest - 1) {
        best_.measure(lane, queries_[lane], first + lowestBit(rest));
      }
    });
  }

  const PointTreeView& tree_;
  Best& best_;
  Scratch& scratch_;
  int depth_ = 0;
  LaneVec3<double> queries_;

  // In the frame of the node at hand: the queries, the scores that they accept, and the part of
  // those that allows for rounding.
  double scale_ = 1;
  LaneVec3<float> offset_;
  PerLane<float> limit_, error_;
};

} // namespace octant
