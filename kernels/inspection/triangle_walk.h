// One thread's walk over the triangles near a triangle. Include it from .cu files only.
//
// A large triangle can be near a million small ones. So a walk has a budget, and one that spends it
// is done again by many threads, each with a share of the tree. Searches must therefore give the
// same result however often they meet a triangle, as minima and sets do.
#pragma once

#include "execution/algorithms.h"
#include "execution/progress.h"
#include "inspection/target.h"
#include "inspection/triangle_gauge.h"

namespace octant {

/// The part of a tree that a thread walks.
struct Share {
  /// The places of its triangles.
  Index begin, end;
  /// In nodes and triangles. Negative once the walk has given up.
  std::int64_t budget;
};

/// What a walk looks for. Its visits may narrow it.
struct Quest {
  BodyFilter bodies;
  /// Inclusive. Negative ends the walk.
  double reach;
};

struct NoNode {
  OCTANT_INLINE bool operator()(Index /*node*/) const { return false; }
};

/// Calls `visit(place)`, roughly nearest first, on at least those triangles of the share that the
/// quest admits, sewn or not, but for those below a node that it `skips`. `triangle` must have an
/// area.
template <class Visit, class Skips = NoNode>
OCTANT_INLINE void walkNear(const TargetView& target, const Corners& triangle, const Quest& quest,
                            Share& share, Visit visit, Skips skips = {}) {
  const BoxTreeView& boxes = target.tree.boxes;
  const TriangleGauge gauge(triangle, boxes.space.scale);
  const auto isOn = [&] { return quest.reach >= 0 && share.budget >= 0; };
  const auto score = [&](const BoxSighting& box) {
    const NodeSummary node = target.nodes[box.node];
    if (!isOn() || node.begin >= share.end || node.end <= share.begin ||
        !quest.bodies.mayAdmit(node.bodies) || skips(box.node)) {
      return floatInfinity;
    }
    --share.budget;
    const BoxNode& bounds = boxes.nodes[box.node];
    const double reach = quest.reach * boxes.space.scale;
    const float gap = gauge.gapTo(box, bounds.box, static_cast<float>(reach));
    if (gap > reach ||
        (gap > 32 * bounds.box.radius && gauge.gapFromAfar(bounds, boxes.space) > reach)) {
      return floatInfinity;
    }
    return scoreOf(box, gap, reach);
  };
  BoxWalk(boxes, gauge.center(), 0, target.solids.surface.margins)
      .runBestFirst(score, [&](Index place) {
        if (isOn() && place >= share.begin && place < share.end &&
            quest.bodies.admits(target.bodies[place])) {
          --share.budget;
          visit(place);
        }
      });
}

namespace detail {

template <class Search>
struct FirstTries {
  Search search;
  Index first;
  Appender<Index> unfinished;

  OCTANT_INLINE void operator()(Index turn) const {
    constexpr int budget = 2048;
    Share share{0, noIndex, budget};
    search(first + turn, share);
    if (share.budget < 0) {
      unfinished(first + turn);
    }
  }
};

template <class Search>
struct SharedTries {
  Search search;
  Index first;
  Span<const Index> items;
  Index shareSize;

  OCTANT_INLINE void operator()(Index turn) const {
    const auto count = static_cast<Index>(items.size());
    const Index begin = (first + turn) / count * shareSize;
    Share share{begin, begin + shareSize, std::int64_t{1} << 62};
    search(items[(first + turn) % count], share);
  }
};

} // namespace detail

/// Calls `search(item, share)` for each item below `count`, with shares that cover `target`.
template <class Search>
void searchInShares(const Target& target, std::size_t count, const Progress& progress,
                    const Search& search) {
  Device& device = target.device();
  UnorderedList<Index> unfinished(device, count);
  runInSlices(device, count, portion(progress, 0, 0.8), [&](Index first, Index size) {
    forEachLong(device, size, detail::FirstTries<Search>{search, first, unfinished.appender()});
  });
  const std::size_t left = downloadOne(unfinished.count);
  if (left == 0) {
    return;
  }
  constexpr std::size_t smallestShare = 64;
  const std::size_t threads = 4 * lanes::width * saturatingGroups(device);
  const Index places = target.view().size();
  const auto shareSize =
      static_cast<Index>(greater(divideUp(places, divideUp(threads, left)), smallestShare));
  const auto items = unfinished.items.view().slice(0, left);
  runInSlices(
      device, left * divideUp(places, shareSize), portion(progress, 0.8, 1),
      [&](Index first, Index size) {
        forEachLong(device, size, detail::SharedTries<Search>{search, first, items, shareSize});
      });
}

} // namespace octant
