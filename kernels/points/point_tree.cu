#include "points/point_tree.h"

#include <string>

#include "octree/build.h"
#include "points/by_id.h"
#include "points/metric.h"
#include "points/probes.h"
#include "storage/soundness.h"

namespace octant {
namespace {

void checkSize(std::size_t count) {
  if (count > PointTree::maxPoints) {
    throw Error("There are " + std::to_string(count) + " points, and the limit is " +
                std::to_string(PointTree::maxPoints) + ". Subsample them or split them.");
  }
}

Octree shapeOver(Device& device, PointSpan points, int leafSize) {
  return buildOctree(device, points.size(), PositionOfPoint{points}, leafSize);
}

Buffer<TreePoint> gatherPoints(Device& device, PointSpan points, const Octree& shape) {
  const auto order = shape.order.view();
  return tabulate<TreePoint>(device, shape.itemCount, [=] OCTANT_HD(Index place) {
    return TreePoint{points[order[place]], order[place], noIndex};
  });
}

OCTANT_INLINE PointNode nodeAround(const Box& box, Link link, bool isPile) {
  const Vec3d center = box.center();
  // The surplus also covers the rounding of a float offset to the centre.
  const Vec3d half = greaterEach(box.high - center, center - box.low) * (1 + 8. * floatRoundoff);
  const auto narrowed = [](double width) {
    return static_cast<float>(width > 0 ? width + 0x1p-126 : 0);
  };
  return {center, link, {narrowed(half.x), narrowed(half.y), narrowed(half.z)}, isPile ? 1U : 0U};
}

/// The places of all the points below a node.
OCTANT_INLINE Link itemsBelow(Span<const Link> links, Index node) {
  Link first = links[node];
  Link last = first;
  while (!first.isLeaf()) {
    first = links[first.first];
  }
  while (!last.isLeaf()) {
    last = links[last.end() - 1];
  }
  return Link::toItems(first.first, last.end() - first.first);
}

/// This is the build's peak, so a node's memory holds its exact box until its parent has read it.
struct NodeFitter {
  Span<const Link> links;
  Span<const TreePoint> points;
  Span<PointNode> nodes;
  Span<Index> anyPile;

  OCTANT_INLINE void operator()(Index node) const {
    const Link link = links[node];
    Box box = Box::none();
    if (link.isLeaf()) {
      OCTANT_UNROLL_BY(4)
      for (Index place = link.first; place < link.end(); ++place) {
        const TreePoint point = points[place];
        box = box.with(point.position);
      }
    } else {
      for (Index child = link.first; child < link.end(); ++child) {
        const PointNode stored = nodes[child];
        box = box.with(bitCast<Box>(stored));
        finish(child, bitCast<Box>(stored));
      }
    }
    if (node == 0) {
      finish(node, box);
    } else {
      nodes[node] = bitCast<PointNode>(box);
    }
  }

  /// An inner node whose points all coincide becomes a pile, which cuts off the nodes below it.
  OCTANT_INLINE void finish(Index node, const Box& box) const {
    const Link link = links[node];
    const bool isPile = !link.isLeaf() && box.isPoint();
    if (isPile) {
      atomic::raise(anyPile[0], 1U);
    }
    nodes[node] = nodeAround(box, isPile ? itemsBelow(links, node) : link, isPile);
  }
};

/// Hands each outermost pile down to its points.
void markPiles(Device& device, const Octree& shape, Span<const PointNode> nodes,
               Span<TreePoint> points) {
  auto pileBuffer = Buffer<Index>::filled(device, nodes.size(), 0xff);
  const auto piles = pileBuffer.span();
  const auto links = shape.links.view();
  Index begin = 0;
  for (const Index end : shape.generationEnds) {
    forEach(device, end - begin, [=] OCTANT_HD(Index i) {
      const Index node = begin + i;
      const Index pile = piles[node] == noIndex && nodes[node].isPile != 0 ? node : piles[node];
      const Link link = links[node];
      for (Index below = link.first; pile != noIndex && below < link.end(); ++below) {
        (link.isLeaf() ? points[below].pile : piles[below]) = pile;
      }
    });
    begin = end;
  }
}

/// Heads for the middle point of each stretch of the curve.
struct TrailFinder {
  using Scratch = NoScratch;
  static constexpr int residentGroups = 64;

  PointTreeView tree;
  Span<Trail> trails;

  OCTANT_INLINE void operator()(Index stretch, Scratch& /*scratch*/) const {
    constexpr std::size_t step = PointTreeView::placesPerTrail;
    const Vec3d middle =
        tree.points[lesser(stretch * step + step / 2, tree.points.size() - 1)].position;
    const Link root = Link::toNodes(0, 1);
    PerLane<std::uint32_t> families(root.asFamily());
    int length = 0;
    // Only a root that is a leaf needs to be tested itself.
    Link link = tree.nodes[0].link.isLeaf() ? root : tree.nodes[0].link;
    for (; !link.isLeaf() && length < Trail::capacity; link = descendToward(tree, link, middle)) {
      lanes::eachOf(1U << length++, [&](int lane) { families[lane] = link.asFamily(); });
    }
    Trail& trail = trails[stretch];
    lanes::eachOf(lanes::firstLanes(Trail::capacity), [&](int lane) {
      trail.families[lane < length ? length - 1 - lane : lane] = families[lane];
    });
    lanes::once([&] { trail.length = length; });
  }
};

Buffer<Trail> findTrails(const PointTree& tree) {
  Buffer<Trail> trails(tree.device(), divideUp(tree.size(), PointTreeView::placesPerTrail));
  forEachGroup(tree.device(), trails.size(), TrailFinder{tree.view(), trails.span()});
  return trails;
}

} // namespace

PointTree::PointTree(Device& device, PointSpan points, int leafSize) : device_(&device) {
  build(points, leafSize);
}

PointTree::PointTree(Device& device, const PointSource& points, int leafSize) : device_(&device) {
  checkSize(sizeOf(points));
  std::visit([&](const auto& source) { build(Resident(device, source).view(), leafSize); }, points);
}

PointTree::PointTree(Device& device, std::size_t inputSize, Loader& loader) : device_(&device) {
  loader.load(device, *this);
  requireSound(inputSize_ == inputSize && inputSize <= maxPoints);
  requireSound(*this);
  trails_ = findTrails(*this);
}

PointTree PointTree::folded(Vec3d period) const {
  const auto own = points_.view();
  const Metric metric(period);
  PointTree tree = over(scatterToIds<Vec3d>(*this, [=] OCTANT_HD(Index place) {
    return metric.between({0, 0, 0}, own[place].position);
  }));

  const Buffer<Index> placeBuffer = placesById();
  const auto places = placeBuffer.view();
  const auto points = tree.points_.span();
  forEach(device(), size(), [=] OCTANT_HD(Index place) {
    points[place].position = own[places[points[place].id]].position;
  });
  return tree;
}

PointTree PointTree::subset(Span<const bool> isKeptByPlace) const {
  const auto own = points_.view();
  return over(scatterToIds<Vec3d>(*this, [=] OCTANT_HD(Index place) {
    return isKeptByPlace[place] ? own[place].position : Vec3d{notANumber, 0, 0};
  }));
}

Buffer<Index> PointTree::placesById() const {
  return scatterToIds<Index>(*this, [] OCTANT_HD(Index place) { return place; });
}

PointTree PointTree::over(const Buffer<Vec3d>& positionsById) const {
  PointTree tree(device(), positionsById.view());
  tree.roundoff_ = roundoff_;
  return tree;
}

void PointTree::build(PointSpan points, int leafSize) {
  checkSize(points.size());
  inputSize_ = static_cast<Index>(points.size());
  roundoff_ = points.roundoff();
  Octree shape = shapeOver(device(), points, leafSize);
  pilesAreWhole_ = !shape.wasCutShort;
  points_ = gatherPoints(device(), points, shape);
  shape.order = {};
  auto anyPile = Buffer<Index>::filled(device(), 1, 0);
  nodes_ = Buffer<PointNode>(device(), shape.nodeCount());
  forEachNodeUpward(device(), shape.generationEnds,
                    NodeFitter{shape.links.view(), points_.view(), nodes_.span(), anyPile.span()});
  generationEnds_ = shape.generationEnds;
  trails_ = findTrails(*this);
  hasPiles_ = downloadOne(anyPile) != 0;
  if (hasPiles_) {
    markPiles(device(), shape, nodes_.view(), points_.span());
  }
}

} // namespace octant
