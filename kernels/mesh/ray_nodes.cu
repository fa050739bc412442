#include "mesh/ray_nodes.h"

#include "geometry/triangle.h"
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

OCTANT_INLINE double halfAreaOf(Vec3d size) {
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// One axis of a node's grid.
struct Ruler {
  /// Both are floats.
  double origin, step;

  /// The step is kept well above the rounding of `origin`, which a flat node's would not be.
  OCTANT_INLINE static Ruler over(const Box& box, int axis) {
    const double step = leadingFloat(greater(box.size()[axis] / 251, 0x1p-21 * reachOf(box)));
    return {leadingFloat(box.low[axis] - (rough::byteBias + 1.5) * step), step};
  }

  OCTANT_INLINE void mark(RayNode::Slabs& slabs, int slot, double low, double high) const {
    // The bias costs a walk up to 5 roundoffs of itself.
    constexpr double slack = 8 * floatRoundoff * rough::byteBias;
    const auto stepsTo = [&](double at) { return (at - origin) / step - rough::byteBias; };
    const int shift = slot % 4 * 8;
    slabs.low[slot / 4] |= static_cast<std::uint32_t>(std::floor(stepsTo(low) - slack)) << shift;
    slabs.high[slot / 4] |= static_cast<std::uint32_t>(std::ceil(stepsTo(high) + slack)) << shift;
  }
};

struct Encoder {
  BoxTreeView boxes;
  Span<const Vec3d> vertices;
  Span<const TreeTriangle> triangles;
  Span<const Facet> facets;
  /// By node, padded.
  Span<Box> bounds;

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

  OCTANT_INLINE void bound(Index node) const {
    const Link link = boxes.nodes[node].anchor.link;
    Box box = link.isLeaf() ? boxOfRun(link.first, link.end()) : Box::none();
    for (Index child = link.first; !link.isLeaf() && child < link.end(); ++child) {
      box = box.with(bounds[child]);
    }
    bounds[node] = box;
  }

  /// Seats the child that fits a free slot best, again and again. Returns RayNode::contents.
  OCTANT_INLINE std::uint32_t seatChildren(Link link, const Box& around) const {
    const double perSize = 1 / largestMagnitude(around.size());
    Vec3f offsets[8];
    for (Index child = 0; child < link.count(); ++child) {
      offsets[child] =
          convert<float>((bounds[link.first + child].center() - around.center()) * perSize);
    }
    std::uint32_t contents = 0;
    for (std::uint32_t standing = (1U << link.count()) - 1; standing != 0;) {
      float bestFit = -floatInfinity;
      std::uint32_t bestChild = 0;
      std::uint32_t bestSlot = 0;
      for (std::uint32_t children = standing; children != 0; children &= children - 1) {
        const Vec3f at = offsets[lowestBit(children)];
        for (std::uint32_t slot = 0; slot < 8; ++slot) {
          const float fit = ((slot & 1) != 0 ? at.x : -at.x) + ((slot & 2) != 0 ? at.y : -at.y) +
                            ((slot & 4) != 0 ? at.z : -at.z);
          if (fit > bestFit && (contents >> slot & 1) == 0) {
            bestFit = fit;
            bestChild = lowestBit(children);
            bestSlot = slot;
          }
        }
      }
      standing ^= 1U << bestChild;
      contents |= 1U << bestSlot | bestChild << (8 + 3 * bestSlot);
    }
    return contents;
  }

  OCTANT_INLINE static std::uint32_t seatTriangles(Index count) {
    std::uint32_t contents = count << 8;
    for (Index slot = 0; slot < 8; ++slot) {
      contents |=
          RayNode::runStart(slot, count) < RayNode::runStart(slot + 1, count) ? 1U << slot : 0;
    }
    return contents;
  }

  OCTANT_INLINE bool isLoose(Index node) const {
    constexpr double worthwhileGain = 8;
    const Vec3d orientedSize = convert<double>(boxes.nodes[node].box.halfWidth) * 2.0;
    return reachOf(bounds[node]) < 0x1p60 &&
           halfAreaOf(orientedSize) * worthwhileGain < halfAreaOf(bounds[node].size());
  }

  OCTANT_INLINE RayNode encode(Index index) const {
    const Link link = boxes.nodes[index].anchor.link;
    const Box around = bounds[index];
    const Ruler x = Ruler::over(around, 0);
    const Ruler y = Ruler::over(around, 1);
    const Ruler z = Ruler::over(around, 2);
    RayNode node{};
    node.origin = convert<float>(Vec3d{x.origin, y.origin, z.origin});
    node.step = convert<float>(Vec3d{x.step, y.step, z.step});
    node.firstAndFlags = link.first | (link.isLeaf() ? RayNode::leafFlag : 0) |
                         (isLoose(index) ? RayNode::looseFlag : 0);
    node.contents = link.isLeaf() ? seatTriangles(link.count()) : seatChildren(link, around);
    for (std::uint32_t slots = node.contents & 0xffU; slots != 0; slots &= slots - 1) {
      const int slot = lowestBit(slots);
      const Box box = link.isLeaf()
                          ? boxOfRun(link.first + RayNode::runStart(slot, link.count()),
                                     link.first + RayNode::runStart(slot + 1, link.count()))
                          : bounds[link.first + (node.contents >> (8 + 3 * slot) & 7)];
      x.mark(node.x, slot, box.low.x, box.high.x);
      y.mark(node.y, slot, box.low.y, box.high.y);
      z.mark(node.z, slot, box.low.z, box.high.z);
    }
    return node;
  }
};

} // namespace

Buffer<RayNode> buildRayNodes(const BoxTree& tree, Span<const Vec3d> vertices,
                              Span<const Facet> facets) {
  if (tree.nodes.empty()) {
    return {};
  }
  Device& device = tree.nodes.device();
  Buffer<Box> bounds(device, tree.nodes.size());
  const Encoder encoder{tree.view(), vertices, tree.triangles.view(), facets, bounds.span()};
  forEachNodeUpward(device, tree.generationEnds,
                    [=] OCTANT_HD(Index node) { encoder.bound(node); });
  return tabulate<RayNode>(device, bounds.size(),
                           [=] OCTANT_HD(Index node) { return encoder.encode(node); });
}

Buffer<RoughVertex> roughenVertices(Device& device, const TreeSpace& space, Span<const Vec3d> vertices) {
  return tabulate<RoughVertex>(device, vertices.size(), [=] OCTANT_HD(Index vertex) {
    return RoughVertex{convert<float>(space.map(vertices[vertex]))};
  });
}

} // namespace octant
