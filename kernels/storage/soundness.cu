// Each launch relies on what the ones before have shown.
#include "storage/soundness.h"

#include <algorithm>

#include "execution/reduce.h"
#include "octree/build.h"

namespace octant {
namespace {

template <class Predicate>
void requireAll(Device& device, std::size_t count, Predicate holds) {
  auto flagBuffer = Buffer<Index>::filled(device, 1, 0);
  const auto failed = flagBuffer.span();
  forEach(device, count, [=] OCTANT_HD(std::size_t i) {
    if (!holds(static_cast<Index>(i))) {
      atomic::store(failed[0], 1U);
    }
  });
  requireSound(downloadOne(flagBuffer) == 0);
}

OCTANT_INLINE bool isWithin(Index first, Index count, std::size_t size) {
  return std::size_t{first} + count <= size;
}

bool isRoundoff(double roundoff) { return roundoff == floatRoundoff || roundoff == doubleRoundoff; }

/// Returns the run of items below each node. Siblings' runs are shown to follow each other, so no
/// walk meets a node or an item twice.
template <class LinkOf>
Buffer<Link> requireOctree(Device& device, const std::vector<Index>& generationEnds,
                           std::size_t nodeCount, std::size_t itemCount, LinkOf linkOf) {
  requireSound(!generationEnds.empty() && generationEnds.size() <= maxOctreeDepth &&
               generationEnds.front() == 1 && generationEnds.back() == nodeCount &&
               nodeCount <= maxNodes &&
               std::is_sorted(generationEnds.begin(), generationEnds.end()));
  const Buffer<Index> endBuffer = upload(device, sourceOf(generationEnds));
  const auto ends = endBuffer.view();
  requireAll(device, nodeCount, [=] OCTANT_HD(Index node) {
    const Link link = linkOf(node);
    if (link.isLeaf()) {
      return link.count() > 0 && isWithin(link.first, link.count(), itemCount);
    }
    const Index generation = partitionPoint(0, static_cast<Index>(ends.size()),
                                            [&](Index i) { return ends[i] <= node; });
    return link.count() >= 2 && link.count() <= 8 && link.first >= ends[generation] &&
           isWithin(link.first, link.count(), nodeCount);
  });

  Buffer<Link> runBuffer(device, nodeCount);
  const auto runs = runBuffer.span();
  forEachNodeUpward(device, generationEnds, [=] OCTANT_HD(Index node) {
    const Link link = linkOf(node);
    runs[node] = link.isLeaf() ? link
                               : Link::toItems(runs[link.first].first,
                                               runs[link.end() - 1].end() - runs[link.first].first);
  });
  requireAll(device, nodeCount, [=] OCTANT_HD(Index node) {
    const Link link = linkOf(node);
    bool follows = node > 0 || (runs[0].first == 0 && runs[0].count() == itemCount);
    for (Index child = link.first + 1; !link.isLeaf() && child < link.end(); ++child) {
      follows = follows && runs[child].first == runs[child - 1].end();
    }
    return follows;
  });
  return runBuffer;
}

/// Each pile that a walk can reach is the one that all its points name, and they name no other.
void requirePiles(Device& device, const PointTreeView& tree, Span<const Link> runs) {
  requireAll(device, tree.points.size(), [=] OCTANT_HD(Index place) {
    const TreePoint point = tree.points[place];
    if (point.pile == noIndex) {
      return true;
    }
    const Link run = runs[point.pile];
    const auto isAlike = [&](Index other) {
      return tree.points[other].pile == point.pile && tree.points[other].position == point.position;
    };
    if (place < run.first || place >= run.end() || !isAlike(run.first) ||
        !isAlike(lesser(place + 1, run.end() - 1))) {
      return false;
    }
    Index node = place == run.first ? 0 : point.pile;
    while (!tree.nodes[node].link.isLeaf()) {
      node = tree.nodes[node].link.first;
      while (runs[node].end() <= place) {
        ++node;
      }
    }
    return node == point.pile;
  });
}

/// A search for the nearest counts on finding as many as there are.
void requireBoxesHoldPoints(const PointTree& whole) {
  const PointTreeView tree = whole.view();
  Buffer<Box> boxBuffer(whole.device(), tree.nodes.size());
  const auto boxes = boxBuffer.span();
  forEachNodeUpward(whole.device(), whole.generationEnds(), [=] OCTANT_HD(Index node) {
    const Link link = tree.nodes[node].firstPoints(1);
    Box box = Box::none();
    for (Index below = link.first; below < link.end(); ++below) {
      box = link.isLeaf() ? box.with(tree.points[below].position) : box.with(boxes[below]);
    }
    boxes[node] = box;
  });
  requireAll(whole.device(), boxes.size(), [=] OCTANT_HD(Index index) {
    const PointNode node = tree.nodes[index];
    const Vec3d reach =
        greaterEach(boxes[index].high - node.center, node.center - boxes[index].low);
    return node.center == boxes[index].center() && reach.x <= node.halfWidth.x &&
           reach.y <= node.halfWidth.y && reach.z <= node.halfWidth.z;
  });
}

/// Tells whether corners are usable vertices. Mostly all are, and then it need not fetch them.
struct CornerTest {
  Span<const Vec3d> vertices;
  bool allUsable;

  OCTANT_INLINE bool passes(Index id) const {
    return id < vertices.size() && (allUsable || isUsable(vertices[id]));
  }
  OCTANT_INLINE bool passes(Triangle ids) const {
    return passes(ids.x) && passes(ids.y) && passes(ids.z);
  }
};

CornerTest cornerTestOf(const TriangleTree& tree) {
  const auto vertices = tree.view().vertices;
  const Index unusable = countIf(tree.device(), vertices.size(),
                                 [=] OCTANT_HD(Index id) { return !isUsable(vertices[id]); });
  return {vertices, unusable == 0};
}

void requireBoxTree(Device& device, const BoxTree& tree, CornerTest corners) {
  const auto nodes = tree.nodes.view();
  const auto triangles = tree.triangles.view();
  requireSound(triangles.size() <= TreeTriangle::areaFlag && isUsable(tree.space.origin) &&
               tree.space.scale > 0 && leastRayPadding(tree.space) < RayNode::horizon);
  requireOctree(device, tree.generationEnds, nodes.size(), triangles.size(),
                [=] OCTANT_HD(Index node) { return nodes[node].anchor.link; });
  requireAll(device, nodes.size(), [=] OCTANT_HD(Index node) {
    return nodes[node].anchor.link.count() <= TriangleTree::defaultLeafSize;
  });
  requireAll(device, triangles.size(),
             [=] OCTANT_HD(Index place) { return corners.passes(triangles[place].corners); });
}

OCTANT_INLINE Link linkOf(const RayNode& node) {
  const Index first = node.firstAndFlags & ~(RayNode::leafFlag | RayNode::looseFlag);
  return (node.firstAndFlags & RayNode::leafFlag) != 0
             ? Link::toItems(first, node.contents >> 8)
             : Link::toNodes(first, countBits(node.contents));
}

void requireRayTree(Device& device, const RaySurface& surface) {
  const auto nodes = surface.nodes;
  requireSound(!nodes.empty() && nodes.size() <= 2 * surface.boxes.nodes.size() &&
               surface.enclosing.size() == nodes.size());
  auto parentBuffer = Buffer<Index>::filled(device, nodes.size(), 0xff);
  const auto parents = parentBuffer.span();
  requireAll(device, nodes.size(), [=] OCTANT_HD(Index node) {
    const Link link = linkOf(nodes[node]);
    if (surface.enclosing[node] >= surface.boxes.nodes.size() || link.count() == 0) {
      return false;
    }
    if (link.isLeaf()) {
      return link.count() <= TriangleTree::defaultLeafSize &&
             isWithin(link.first, link.count(), surface.facets.size()) &&
             nodes[node].contents == RayNode::contentsOfLeaf(link.count());
    }
    bool isOnlyParent = nodes[node].contents <= 0xffU && link.first > node &&
                        isWithin(link.first, link.count(), nodes.size());
    for (Index child = link.first; isOnlyParent && child < link.end(); ++child) {
      isOnlyParent = atomic::replace(parents[child], node) == noIndex;
    }
    return isOnlyParent;
  });
  requireAll(device, nodes.size(), [=] OCTANT_HD(Index node) {
    for (int depth = 0; depth < maxOctreeDepth && node != 0 && node != noIndex; ++depth) {
      node = parents[node];
    }
    return node == 0;
  });
}

void requireSurface(Device& device, const RaySurface& surface, CornerTest corners,
                    std::size_t shellCount) {
  const auto facets = surface.facets;
  requireAll(device, facets.size(), [=] OCTANT_HD(Index place) {
    return corners.passes(facets[place].corners) && facets[place].shell() < shellCount;
  });
  requireRayTree(device, surface);
}

void requireBodies(Device& device, const Solids& solids) {
  const std::vector<Body> bodies = download(solids.bodies);
  const auto countOf = [&](Body::Kind kind) {
    return static_cast<std::size_t>(std::count_if(
        bodies.begin(), bodies.end(), [kind](const Body& body) { return body.kind == kind; }));
  };
  const std::size_t present = std::size_t{solids.solidCount} + solids.sheetCount;
  requireSound(countOf(Body::Kind::Solid) == solids.solidCount &&
               countOf(Body::Kind::Sheet) == solids.sheetCount && present > 0 &&
               countOf(Body::Kind::Nothing) + present == bodies.size() && isProper(solids.bounds));
  for (const Body& body : bodies) {
    requireSound(body.joinedTo < bodies.size() && body.rank < bodies.size() &&
                 (body.kind == Body::Kind::Nothing || isProper(body.bounds)));
  }

  const auto shells = solids.shells.view();
  const auto known = solids.bodies.view();
  requireAll(device, shells.size(), [=] OCTANT_HD(Index index) {
    const Shell& shell = shells[index];
    // As a byte, since it need not be a bool.
    const std::uint8_t inSheet = *reinterpret_cast<const std::uint8_t*>(&shell.inSheet);
    return shell.body < known.size() && (shell.facing == 1 || shell.facing == -1) &&
           inSheet == (known[shell.body].kind == Body::Kind::Sheet ? 1 : 0);
  });
}

} // namespace

void requireSound(const PointTree& tree) {
  Device& device = tree.device();
  const PointTreeView view = tree.view();
  const Index inputSize = tree.inputSize();
  const bool hasPiles = tree.hasPiles();
  requireSound(view.points.size() <= inputSize && isRoundoff(tree.roundoff()));
  const Buffer<Link> runs =
      requireOctree(device, tree.generationEnds(), view.nodes.size(), view.points.size(),
                    [=] OCTANT_HD(Index node) { return view.nodes[node].link; });
  requireAll(device, view.nodes.size(), [=] OCTANT_HD(Index index) {
    const PointNode node = view.nodes[index];
    return node.link.count() <= PointTree::defaultLeafSize
               ? node.isPile == 0
               : node.isPile == 1 && hasPiles && view.points[node.link.first].pile != noIndex;
  });
  requireAll(device, view.points.size(), [=] OCTANT_HD(Index place) {
    const TreePoint point = view.points[place];
    return point.id < inputSize && isUsable(point.position) &&
           (point.pile == noIndex ||
            (point.pile < view.nodes.size() && view.nodes[point.pile].isPile != 0));
  });
  const Buffer<Index> placeBuffer = tree.placesById();
  const auto places = placeBuffer.view();
  requireAll(device, view.points.size(),
             [=] OCTANT_HD(Index place) { return places[view.points[place].id] == place; });
  if (hasPiles) {
    requirePiles(device, view, runs.view());
  }
  requireBoxesHoldPoints(tree);
}

void requireSound(const TriangleTree& tree) {
  Device& device = tree.device();
  const auto triangles = tree.view().triangles;
  const auto surplus = tree.surplusCopies();
  const Index inputSize = tree.inputSize();
  requireSound(tree.view().vertices.size() <= TriangleTree::maxVertices &&
               triangles.size() + surplus.size() <= inputSize && isRoundoff(tree.roundoff()));
  requireBoxTree(device, tree.boxes(), cornerTestOf(tree));
  requireAll(device, triangles.size(),
             [=] OCTANT_HD(Index place) { return triangles[place].id() < inputSize; });
  requireAll(device, surplus.size(), [=] OCTANT_HD(Index i) { return surplus[i] < inputSize; });
}

void requireSound(const TriangleTree& tree, const Solids& solids) {
  Device& device = tree.device();
  const SolidsView view = solids.view(tree);
  const Caps& caps = solids.caps;
  requireSound(
      solids.facets.size() == tree.size() && solids.shells.size() <= tree.size() &&
      (solids.sewingGaps.empty() || solids.sewingGaps.size() == tree.boxes().nodes.size()) &&
      caps.facets.size() == caps.boxes.triangles.size() &&
      caps.loops.size() == caps.facets.size() && caps.clusters.size() == caps.boxes.nodes.size());
  requireBodies(device, solids);
  const CornerTest corners = cornerTestOf(tree);
  requireSurface(device, view.surface, corners, view.shells.size());
  if (bytesOfParts(caps) > 0) {
    requireBoxTree(device, caps.boxes, corners);
    requireSurface(device, view.caps.surface, corners, view.shells.size());
  }
}

} // namespace octant
