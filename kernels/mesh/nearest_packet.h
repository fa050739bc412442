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
  static constexpr int overBudget = measurementBudget + 1;
  static constexpr int effortBudget = 1 << 11;
  /// A leaf takes an effort of 1, and a pause to measure this much.
  static constexpr int pauseEffort = 32;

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
    NearestTriangle nearest[lanes::width];
    int measured[lanes::width];
  };

  OCTANT_INLINE NearestPacket(const TriangleTreeView& tree, Scratch& scratch, float maxReach)
      : tree_(tree), scratch_(scratch), reach_(maxReach) {}

  /// A distance in user units as a reach, rounded up.
  OCTANT_INLINE static float reachOf(double distance, const TreeSpace& space) {
    return static_cast<float>(lesser(distance * space.scale * (1 + 0x1p-23), double{unbounded}));
  }

  /// `hint` is a leaf that is likely near, or noIndex. A lane whose point is not usable gives up.
  template <class PointOf>
  OCTANT_INLINE void search(Index hint, PointOf pointOf) {
    hint_ = hint;
    node_ = hint != noIndex ? hint : 0;
    // The root follows the hint.
    push(0);
    depth_ = node_ != 0 ? 1 : 0;
    lanes::each([&](int lane) {
      scratch_.nearest[lane] = NearestTriangle::none();
      scratch_.measured[lane] = 0;
    });
    // Walking and measuring each need all the registers, so each loads its points afresh.
    bool walking = true;
    while (walking) {
      loadPoints(pointOf);
      walking = walkUntilCrowded();
      measureCandidates(pointOf);
      if (walking) {
        adoptMeasuredReach();
        effort_ += pauseEffort;
      }
    }
  }

  /// If so, the lane's answer is not final, but within its reach.
  OCTANT_INLINE bool gaveUp(int lane) const { return scratch_.measured[lane] > measurementBudget; }
  OCTANT_INLINE float reach(int lane) const { return reach_[lane]; }
  OCTANT_INLINE const NearestTriangle& nearest(int lane) const { return scratch_.nearest[lane]; }
  /// For the packet that follows this one along the curve.
  OCTANT_INLINE Index hintForNext() const { return lanes::from(nearestLeaf_, lanes::width - 1); }

private:
  /// The limit of a lane that has given up.
  static constexpr float retired = -1;

  /// The largest float squared distance that a true distance of `reach` can come out as.
  OCTANT_INLINE static float thresholdFor(float reach, float error) {
    return squared(rough::mulAdd(reach, 1 + distanceRoundoff, error));
  }

  template <class PointOf>
  OCTANT_INLINE void loadPoints(PointOf pointOf) {
    // The loads have a loop of their own, so that on the CPU only they stay scalar.
    LaneVec3<double> points;
    lanes::each([&](int lane) { points.set(lane, pointOf(lane)); });
    const TreeSpace space = tree_.boxes.space;
    lanes::each([&](int lane) {
      const SplitPoint point = split(space.map(points[lane]));
      // Farther out float tells no triangles apart, and overflows could pass for distances.
      const int measured = scratch_.measured[lane];
      scratch_.measured[lane] = sumOfMagnitudes(point.high) < 0x1p40F ? measured : overBudget;
      high_.set(lane, point.high);
      low_.set(lane, point.low);
      slack_[lane] = splitError(point);
      const float limit = thresholdFor(reach_[lane], slack_[lane]);
      limit_[lane] = gaveUp(lane) ? retired : limit;
      listed_[lane] = 0;
      listedFloor_[lane] = floatInfinity;
    });
  }

  OCTANT_INLINE void push(Index node) {
    lanes::once([&] { scratch_.stack[depth_] = node; });
    ++depth_;
  }

  OCTANT_INLINE void moveTo(const Anchor& anchor, float radius) {
    link_ = anchor.link;
    radius_ = radius;
    lanes::each([&](int lane) { offset_.set(lane, anchor.offsetTo({high_[lane], low_[lane]})); });
  }

  /// False once the walk is over; true if it paused because a list of candidates may overflow.
  OCTANT_INLINE bool walkUntilCrowded() {
    const BoxNode& start = tree_.boxes.nodes[node_];
    moveTo(start.anchor, start.box.radius);
    while (true) {
      if (!link_.isLeaf()) {
        if (enterNearestChild()) {
          continue;
        }
      } else {
        for (; screened_ < link_.count(); screened_ += chunk) {
          if (lanes::any(
                  [&](int lane) { return listed_[lane] > candidateCapacity - int{chunk}; })) {
            return true;
          }
          screenTriangles(link_.first + screened_, lesser(link_.count() - screened_, +chunk));
        }
        screened_ = 0;
        if (++effort_ > effortBudget) {
          lanes::each([&](int lane) { scratch_.measured[lane] = overBudget; });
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
    const Index first = link_.first;
    const Index count = link_.count();
    const BoxNode* children = lanes::staged(scratch_.stage.nodes, &tree_.boxes.nodes[first], count);
    // Lane i holds the bits of child i's lowest excess. The more negative, the higher they are.
    PerLane<std::uint32_t> keys(0);
    OCTANT_UNROLL
    for (int child = 0; child < 8; ++child) {
      if (child >= 2 && child >= static_cast<int>(count)) {
        break;
      }
      const OrientedBox box = children[child].box;
      const std::uint32_t key = lanes::max([&](int lane) {
        return bitCast<std::uint32_t>(box.excess(box.coordinates(offset_[lane]), limit_[lane]));
      });
      lanes::each([&](int lane) { keys[lane] = lane == child ? key : keys[lane]; });
    }
    // Negated, the keys of wanted children fall as they get nearer, and end in the child's number.
    lanes::each(
        [&](int lane) { keys[lane] = keys[lane] >> 31 != 0 ? (~keys[lane] & ~7U) + 8 + lane : 0; });

    std::uint32_t nearest = lanes::max([&](int lane) { return keys[lane]; });
    if (nearest == 0) {
      return false;
    }
    while (const std::uint32_t nearer = lanes::max(
               [&](int lane) { return keys[lane] & (keys[lane] < nearest ? ~0U : 0); })) {
      push(first + nearest % 8);
      nearest = nearer;
    }
    node_ = first + nearest % 8;
    if (node_ == hint_) {
      return false;
    }
    moveTo(children[nearest % 8].anchor, children[nearest % 8].box.radius);
    return true;
  }

  /// Bounds have shrunk since a node was stacked, so it is tested again.
  OCTANT_INLINE bool popWantedNode() {
    lanes::sync();
    while (depth_ > 0) {
      node_ = scratch_.stack[--depth_];
      const BoxNode node = tree_.boxes.nodes[node_];
      moveTo(node.anchor, node.box.radius);
      const bool wanted = lanes::any([&](int lane) {
        return node.box.excess(node.box.rotated(offset_[lane]), limit_[lane]) < 0;
      });
      if (wanted && node_ != hint_) {
        return true;
      }
    }
    return false;
  }

  OCTANT_INLINE void screenTriangles(Index first, Index count) {
    const TriangleSketch* sketches =
        lanes::staged(scratch_.stage.sketches, &tree_.sketches[first], count);

    PerLane<float> distances[chunk];
    PerLane<float> least(floatInfinity);
    OCTANT_UNROLL
    for (Index i = 0; i < chunk; ++i) {
      if (i > 0 && i >= count) {
        break;
      }
      const TriangleSketch sketch = sketches[i];
      lanes::each([&](int lane) {
        distances[i][lane] = sketch.squaredDistance(offset_[lane]);
        least[lane] = rough::min(distances[i][lane], least[lane]);
      });
    }

    PerLane<float> threshold;
    const lanes::Mask listing = tightenBounds(least, threshold);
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

  /// Takes in each lane's `least` squared distance to some triangles. Returns the lanes that must
  /// list those of them up to `threshold`.
  OCTANT_INLINE lanes::Mask tightenBounds(const PerLane<float>& least, PerLane<float>& threshold) {
    // The squares of so large a leaf overflow, so all its triangles are measured.
    const float radius = radius_ < 0x1p60F ? radius_ : floatInfinity;
    return lanes::vote([&](int lane) {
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
  }

  template <class PointOf>
  OCTANT_INLINE void measureCandidates(PointOf pointOf) {
    lanes::each([&](int lane) {
      const Vec3d point = pointOf(lane);
      NearestTriangle nearest = scratch_.nearest[lane];
      OCTANT_UNROLL_BY(1)
      for (int i = 0; i < listed_[lane]; ++i) {
        nearest.consider(tree_, point, scratch_.candidates[i][lane]);
      }
      scratch_.nearest[lane] = nearest;
      scratch_.measured[lane] += listed_[lane];
    });
  }

  /// A measured distance has no error band of its own, which halves the band that is left.
  OCTANT_INLINE void adoptMeasuredReach() {
    lanes::each([&](int lane) {
      const double distance = std::sqrt(scratch_.nearest[lane].squaredDistance);
      reach_[lane] = lesser(reach_[lane], reachOf(distance, tree_.boxes.space));
    });
  }

  const TriangleTreeView& tree_;
  Scratch& scratch_;

  // The walk, at `node_`.
  Index hint_ = noIndex;
  Index node_ = 0;
  Link link_{};
  /// Of the leaf's triangles.
  Index screened_ = 0;
  float radius_ = 0;
  int depth_ = 0;
  int effort_ = 0;

  // The points, in the tree's space, and relative to the anchor.
  LaneVec3<float> high_, low_, offset_;
  PerLane<float> slack_;
  /// An upper bound on the distance, and the squared distance beyond which a box is skipped.
  PerLane<float> reach_, limit_;
  PerLane<Index> nearestLeaf_{noIndex};

  PerLane<int> listed_;
  /// The least lower bound among the candidates listed.
  PerLane<float> listedFloor_;
};

} // namespace octant
