// The nearest point for 32 neighbouring queries, which share one walk of the tree.
//
// The walk is in float, and compares squared distances less that to the centre of the node at
// hand. Their rounding then grows with the node's size times the distance, not with the square of
// the distance, so queries from afar still tell the leaves apart. Double measures what is left.
#pragma once

#include "geometry/lane_vec3.h"
#include "points/metric.h"

namespace octant {

class NearestPointPacket {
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
  OCTANT_INLINE NearestPointPacket(const PointTreeView& tree, Scratch& scratch)
      : tree_(tree), scratch_(scratch) {}

  template <class QueryOf>
  OCTANT_INLINE void search(QueryOf queryOf, double squaredLimit) {
    lanes::each([&](int lane) { load(lane, queryOf(lane), squaredLimit); });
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
      const Link link = node.firstPoints(1);
      if (!link.isLeaf()) {
        stackChildren(node);
        continue;
      }
      for (Index first = link.first; first < link.end(); first += lanes::width) {
        screen(node, first, static_cast<int>(lesser(link.end() - first, Index{lanes::width})));
      }
    }
  }

  /// In the tree's order, or noIndex.
  OCTANT_INLINE Index nearestPlace(int lane) const { return place_[lane]; }

private:
  OCTANT_INLINE Vec3d query(int lane) const { return {x_[lane], y_[lane], z_[lane]}; }

  /// A lane that needs no search gets a bound that nothing meets.
  OCTANT_INLINE void load(int lane, Vec3d query, double squaredLimit) {
    const bool usable = isUsable(query);
    // From so far that the whole tree is below the accuracy promised, all points may tie, and
    // measuring them all would gain nothing.
    const PointNode& root = tree_.nodes[0];
    const bool treeIsASpeck =
        largestMagnitude(root.halfWidth) < 0x1p-44 * largestMagnitude(query - root.center);
    x_[lane] = usable ? query.x : 0;
    y_[lane] = usable ? query.y : 0;
    z_[lane] = usable ? query.z : 0;
    bound_[lane] = usable && !treeIsASpeck ? squaredLimit : -infinity;
    place_[lane] = usable && treeIsASpeck ? 0 : noIndex;
  }

  OCTANT_INLINE void measure(int lane, Index place) {
    const TreePoint point = tree_.points[place];
    const double squaredDistance = squaredLength(query(lane) - point.position);
    if (squaredDistance < bound_[lane] ||
        (squaredDistance == bound_[lane] &&
         (place_[lane] == noIndex || point.id < tree_.points[place_[lane]].id))) {
      bound_[lane] = squaredDistance;
      place_[lane] = place;
    }
  }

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

  /// Bounds all lanes by a point near the first, and those that it is far from by one of their own.
  OCTANT_INLINE void seed() {
    const Vec3d leader{lanes::from(x_, 0), lanes::from(y_, 0), lanes::from(z_, 0)};
    const PointNode leaf = tree_.nodes[guessLeaf(leader)];
    const double near = 2 * squaredLength(leader - leaf.center) +
                        64 * squaredLength(convert<double>(leaf.halfWidth));
    lanes::each([&](int lane) {
      measure(lane, leaf.link.first);
      if (bound_[lane] > near) {
        measure(lane, tree_.nodes[guessLeaf(query(lane))].link.first);
      }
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
      const Vec3d offset = query(lane) - node.center;
      // Beyond this the allowance for double's rounding is more than any score.
      const auto narrowed = [&](double length) {
        return rough::min(rough::max(static_cast<float>(length * scale_), -0x1p60F), 0x1p60F);
      };
      offset_.set(lane, {narrowed(offset.x), narrowed(offset.y), narrowed(offset.z)});
      // A score takes under 20 roundoffs of this sum. The rest is for the children's boxes, which
      // can stick out where they are as small as the rounding of their centres.
      error_[lane] =
          rough::dotAdd(half * (128 * floatRoundoff), magnitudes(offset_[lane]) + half, 0x1p-60F);
      const double room = bound_[lane] - squaredLength(offset) * (1 - 32 * doubleRoundoff);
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

  /// Measures those of the leaf's `count` points from `first` on that may be a lane's nearest.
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
      least[lane] += rough::mulAdd(error_[lane], 2, doubleError);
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
        measure(lane, first + lowestBit(rest));
      }
    });
  }

  const PointTreeView& tree_;
  Scratch& scratch_;
  int depth_ = 0;

  PerLane<double> x_, y_, z_;
  /// The nearest point so far, and the squared distance that another must not exceed.
  PerLane<Index> place_;
  PerLane<double> bound_;

  // In the frame of the node at hand: the queries, the scores that they accept, and the part of
  // those that allows for rounding.
  double scale_ = 1;
  LaneVec3<float> offset_;
  PerLane<float> limit_, error_;
};

} // namespace octant
