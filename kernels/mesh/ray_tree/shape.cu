#include "mesh/ray_tree/shape.h"

#include "execution/algorithms.h"

namespace octant {
namespace {

/// One for each slot. A leaf of the octree is never cut, and may have more.
constexpr Index mostTrianglesInALeaf = 8;

/// A child in the making.
struct Piece {
  Siblings part;
  /// 0 if it is not to be cut.
  float area;
  /// From the parent's centre, in units of the parent's size.
  Vec3f offset;
};

struct Planner {
  Span<const BoxNode> boxes;
  Span<const Subtree> subtrees;
  Span<RayNodePlan> plans;
  Span<Index> nodeCount;
  /// Otherwise a node takes just one level of the octree, which keeps the depth within the
  /// octree's.
  bool cutsFreely;

  OCTANT_INLINE Siblings childrenOf(Index node) const {
    const Link link = boxes[node].anchor.link;
    return {link.first, link.count(), node};
  }

  OCTANT_INLINE bool isLeaf(const Siblings& part, Index triangleCount) const {
    return (triangleCount <= mostTrianglesInALeaf && !subtrees[part.enclosing].isLoose) ||
           (part.count == 1 && boxes[part.first].anchor.link.isLeaf());
  }

  OCTANT_INLINE Piece pieceOf(const Siblings& from, Index begin, Index end,
                              const Box& parent) const {
    const Index first = from.first + begin;
    const Siblings part{first, end - begin, end - begin > 1 ? from.enclosing : first};
    const Subtree all = part.joined(subtrees);
    const bool canBeCut =
        !isLeaf(part, all.triangleCount) &&
        ((cutsFreely && !subtrees[from.enclosing].isLoose && !subtrees[first].isLoose) ||
         part.count > 1);
    const double perSize = 1 / largestMagnitude(parent.size());
    const auto area = static_cast<float>(all.bounds.area() * squared(perSize));
    return {part, canBeCut ? greater(area, 0x1p-120F) : 0,
            convert<float>((all.bounds.center() - parent.center()) * perSize)};
  }

  /// By the surface area heuristic: how many of the siblings go to the first half.
  OCTANT_INLINE Index bestCut(const Siblings& part) const {
    double costs[8] = {};
    Subtree before{Box::none(), 0, 0, false};
    Subtree after = before;
    const auto grow = [&](Subtree& half, Index node) {
      half.bounds = half.bounds.with(subtrees[part.first + node].bounds);
      half.triangleCount += subtrees[part.first + node].triangleCount;
      return half.bounds.area() * half.triangleCount;
    };
    for (Index cut = 1; cut < part.count; ++cut) {
      costs[cut] += grow(before, cut - 1);
      costs[part.count - cut] += grow(after, part.count - cut);
    }
    Index best = 1;
    for (Index cut = 2; cut < part.count; ++cut) {
      best = costs[cut] < costs[best] ? cut : best;
    }
    return best;
  }

  /// Returns the number of pieces.
  OCTANT_INLINE int cut(const Siblings& whole, const Box& bounds, Piece (&pieces)[8]) const {
    pieces[0].part = whole;
    int count = 1;
    for (int largest = 0; count < 8 && (count == 1 || pieces[largest].area > 0); ++count) {
      const Siblings chosen = pieces[largest].part;
      const Siblings part = chosen.count > 1 ? chosen : childrenOf(chosen.first);
      const Index middle = bestCut(part);
      pieces[largest] = pieceOf(part, 0, middle, bounds);
      pieces[count] = pieceOf(part, middle, part.count, bounds);
      for (int i = 0; i <= count; ++i) {
        largest = pieces[i].area > pieces[largest].area ? i : largest;
      }
    }
    return count;
  }

  /// Seats the piece that fits a free slot best, again and again. Returns the slots taken.
  OCTANT_INLINE static std::uint32_t seat(const Piece (&pieces)[8], int count, int (&slotOf)[8]) {
    std::uint32_t taken = 0;
    for (std::uint32_t standing = (1U << count) - 1; standing != 0;) {
      float bestFit = -floatInfinity;
      int bestPiece = 0;
      int bestSlot = 0;
      for (std::uint32_t left = standing; left != 0; left &= left - 1) {
        const Vec3f at = pieces[lowestBit(left)].offset;
        for (int slot = 0; slot < 8; ++slot) {
          const float fit = ((slot & 1) != 0 ? at.x : -at.x) + ((slot & 2) != 0 ? at.y : -at.y) +
                            ((slot & 4) != 0 ? at.z : -at.z);
          if (fit > bestFit && (taken >> slot & 1) == 0) {
            bestFit = fit;
            bestPiece = lowestBit(left);
            bestSlot = slot;
          }
        }
      }
      standing ^= 1U << bestPiece;
      taken |= 1U << bestSlot;
      slotOf[bestPiece] = bestSlot;
    }
    return taken;
  }

  OCTANT_INLINE void plan(Index node) const {
    const Siblings part = plans[node].part;
    const Subtree all = part.joined(subtrees);
    if (isLeaf(part, all.triangleCount)) {
      return;
    }
    Piece pieces[8];
    int slotOf[8];
    const int count = cut(part, all.bounds, pieces);
    const std::uint32_t slots = seat(pieces, count, slotOf);
    const Index firstChild = atomic::add(nodeCount[0], static_cast<Index>(count));
    plans[node] = {part, firstChild, slots};
    for (int i = 0; i < count; ++i) {
      plans[firstChild + countBits(slots & ((1U << slotOf[i]) - 1))] = {pieces[i].part, 0, 0};
    }
  }
};

} // namespace

RayTreeShape shapeRayTree(const BoxTree& tree, Span<const Subtree> subtrees) {
  Device& device = tree.nodes.device();
  // There are no more leaves than the octree has, and fewer inner nodes than leaves.
  RayTreeShape shape{{device, 2 * tree.nodes.size()}, 1};
  Buffer<Index> count(device, 1);
  Planner planner{tree.nodes.view(), subtrees, shape.plans.span(), count.span(), true};
  forEach(device, 1, [=] OCTANT_HD(Index) {
    planner.plans[0] = {{0, 1, 0}, 0, 0};
    planner.nodeCount[0] = 1;
  });
  std::size_t level = 0;
  for (Index begin = 0; begin < shape.nodeCount; ++level) {
    planner.cutsFreely = level + tree.generationEnds.size() < maxOctreeDepth;
    forEach(device, shape.nodeCount - begin, [=] OCTANT_HD(Index i) { planner.plan(begin + i); });
    begin = std::exchange(shape.nodeCount, downloadOne(count));
  }
  return shape;
}

} // namespace octant
