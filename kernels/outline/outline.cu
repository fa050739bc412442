#include "outline/outline.h"

#include "execution/algorithms.h"
#include "mesh/triangle_tree.h"
#include "points/point_tree.h"

namespace octant {
namespace {

struct NodeFacts {
  Link link;
  /// Of a leaf only.
  Box box;
};

std::vector<OutlineNode> assemble(const Buffer<NodeFacts>& factBuffer) {
  const std::vector<NodeFacts> stored = download(factBuffer);
  if (stored.empty()) {
    return {};
  }
  std::vector<NodeFacts> facts{stored[0]};
  std::vector<OutlineNode> nodes(1);
  facts.reserve(stored.size());
  nodes.reserve(stored.size());
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    const Link link = facts[node].link;
    nodes[node].children.fill(-1);
    nodes[node].count = link.isLeaf() ? link.count() : 0;
    for (Index child = 0; !link.isLeaf() && child < link.count(); ++child) {
      nodes[node].children[child] = static_cast<std::int32_t>(nodes.size());
      facts.push_back(stored[link.first + child]);
      nodes.push_back({{}, {}, nodes[node].level + 1, 0, {}});
    }
  }
  for (std::size_t node = nodes.size(); node-- > 0;) {
    for (const std::int32_t child : nodes[node].children) {
      if (child >= 0) {
        facts[node].box = facts[node].box.with(facts[child].box);
        nodes[node].count += nodes[child].count;
      }
    }
    nodes[node].center = facts[node].box.center();
    nodes[node].halfWidth = facts[node].box.size() * 0.5;
  }
  return nodes;
}

} // namespace

std::vector<OutlineNode> outline(const PointTree& tree) {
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

std::vector<OutlineNode> outline(const TriangleTree& tree) {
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
