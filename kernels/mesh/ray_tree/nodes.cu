#include "mesh/ray_tree/nodes.h"

#include "geometry/triangle.h"
#include "mesh/ray_tree/shape.h"
#include "octree/build.h"

namespace octant {
namespace {

/// Bounds how far a walk's float ray can be from the true one at a point, per unit of the point's
/// largest coordinate. The ray starts where it is nearest to the space's origin, so it has come at
/// most 2.8 such units, and on the way its start, its direction and the slab test take 10
/// roundoffs.
constexpr double rayRoundoff = 32 * floatRoundoff;

OCTANT_INLINE double reachOf(const Box& box) {
  return greater(largestMagnitude(box.low), largestMagnitude(box.high));
}

/// One axis of a node's grid.
struct Ruler {
  /// Both are floats.
  double origin, step;

  /// The step is kept well above the rounding of `origin`, which a flat node's would not be.
  OCTANT_INLINE static Ruler over(const Box& box, int axis) {
    const double step = leadingFloat(greater(box.size()[axis] / 251, 0x1p-21 * reachOf(box)));
    return {leadingFloat(box.low[axis] - (ByteRows::bias + 1.5) * step), step};
  }

  OCTANT_INLINE void mark(ByteRows& slabs, int slot, double low, double high) const {
    // The bias costs a walk up to 5 roundoffs of itself.
    constexpr double slack = 8 * floatRoundoff * ByteRows::bias;
    const auto stepsTo = [&](double at) { return (at - origin) / step - ByteRows::bias; };
    const int shift = slot % 4 * 8;
    slabs.words[0][slot / 4] |= static_cast<std::uint32_t>(std::floor(stepsTo(low) - slack))
                                << shift;
    slabs.words[1][slot / 4] |= static_cast<std::uint32_t>(std::ceil(stepsTo(high) + slack))
                                << shift;
  }
};

struct Encoder {
  BoxTreeView boxes;
  Span<const Vec3d> vertices;
  Span<const TreeTriangle> triangles;
  Span<const Facet> facets;
  Span<Subtree> subtrees;

  /// Of the triangles [begin, end), padded and in the tree's space.
  OCTANT_INLINE Box boxOfRun(Index begin, Index end) const {
    Box box = Box::none();
    for (Index place = begin; place < end; ++place) {
      const Vec3<Index> given = triangles[place].corners;
      const Vec3<Index> sewn = facets[place].corners;
      box = box.with(cornersOf(vertices, given).box());
      if (!(sewn == given || sewn == Vec3<Index>{given.x, given.z, given.y})) {
        box = box.with(cornersOf(vertices, sewn).box());
      }
    }
    const auto place = [&](Vec3d point) {
      constexpr double far = RayNode::horizon;
      return lesserEach(greaterEach(boxes.space.map(point), {-far, -far, -far}), {far, far, far});
    };
    box = {place(box.low), place(box.high)};
    return box.widened(rayRoundoff * reachOf(box) + leastRayPadding(boxes.space));
  }

  OCTANT_INLINE void summarize(Index node) const {
    const Link link = boxes.nodes[node].anchor.link;
    Subtree all = link.isLeaf()
                      ? Subtree{boxOfRun(link.first, link.end()), link.first, link.count(), false}
                      : Siblings{link.first, link.count(), node}.joined(subtrees);
    constexpr double worthwhileGain = 8;
    const Box oriented{{0, 0, 0}, convert<double>(boxes.nodes[node].box.halfWidth) * 2.0};
    all.isLoose =
        reachOf(all.bounds) < 0x1p60 && oriented.area() * worthwhileGain < all.bounds.area();
    subtrees[node] = all;
  }

  OCTANT_INLINE RayNode encode(Span<const RayNodePlan> plans, Index index) const {
    const RayNodePlan plan = plans[index];
    const Subtree all = plan.part.joined(subtrees);
    const bool isLeaf = plan.slots == 0;
    const Ruler x = Ruler::over(all.bounds, 0);
    const Ruler y = Ruler::over(all.bounds, 1);
    const Ruler z = Ruler::over(all.bounds, 2);
    RayNode node{};
    node.origin = convert<float>(Vec3d{x.origin, y.origin, z.origin});
    node.step = convert<float>(Vec3d{x.step, y.step, z.step});
    node.firstAndFlags = (isLeaf ? all.firstTriangle | RayNode::leafFlag : plan.firstChild) |
                         (subtrees[plan.part.enclosing].isLoose ? RayNode::looseFlag : 0);
    node.contents = isLeaf ? RayNode::contentsOfLeaf(all.triangleCount) : plan.slots;
    const auto runStart = [&](int slot) {
      return all.firstTriangle + RayNode::runStart(slot, all.triangleCount);
    };
    Index child = plan.firstChild;
    for (std::uint32_t slots = node.contents & 0xffU; slots != 0; slots &= slots - 1) {
      const int slot = lowestBit(slots);
      const Box box = isLeaf ? boxOfRun(runStart(slot), runStart(slot + 1))
                             : plans[child++].part.joined(subtrees).bounds;
      x.mark(node.x, slot, box.low.x, box.high.x);
      y.mark(node.y, slot, box.low.y, box.high.y);
      z.mark(node.z, slot, box.low.z, box.high.z);
    }
    return node;
  }
};

struct NodeEncoder {
  Encoder encoder;
  Span<const RayNodePlan> plans;

  OCTANT_INLINE RayNode operator()(Index node) const { return encoder.encode(plans, node); }
};

} // namespace

RayTree buildRayTree(const BoxTree& tree, Span<const Vec3d> vertices, Span<const Facet> facets) {
  if (tree.nodes.empty()) {
    return {};
  }
  Device& device = tree.nodes.device();
  Buffer<Subtree> subtrees(device, tree.nodes.size());
  const Encoder encoder{tree.view(), vertices, tree.triangles.view(), facets, subtrees.span()};
  forEachNodeUpward(device, tree.generationEnds,
                    [=] OCTANT_HD(Index node) { encoder.summarize(node); });
  const RayTreeShape shape = shapeRayTree(tree, subtrees.view());
  const auto plans = shape.plans.view();
  return {tabulate<RayNode>(device, shape.nodeCount, NodeEncoder{encoder, plans}),
          tabulate<Index>(device, shape.nodeCount,
                          [=] OCTANT_HD(Index node) { return plans[node].part.enclosing; })};
}

Buffer<RoughVertex> roughenVertices(Device& device, const TreeSpace& space,
                                    Span<const Vec3d> vertices) {
  return tabulate<RoughVertex>(device, vertices.size(), [=] OCTANT_HD(Index vertex) {
    return RoughVertex{convert<float>(space.map(vertices[vertex]))};
  });
}

} // namespace octant
