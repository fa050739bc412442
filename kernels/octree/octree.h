// The shape of an octree, whatever it holds.
//
// Invariants:
//  - Items are ordered along a Hilbert curve, each stored once, and a leaf is a run of them.
//  - Node 0 is the root. The 2 to 8 children of a node are consecutive and come after it.
//  - A leaf holds 1 to leafSize items. Items with one position are split by their ids.
//  - No path is longer than maxOctreeDepth, so a traversal's stack has a fixed size.
//  - The shape is the same on every backend and run. The numbering of the nodes is not.
#pragma once

#include <vector>

#include "execution/buffer.h"

namespace octant {

constexpr int maxOctreeDepth = 64;
constexpr int maxLeafSize = 1024;
/// Leaves room for the number of children beside a node's number, in one word of a stack.
constexpr Index maxNodes = 1U << 29;

/// What is below a node: consecutive nodes, or for a leaf consecutive items.
struct alignas(8) Link {
  static constexpr std::uint32_t leafFlag = 0x80000000U;

  Index first;
  std::uint32_t countAndFlag;

  OCTANT_INLINE static Link toNodes(Index first, Index count) { return {first, count}; }
  OCTANT_INLINE static Link toItems(Index first, Index count) { return {first, count | leafFlag}; }

  OCTANT_INLINE bool isLeaf() const { return (countAndFlag & leafFlag) != 0; }
  OCTANT_INLINE Index count() const { return countAndFlag & ~leafFlag; }
  OCTANT_INLINE Index end() const { return first + count(); }
  /// A link to nodes, in one word.
  OCTANT_INLINE std::uint32_t asFamily() const { return first * 8 + countAndFlag - 1; }
};

/// The families on a way down from the root, the deepest first. From the root a wide walk takes a
/// step for each level, with most lanes idle; along a trail it takes four levels a step. Any trail
/// leads to the same leaves, so one that heads elsewhere only wastes those steps.
struct Trail {
  static constexpr int capacity = 15;

  std::uint32_t families[capacity];
  Index length;
};

struct Octree {
  /// The ids of the items in curve order. The `itemCount` that have a position come first.
  Buffer<Index> order;
  Index itemCount = 0;
  /// By node; may be longer than the tree.
  Buffer<Link> links;
  /// Nodes come in generations, and children are in a later generation than their parent.
  std::vector<Index> generationEnds;

  /// The data's range of scales would have made the tree too deep, so its lowest nodes are plain
  /// runs of the curve. Items that coincide may then be under no common node of their own.
  bool wasCutShort = false;

  Index nodeCount() const { return generationEnds.empty() ? 0 : generationEnds.back(); }
};

} // namespace octant
