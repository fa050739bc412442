#include "outline/outline.h"

#include <utility>

#include "execution/algorithms.h"
#include "mesh/triangle_tree.h"
#include "points/point_tree.h"

namespace octant {
namespace {

struct NodeFacts {
  Link link;
  /// At first, of a leaf only.
  Box box;

  OCTANT_INLINE Index childCount() const { return link.isLeaf() ? 0 : link.count(); }
};

/// A node at its place in breadth-first order.
struct Visit {
  Index node, firstChild;
};

/// Fills `visits`, and returns where each level starts, and last where they end.
std::vector<Index> visitByLevel(Device& device, Span<const NodeFacts> facts, Span<Visit> visits) {
  std::vector<Index> starts{0, 1};
  for (Index begin = 0, end = 1; begin < end; begin = std::exchange(end, starts.back())) {
    const auto offsetBuffer = offsetsOf(device, end - begin, [=] OCTANT_HD(Index i) {
      return facts[visits[begin + i].node].childCount();
    });
    const auto offsets = offsetBuffer.view();
    forEach(device, end - begin, [=] OCTANT_HD(Index i) {
      Visit& visit = visits[begin + i];
      visit.firstChild = end + static_cast<Index>(offsets[i]);
      for (Index child = 0; child < facts[visit.node].childCount(); ++child) {
        visits[visit.firstChild + child].node = facts[visit.node].link.first + child;
      }
    });
    starts.push_back(end + static_cast<Index>(downloadOne(offsetBuffer, end - begin)));
  }
  starts.pop_back();
  return starts;
}

/// Describes the nodes of one level, after those below it.
struct Describer {
  Span<NodeFacts> facts;
  Span<const Visit> visits;
  Span<OutlineNode> nodes;
  Index begin;
  int level;

  OCTANT_INLINE void operator()(Index i) const {
    const Visit visit = visits[begin + i];
    NodeFacts& own = facts[visit.node];
    OutlineNode& node = nodes[begin + i];
    node.count = own.link.isLeaf() ? own.link.count() : 0;
    for (Index child = 0; child < node.children.size(); ++child) {
      node.children[child] = -1;
      if (child < own.childCount()) {
        node.children[child] = static_cast<std::int32_t>(visit.firstChild + child);
        node.count += nodes[visit.firstChild + child].count;
        own.box = own.box.with(facts[own.link.first + child].box);
      }
    }
    node.center = own.box.center();
    node.halfWidth = own.box.size() * 0.5;
    node.level = level;
  }
};

Buffer<OutlineNode> assemble(Buffer<NodeFacts> facts) {
  Device& device = facts.device();
  if (facts.empty()) {
    return {device, 0};
  }
  auto visits = Buffer<Visit>::filled(device, facts.size(), 0);
  const std::vector<Index> starts = visitByLevel(device, facts.view(), visits.span());
  Buffer<OutlineNode> nodes(device, starts.back());
  for (int level = static_cast<int>(starts.size()) - 2; level >= 0; --level) {
    forEach(device, starts[level + 1] - starts[level],
            Describer{facts.span(), visits.view(), nodes.span(), starts[level], level});
  }
  return nodes;
}

} // namespace

Buffer<OutlineNode> outline(const PointTree& tree) {
  const PointTreeView view = tree.view();
  return assemble(tabulate<NodeFacts>(tree.device(), view.nodes.size(), [=] OCTANT_HD(Index node) {
    const Link distinct = view.nodes[node].firstPoints(1);
    Box box = Box::none();
    for (Index place = distinct.first; distinct.isLeaf() && place < distinct.end(); ++place) {
      box = box.with(view.points[place].position);
    }
    return NodeFacts{view.nodes[node].link, box};
  }));
}

Buffer<OutlineNode> outline(const TriangleTree& tree) {
  const TriangleTreeView view = tree.view();
  return assemble(
      tabulate<NodeFacts>(tree.device(), view.boxes.nodes.size(), [=] OCTANT_HD(Index node) {
        const Link link = view.boxes.nodes[node].anchor.link;
        Box box = Box::none();
        for (Index place = link.first; link.isLeaf() && place < link.end(); ++place) {
          box = box.with(cornersOf(view.vertices, view.triangles[place].corners).box());
        }
        return NodeFacts{link, box};
      }));
}

} // namespace octant
