// One thread's walk over the triangles near a triangle. Include it from .cu files only.
//
// A large triangle can be near a million small ones. So a walk has a budget, and one that spends it
// is done again by many threads, each with a share of the tree. Searches must therefore give the
// same result however often they meet a triangle, as minima and sets do.
#pragma once

#include "execution/algorithms.h"
#include "execution/progress.h"
#include "inspection/target.h"
#include "mesh/box_walk.h"

namespace octant {

/// The part of a tree that a thread walks.
struct Share {
  /// The places of its triangles.
  Index begin, end;
  /// In nodes and triangles. Negative once the walk has given up.
  std::int64_t budget;
};

/// Lower bounds on the distance from a triangle to boxes, in a tree's space.
class TriangleGauge {
public:
  OCTANT_INLINE TriangleGauge(const Corners& triangle, double scale) {
    const Corners corners = triangle.withLongestEdgeFirst();
    const Vec3d along = normalized(corners.b - corners.a);
    const Vec3d up = normalized(corners.normal());
    const Vec3d across = cross(up, along);
    const double halfBase = dot(corners.b - corners.a, along) / 2;
    const double halfHeight = dot(corners.c - corners.a, across) / 2;
    center_ = corners.a + (along * halfBase + across * halfHeight);
    along_ = convert<float>(along);
    across_ = convert<float>(across);
    up_ = convert<float>(up);
    halfBase_ = static_cast<float>(halfBase * scale);
    halfHeight_ = static_cast<float>(halfHeight * scale);
    apex_ = static_cast<float>((dot(corners.c - corners.a, along) - halfBase) * scale);
    blur_ = 4 * distanceRoundoff * halfBase_ +
            static_cast<float>(4 * doubleRoundoff * sumOfMagnitudes(center_) * scale);
  }

  /// Of the rectangle around the triangle. Boxes must be sighted from here.
  OCTANT_INLINE Vec3d center() const { return center_; }

  /// The best of three: in the box's axes, in the triangle's, and along the way from the box.
  /// The last stays tight at any distance.
  OCTANT_INLINE float gapTo(const BoxSighting& box, const OrientedBox& frame) const {
    const Vec3f along = frame.rotated(along_);
    const Vec3f across = frame.rotated(across_);
    const Vec3f up = frame.rotated(up_);
    const auto inward = [&](Vec3f way) { return dot(magnitudes(way), box.halfWidth); };
    const auto onAxis = [&](float at, float half, float inU, float inV) {
      return std::fabs(at) - half + (at < 0 ? lowestCorner(-inU, -inV) : lowestCorner(inU, inV));
    };
    const auto ownAxis = [&](Vec3f way, float half) {
      return std::fabs(dot(way, box.point)) - half - inward(way);
    };
    const float inBoxAxes = lengthOfGaps({onAxis(box.point.x, box.halfWidth.x, along.x, across.x),
                                          onAxis(box.point.y, box.halfWidth.y, along.y, across.y),
                                          onAxis(box.point.z, box.halfWidth.z, along.z, across.z)});
    const float inOwnAxes =
        lengthOfGaps({ownAxis(along, halfBase_), ownAxis(across, halfHeight_), ownAxis(up, 0)});

    const Vec3f offset =
        box.point - greaterEach(lesserEach(box.point, box.halfWidth), box.halfWidth * -1.F);
    const Vec3f way =
        offset * rough::reciprocal(rough::sqrt(rough::squaredLength(offset) + 0x1p-120F));
    const float onTheWay =
        dot(way, box.point) - inward(way) + lowestCorner(dot(way, along), dot(way, across));
    const float gap = rough::max(onTheWay, rough::max(inBoxAxes, inOwnAxes));
    return rough::max(gap - blur_ - distanceRoundoff * sumOfMagnitudes(box.point), 0);
  }

  /// Along the line between the centres. Float's error grows with the distance, and so would the
  /// number of boxes that it cannot rule out; this one's grows only with the box.
  OCTANT_INLINE double gapFromAfar(const BoxNode& node, const TreeSpace& space) const {
    const Vec3d offset = space.map(center_) - node.anchor.exactCenter();
    const double distance = length(offset);
    const Vec3f way = convert<float>(offset * (1 / distance));
    const float inward = dot(magnitudes(node.box.rotated(way)), node.box.halfWidth) +
                         distanceRoundoff * node.box.radius + blur_;
    return distance - inward + lowestCorner(dot(way, along_), dot(way, across_)) -
           32 * doubleRoundoff * (distance + sumOfMagnitudes(node.anchor.exactCenter()));
  }

private:
  /// From the centre, in a direction with these components along and across the base.
  OCTANT_INLINE float lowestCorner(float inU, float inV) const {
    return rough::min(-halfBase_ * std::fabs(inU) - halfHeight_ * inV,
                      apex_ * inU + halfHeight_ * inV);
  }

  OCTANT_INLINE static float lengthOfGaps(Vec3f gaps) {
    const auto clamped = [](float gap) { return rough::min(rough::max(gap, 0), 0x1p60F); };
    return rough::sqrt(rough::squaredLength({clamped(gaps.x), clamped(gaps.y), clamped(gaps.z)}));
  }

  Vec3d center_;
  Vec3f along_, across_, up_;
  float halfBase_, halfHeight_;
  /// Where the third corner is along the base.
  float apex_;
  float blur_;
};

/// What a walk looks for. Its visits may narrow it.
struct Quest {
  BodyFilter bodies;
  /// Inclusive. Negative ends the walk.
  double reach;
};

/// Calls `visit(place)`, roughly nearest first, on at least those triangles of the share that the
/// quest admits, sewn or not. `triangle` must have an area.
template <class Visit>
OCTANT_INLINE void walkNear(const TargetView& target, const Corners& triangle, const Quest& quest,
                            Share& share, Visit visit) {
  const BoxTreeView& boxes = target.tree.boxes;
  const TriangleGauge gauge(triangle, boxes.space.scale);
  const auto isOn = [&] { return quest.reach >= 0 && share.budget >= 0; };
  const auto score = [&](const BoxSighting& box) {
    const NodeSummary node = target.nodes[box.node];
    if (!isOn() || node.begin >= share.end || node.end <= share.begin ||
        !quest.bodies.mayAdmit(node.bodies)) {
      return floatInfinity;
    }
    --share.budget;
    const BoxNode& bounds = boxes.nodes[box.node];
    const double reach = quest.reach * boxes.space.scale;
    const float gap = gauge.gapTo(box, bounds.box);
    const bool isFar = gap <= reach && gap > 32 * bounds.box.radius;
    return isFar && gauge.gapFromAfar(bounds, boxes.space) > reach ? floatInfinity
                                                                   : scoreOf(box, gap, reach);
  };
  BoxWalk(boxes, gauge.center(), 0, target.solids.surface.margins)
      .runBestFirst(score, [&](Index place) {
        if (isOn() && place >= share.begin && place < share.end &&
            quest.bodies.admits(target.bodies[place])) {
          --share.budget;
          visit(place);
        }
      });
}

namespace detail {

template <class Search>
struct FirstTries {
  Search search;
  Index first;
  Appender<Index> unfinished;

  OCTANT_INLINE void operator()(Index turn) const {
    constexpr int budget = 2048;
    Share share{0, noIndex, budget};
    search(first + turn, share);
    if (share.budget < 0) {
      unfinished(first + turn);
    }
  }
};

template <class Search>
struct SharedTries {
  Search search;
  Index first;
  Span<const Index> items;
  Index shareSize;

  OCTANT_INLINE void operator()(Index turn) const {
    const auto count = static_cast<Index>(items.size());
    const Index begin = (first + turn) / count * shareSize;
    Share share{begin, begin + shareSize, std::int64_t{1} << 62};
    search(items[(first + turn) % count], share);
  }
};

} // namespace detail

/// Calls `search(item, share)` for each item below `count`, with shares that cover `target`.
template <class Search>
void searchInShares(const Target& target, std::size_t count, const Progress& progress,
                    const Search& search) {
  Device& device = target.device();
  UnorderedList<Index> unfinished(device, count);
  runInSlices(device, count, portion(progress, 0, 0.8), [&](Index first, Index size) {
    forEachLong(device, size, detail::FirstTries<Search>{search, first, unfinished.appender()});
  });
  const std::size_t left = downloadOne(unfinished.count);
  if (left == 0) {
    return;
  }
  constexpr std::size_t smallestShare = 64;
  const std::size_t threads = 4 * lanes::width * saturatingGroups(device);
  const Index places = target.view().size();
  const auto shareSize =
      static_cast<Index>(greater(divideUp(places, divideUp(threads, left)), smallestShare));
  const auto items = unfinished.items.view().slice(0, left);
  runInSlices(
      device, left * divideUp(places, shareSize), portion(progress, 0.8, 1),
      [&](Index first, Index size) {
        forEachLong(device, size, detail::SharedTries<Search>{search, first, items, shareSize});
      });
}

} // namespace octant
