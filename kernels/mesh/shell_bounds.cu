#include "mesh/shell_bounds.h"

#include "octree/build.h"

namespace octant {
namespace {

struct CenterOfBox {
  Span<const Box> boxes;

  OCTANT_INLINE Vec3d operator()(std::size_t id) const { return boxes[id].center(); }
};

/// An octree with a box in each leaf.
struct BoxIndex {
  Span<const Link> links;
  Span<const Index> order;
  Span<const Box> boxes;
  Span<Box> nodes;

  OCTANT_INLINE void operator()(Index node) const {
    const Link link = links[node];
    Box all = Box::none();
    for (Index below = link.first; below < link.end(); ++below) {
      all = all.with(link.isLeaf() ? boxes[order[below]] : nodes[below]);
    }
    nodes[node] = all;
  }

  OCTANT_INLINE bool meetsAnother(Index id) const {
    // By level, the nodes still to be tested.
    Link pending[maxOctreeDepth + 1];
    pending[0] = Link::toNodes(0, 1);
    for (int level = nodes.empty() ? -1 : 0; level >= 0;) {
      const Link rest = pending[level];
      if (rest.count() == 0) {
        --level;
        continue;
      }
      pending[level] = Link::toNodes(rest.first + 1, rest.count() - 1);
      if (nodes[rest.first].overlaps(boxes[id])) {
        const Link link = links[rest.first];
        if (!link.isLeaf()) {
          pending[++level] = link;
        } else if (order[link.first] != id) {
          return true;
        }
      }
    }
    return false;
  }
};

/// Whether each box meets another.
Buffer<bool> findMeetings(Device& device, Span<const Box> boxes) {
  const Octree shape = buildOctree(device, boxes.size(), CenterOfBox{boxes}, 1);
  Buffer<Box> nodes(device, shape.nodeCount());
  const BoxIndex index{shape.links.view(), shape.order.view(), boxes, nodes.span()};
  forEachNodeUpward(device, shape.generationEnds, index);
  return tabulate<bool>(device, boxes.size(),
                        [=] OCTANT_HD(Index id) { return index.meetsAnother(id); });
}

} // namespace

Buffer<Box> boundsOfShells(const TriangleTree& tree, const Solids& solids) {
  const auto vertices = tree.view().vertices;
  const auto facets = solids.facets.view();
  const auto totalBuffer = reduceByGroup<BoxUnion>(
      tree.device(), facets.size(), solids.shells.size(), [=] OCTANT_HD(Index facet) {
        return Term<Box>{facets[facet].shell(), cornersOf(vertices, facets[facet].corners).box()};
      });
  const auto totals = totalBuffer.view();
  return tabulate<Box>(tree.device(), totals.size(),
                       [=] OCTANT_HD(Index shell) { return totals[shell].box(); });
}

Buffer<Box> boundsOfUnions(const TriangleTree& tree, const Solids& solids) {
  Device& device = tree.device();
  const SolidsView view = solids.view(tree);
  const double roundoff = tree.roundoff();
  const auto padded = [=] OCTANT_HD(const Box& box, Index shell) {
    const double reach = sumOfMagnitudes(box.low) + sumOfMagnitudes(box.high) +
                         view.surface.boxes.space.typicalSize();
    return box.widened(0x1p-20 * sumOfMagnitudes(box.size()) + 32 * roundoff * reach +
                       4. * view.shells[shell].sewingGap);
  };
  Buffer<Box> boxBuffer = boundsOfShells(tree, solids);
  const auto boxes = boxBuffer.span();
  forEach(device, boxes.size(),
          [=] OCTANT_HD(Index shell) { boxes[shell] = padded(boxes[shell], shell); });
  if (boxes.size() > 1) {
    const Buffer<bool> meetingBuffer = findMeetings(device, boxes);
    const auto meetsAnother = meetingBuffer.view();
    forEach(device, boxes.size(), [=] OCTANT_HD(Index shell) {
      if (meetsAnother[shell]) {
        boxes[shell] = padded(view.bodies[view.shells[shell].body].bounds, shell);
      }
    });
  }
  return boxBuffer;
}

} // namespace octant
