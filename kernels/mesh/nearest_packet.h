// The nearest triangle for 32 neighbouring points, which share one walk of the tree.
//
// The walk is in float. Each lane keeps an upper bound on its distance and lists the triangles
// whose lower bound does not exceed it; only those few are measured in double.
#pragma once

#include "geometry/lane_vec3.h"
#include "mesh/nearest_triangle.h"

namespace octant {

class NearestPacket {
  static constexpr Index chunk = 8;
  static constexpr int candidateCapacity = 2 * chunk;
  /// Past these a lane, or the whole packet, is better served by a search of its own.
  static constexpr int measurementBudget = 512;
  static constexpr int leafBudget = 1 << 13;

public:
  /// The reach of a lane that has no bound yet. Its square is finite.
  static constexpr float unbounded = 0x1p62F;

  struct Scratch {
    union {
      BoxNode nodes[8];
      TriangleSketch sketches[chunk];
    } stage;
    Index stack[7 * maxOctreeDepth];
    Index candidates[candidateCapacity][lanes::width];
  };

  /// `pointOf(lane)` may be unusable, which leaves that lane idle.
  template <class PointOf>
  OCTANT_INLINE NearestPacket(const TriangleTreeView& tree, Scratch& scratch, PointOf pointOf,
                              double maxDistance)
      : tree_(tree), scratch_(scratch) {
    const auto maxReach =
        static_cast<float>(lesser(maxDistance * tree.boxes.space.scale * (1 + 0x1p-23), double{unbounded}));
    lanes::each([&](int lane) {
      const Vec3d point = pointOf(lane);
      const Vec3d mapped = tree.boxes.space.map(point);
      // Farther out float tells no triangles apart, and overflows could pass for distances.
      const bool inRange = isUsable(point) && largestMagnitude(mapped) < 0x1p40;
      const SplitPoint parts = split(inRange ? mapped : Vec3d{0, 0, 0});
      high_.set(lane, parts.high);
      low_.set(lane, parts.low);
      slack_[lane] = splitError(parts);
      reach_[lane] = maxReach;
      limit_[lane] = inRange ? thresholdFor(maxReach, slack_[lane]) : retired;
    });
  }

  /// `hint` is a leaf that is likely near, or noIndex.
  template <class PointOf>
  OCTANT_INLINE void search(Index hint, PointOf pointOf) {
    hint_ = hint;
    node_ = hint != noIndex ? hint : 0;
    anchor_ = tree_.boxes.nodes[node_].anchor;
    radius_ = tree_.boxes.nodes[node_].box.radius;
    if (node_ != 0) {
      push(0);
    }
    bool walking = true;
    while (walking) {
      walking = walkUntilCrowded();
      measureCandidates(pointOf);
    }
  }

  /// If so, the lane's answer is not final, but within its reach.
  OCTANT_INLINE bool gaveUp(int lane) const { return limit_[lane] == retired; }
  OCTANT_INLINE float reach(int lane) const { return reach_[lane]; }
  OCTANT_INLINE const NearestTriangle& nearest(int lane) const { return nearest_[lane]; }
  /// For the packet that follows this one along the curve.
  OCTANT_INLINE Index hintForNext() const { return lanes::from(nearestLeaf_, lanes::width - 1); }

private:
  static constexpr float retired = -1;

  /// The largest float squared distance that a true distance of `reach` can come out as.
  OCTANT_INLINE static float thresholdFor(float reach, float error) {
    return squared(rough::mulAdd(reach, 1 + distanceRoundoff, error));
  }

  OCTANT_INLINE SplitPoint point(int lane) const { return {high_[lane], low_[lane]}; }

  OCTANT_INLINE void push(Index node) {
    lanes::once([&] { scratch_.stack[depth_] = node; });
    ++depth_;
  }

  OCTANT_INLINE void aimAtAnchor() {
    lanes::each([&](int lane) { offset_.set(lane, anchor_.offsetTo(point(lane))); });
  }

  /// False once the walk is over; true if it paused because a list of candidates may overflow.
  OCTANT_INLINE bool walkUntilCrowded() {
    aimAtAnchor();
    while (true) {
      if (!anchor_.link.isLeaf()) {
        if (enterNearestChild()) {
          continue;
        }
      } else {
        while (anchor_.link.count() > 0) {
          if (lanes::any([&](int lane) { return listed_[lane] > candidateCapacity - int{chunk}; })) {
            return true;
          }
          screenTriangles();
        }
        if (++leavesSeen_ == leafBudget) {
          limit_ = PerLane<float>(+retired);
          return false;
        }
      }
      if (!popWantedNode()) {
        return false;
      }
    }
  }

  /// Stacks the other children that a lane wants, the farthest first. False if none is wanted.
  OCTANT_INLINE bool enterNearestChild() {
    const Index first = anchor_.link.first;
    const Index count = anchor_.link.count();
    const BoxNode* children = lanes::staged(scratch_.stage.nodes, &tree_.boxes.nodes[first], count);
    // Lane i holds child i's least squared distance, with i in the last bits; 0 if unwanted.
    PerLane<std::uint32_t> keys(0);
    COUNT(0,1);
    OCTANT_UNROLL
    for (Index child = 0; child < 8; ++child) {
      if (child >= count) {
        break;
      }
      COUNT(1,1);
      const OrientedBox box = children[child].box;
      const std::uint32_t least = lanes::min([&](int lane) {
        const float gap = rough::squaredGap(box.coordinates(offset_[lane]), box.halfWidth);
        return gap <= limit_[lane] ? bitCast<std::uint32_t>(gap) : ~0U;
      });
      lanes::each([&](int lane) { keys[lane] = lane == static_cast<int>(child) ? least : keys[lane]; });
    }
    lanes::each([&](int lane) {
      keys[lane] = keys[lane] == ~0U || lane >= static_cast<int>(count) ? 0 : ((keys[lane] & ~7U) | lane) + 8;
    });

    std::uint32_t nearest = lanes::max([&](int lane) { return keys[lane]; });
    if (nearest == 0) {
      return false;
    }
    while (const std::uint32_t nearer =
               lanes::max([&](int lane) { return keys[lane] < nearest ? keys[lane] : 0; })) {
      push(first + nearest % 8);
      nearest = nearer;
    }
    node_ = first + nearest % 8;
    if (node_ == hint_) {
      return false;
    }
    anchor_ = children[nearest % 8].anchor;
    radius_ = children[nearest % 8].box.radius;
    aimAtAnchor();
    return true;
  }

  /// Bounds have shrunk since a node was stacked, so it is tested again.
  OCTANT_INLINE bool popWantedNode() {
    lanes::sync();
    while (depth_ > 0) {
      node_ = scratch_.stack[--depth_];
      COUNT(2,1);
      const BoxNode node = tree_.boxes.nodes[node_];
      anchor_ = node.anchor;
      radius_ = node.box.radius;
      aimAtAnchor();
      const bool wanted = lanes::any([&](int lane) {
        return rough::squaredGap(node.box.rotated(offset_[lane]), node.box.halfWidth) <= limit_[lane];
      });
      if (wanted && node_ != hint_) {
        return true;
      }
    }
    return false;
  }

  /// Takes the next chunk of triangles off the current leaf.
  OCTANT_INLINE void screenTriangles() {
    const Index first = anchor_.link.first;
    const Index count = lesser(anchor_.link.count(), +chunk);
    anchor_.link = Link::toItems(first + count, anchor_.link.count() - count);
    const TriangleSketch* sketches =
        lanes::staged(scratch_.stage.sketches, &tree_.sketches[first], count);
    COUNT(3,1); COUNT(4,count);

    PerLane<float> distances[chunk];
    PerLane<float> least(floatInfinity);
    OCTANT_UNROLL
    for (Index i = 0; i < chunk; ++i) {
      if (i >= count) {
        break;
      }
      const TriangleSketch sketch = sketches[i];
      lanes::each([&](int lane) {
        distances[i][lane] = sketch.squaredDistance(offset_[lane]);
        least[lane] = rough::min(distances[i][lane], least[lane]);
      });
    }

    // The squares of so large a leaf overflow, so all its triangles are measured.
    const float radius = radius_ < 0x1p60F ? radius_ : floatInfinity;
    PerLane<float> threshold;
    const lanes::Mask listing = lanes::vote([&](int lane) {
      const float error = rough::mulAdd(radius, distanceRoundoff, slack_[lane]);
      const float distance = rough::sqrt(least[lane]);
      const float upper = rough::mulAdd(distance, 1 + distanceRoundoff, error);
      const bool active = limit_[lane] != retired;
      const bool improves = active & (upper < reach_[lane]);
      reach_[lane] = improves ? upper : reach_[lane];
      limit_[lane] = improves ? thresholdFor(upper, slack_[lane]) : limit_[lane];
      nearestLeaf_[lane] = improves ? node_ : nearestLeaf_[lane];
      threshold[lane] = thresholdFor(reach_[lane], error);
      // The list is void once the reach is below the lower bounds of all that is on it.
      const bool outdated = reach_[lane] < listedFloor_[lane];
      const bool lists = active & (least[lane] <= threshold[lane]);
      const float floor = outdated ? floatInfinity : listedFloor_[lane];
      const float lower = rough::mulAdd(distance, 1 - distanceRoundoff, -error);
      listed_[lane] = outdated ? 0 : listed_[lane];
      listedFloor_[lane] = lists ? rough::min(lower < floatInfinity ? lower : 0, floor) : floor;
      return lists;
    });
    lanes::eachOf(listing, [&](int lane) {
      OCTANT_UNROLL
      for (Index i = 0; i < chunk; ++i) {
        if (i >= count) {
          break;
        }
        if (!(distances[i][lane] > threshold[lane])) {
          scratch_.candidates[listed_[lane]++][lane] = first + i;
        }
      }
    });
  }

  template <class PointOf>
  OCTANT_INLINE void measureCandidates(PointOf pointOf) {
    COUNT(5,lanes::max([&](int lane){return (unsigned)listed_[lane];}));
    lanes::each([&](int lane) {
      const Vec3d point = pointOf(lane);
      OCTANT_NO_UNROLL
      for (int i = 0; i < listed_[lane]; ++i) {
        const Index place = scratch_.candidates[i][lane];
        if (!tree_.sketches[place].isNone()) {
          nearest_[lane].consider(tree_, point, place);
        }
      }
      measured_[lane] += listed_[lane];
      listed_[lane] = 0;
      listedFloor_[lane] = floatInfinity;
      limit_[lane] = measured_[lane] > measurementBudget ? retired : limit_[lane];
    });
  }

  const TriangleTreeView& tree_;
  Scratch& scratch_;

  // The walk, at `node_`.
  Index hint_ = noIndex;
  Index node_ = 0;
  Anchor anchor_{};
  float radius_ = 0;
  int depth_ = 0;
  int leavesSeen_ = 0;

  // The points, in the tree's space, and relative to the anchor.
  LaneVec3 high_, low_, offset_;
  PerLane<float> slack_;
  /// An upper bound on the distance, and the squared distance beyond which a box is skipped.
  PerLane<float> reach_, limit_;
  PerLane<Index> nearestLeaf_{noIndex};

  PerLane<int> listed_{0};
  PerLane<float> listedFloor_{floatInfinity};
  PerLane<int> measured_{0};
  PerLane<NearestTriangle> nearest_{NearestTriangle{}};
};

} // namespace octant
