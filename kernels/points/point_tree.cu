#include "points/point_tree.h"

#include <string>

#include "octree/build.h"
#include "points/by_id.h"
#include "points/metric.h"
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
  const auto positionOf = [=] OCTANT_HD(Index id) { return points[id]; };
  return buildOctree(device, points.size(), positionOf, leafSize);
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

/// An inner node whose points all coincide becomes a pile, which cuts off the nodes below it.
Buffer<PointNode> fitNodes(Device& device, const Octree& shape, Span<const TreePoint> points,
                           Span<Index> anyPile) {
  Buffer<PointNode> nodeBuffer(device, shape.nodeCount());
  const auto nodes = nodeBuffer.span();
  const auto links = shape.links.view();
  // This is the build's peak, so each node's memory first holds its exact box.
  forEachNodeUpward(device, shape.generationEnds, [=] OCTANT_HD(Index node) {
    const Link link = links[node];
    Box box = Box::none();
    for (Index below = link.first; below < link.end(); ++below) {
      box = link.isLeaf() ? box.with(points[below].position) : box.with(bitCast<Box>(nodes[below]));
    }
    nodes[node] = bitCast<PointNode>(box);
  });
  forEach(device, nodes.size(), [=] OCTANT_HD(Index node) {
    const auto box = bitCast<Box>(nodes[node]);
    const bool isPile = !links[node].isLeaf() && box.isPoint();
    if (isPile) {
      atomic::raise(anyPile[0], 1U);
    }
    nodes[node] = nodeAround(box, isPile ? itemsBelow(links, node) : links[node], isPile);
  });
  return nodeBuffer;
}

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
  nodes_ = fitNodes(device(), shape, points_.view(), anyPile.span());
  generationEnds_ = shape.generationEnds;
  hasPiles_ = downloadOne(anyPile) != 0;
  if (hasPiles_) {
    markPiles(device(), shape, nodes_.view(), points_.span());
  }
}

} // namespace octant
