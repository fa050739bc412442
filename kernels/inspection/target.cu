#include "inspection/target.h"

#include "octree/build.h"

namespace octant {
namespace {

OCTANT_INLINE BodyRange including(BodyRange range, Index body) {
  if (body == noIndex || range.low == noIndex) {
    return body == noIndex ? range : BodyRange{body, body, range.hasMore};
  }
  const bool isThird = range.low != range.high && body != range.low && body != range.high;
  return {lesser(range.low, body), greater(range.high, body), range.hasMore || isThird};
}

Buffer<Index> bodiesByPlace(const TriangleTree& tree, const SolidsView& solids) {
  const auto triangles = tree.view().triangles;
  return tabulate<Index>(tree.device(), tree.size(), [=] OCTANT_HD(Index place) {
    return triangles[place].hasArea() ? solids.shellAt(place).body : noIndex;
  });
}

Buffer<NodeSummary> summarizeNodes(const TriangleTree& tree, Span<const Index> bodies) {
  const auto nodes = tree.view().boxes.nodes;
  Buffer<NodeSummary> summaryBuffer(tree.device(), nodes.size());
  const auto summaries = summaryBuffer.span();
  forEachNodeUpward(tree.device(), tree.boxes().generationEnds, [=] OCTANT_HD(Index node) {
    const Link link = nodes[node].anchor.link;
    NodeSummary all{{noIndex, noIndex, false}, noIndex, 0};
    for (Index below = link.first; below < link.end(); ++below) {
      const NodeSummary part = link.isLeaf()
                                   ? NodeSummary{{bodies[below], noIndex, false}, below, below + 1}
                                   : summaries[below];
      all.bodies.hasMore = all.bodies.hasMore || part.bodies.hasMore;
      all = {including(including(all.bodies, part.bodies.low), part.bodies.high),
             lesser(all.begin, part.begin), greater(all.end, part.end)};
    }
    summaries[node] = all;
  });
  return summaryBuffer;
}

} // namespace

Target::Target(const TriangleTree& tree, const Solids& solids)
    : bodies_(bodiesByPlace(tree, solids.view(tree))),
      nodes_(summarizeNodes(tree, bodies_.view())),
      view_{tree.view(), solids.view(tree), bodies_.view(), nodes_.view()} {}

} // namespace octant
