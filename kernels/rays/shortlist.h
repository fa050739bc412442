// Narrowing each ray's first hit down to a triangle or two, all in float. Include it from .cu
// files only.
//
// Rays that have nothing in common end at very different times, and want nodes and triangles at
// different times. So a lane whose ray is done takes the next from its group's queue, and lanes
// with a triangle wait until enough have one.
#pragma once

#include "execution/algorithms.h"
#include "mesh/ray_tree/walk.h"

namespace octant {

/// The places in the tree of the triangles that may be hit first, or noIndex.
struct alignas(8) Shortlist {
  /// In `second`: there are more.
  static constexpr Index overflowed = noIndex - 1;

  Index first = noIndex;
  Index second = noIndex;
};

/// `rayOf(id)` gives a RayPart.
template <class RayOf>
struct Shortlister {
  static constexpr int residentGroups = 28;
  /// The rays that a group claims at once.
  static constexpr Index share = 4 * lanes::width;
  static constexpr int idleLanesToRefill = 4;
  static constexpr int waitingLanesToGlimpse = 8;

  /// The queue, which all lanes fill at once.
  struct Scratch {
    RoughRay rays[lanes::width];
    float slacks[lanes::width];
  };

  /// What a lane knows of its ray.
  struct Hunt {
    Index id = noIndex;
    float slack = 0;
    Shortlist list;
    /// No hit on the list can be earlier.
    float earliest = floatInfinity;
  };

  RayOf rayOf;
  RaySurface surface;
  Span<const RoughVertex> vertices;
  Span<Shortlist> shortlists;
  Appender<Index> overflowed;
  Span<Index> claimed;

  OCTANT_INLINE void operator()(Index /*group*/, Scratch& scratch) const {
    const auto count = static_cast<Index>(shortlists.size());
    PerLane<RayWalk> walks;
    PerLane<RayWalk::Stack> stacks;
    PerLane<Hunt> hunts;
    Index next = 0;
    while (true) {
      const lanes::Mask idle = lanes::vote([&](int lane) { return walks[lane].isOver(); });
      if (next < count && countBits(idle) >= idleLanesToRefill) {
        if (next % lanes::width == 0) {
          next = next % share == 0 ? claim() : next;
          fillQueue(next, scratch);
        }
        const Index end = lesser(next + countBits(idle), (next | (lanes::width - 1)) + 1);
        lanes::eachOf(idle, [&](int lane) {
          deliver(hunts[lane]);
          const Index id = next + lanes::rank(idle, lane);
          hunts[lane] = {};
          if (id < lesser(end, count)) {
            hunts[lane].id = id;
            hunts[lane].slack = scratch.slacks[id % lanes::width];
            walks[lane] = RayWalk(scratch.rays[id % lanes::width]);
          }
        });
        next = end;
      } else if (idle == lanes::everyLane) {
        lanes::each([&](int lane) { deliver(hunts[lane]); });
        return;
      }

      lanes::eachOf(lanes::vote([&](int lane) { return walks[lane].hasNode(); }),
                    [&](int lane) { walks[lane].enterNode(surface, stacks[lane]); });
      const lanes::Mask waiting = lanes::vote([&](int lane) { return walks[lane].hasTriangle(); });
      if (countBits(waiting) >= waitingLanesToGlimpse ||
          !lanes::any([&](int lane) { return walks[lane].hasNode(); })) {
        lanes::eachOf(waiting, [&](int lane) {
          prefetchCorners(vertices, surface.facets[walks[lane].nextTriangle()]);
        });
        lanes::eachOf(waiting, [&](int lane) { considerTriangle(walks[lane], hunts[lane]); });
      }
    }
  }

  OCTANT_INLINE Index claim() const {
    PerLane<Index> first(0);
    lanes::once([&] { first[0] = atomic::add(claimed[0], +share); });
    return lanes::from(first, 0);
  }

  OCTANT_INLINE void fillQueue(Index first, Scratch& scratch) const {
    lanes::sync();
    lanes::each([&](int lane) {
      if (first + lane < shortlists.size()) {
        const RayPart part = rayOf(first + lane);
        // One that is not valid may get a list, which the caller must ignore.
        scratch.rays[lane] = RoughRay::of(surface.boxes.space, part.ray, part.range);
        scratch.slacks[lane] = RoughRay::slackOf(surface.boxes.space, part.ray);
      }
    });
    lanes::sync();
  }

  OCTANT_INLINE void deliver(const Hunt& hunt) const {
    if (hunt.id != noIndex) {
      shortlists[hunt.id] = hunt.list;
    }
  }

  OCTANT_INLINE void considerTriangle(RayWalk& walk, Hunt& hunt) const {
    const Index place = walk.takeTriangle();
    const Facet facet = surface.facets[place];
    const RoughVertex a = vertices[facet.corners.x];
    const RoughVertex b = vertices[facet.corners.y];
    const RoughVertex c = vertices[facet.corners.z];
    const Glimpse glimpse = walk.ray().glimpse(a.position, b.position, c.position, hunt.slack);
    if (!glimpse.mayHit) {
      return;
    }
    if (glimpse.surelyHits) {
      walk.shorten(glimpse.latest);
    }
    if (hunt.list.first == noIndex || (glimpse.surelyHits && glimpse.latest < hunt.earliest)) {
      hunt.list = {place, noIndex};
      hunt.earliest = glimpse.earliest;
    } else if (hunt.list.second == noIndex) {
      hunt.list.second = place;
      hunt.earliest = rough::min(glimpse.earliest, hunt.earliest);
    } else {
      hunt.list.second = Shortlist::overflowed;
      overflowed(hunt.id);
      walk.stop();
    }
  }
};

struct Shortlists {
  Buffer<Shortlist> byRay;
  UnorderedList<Index> overflowed;
};

/// For the rays with ids below `count`, which is at most 2^31.
template <class RayOf>
Shortlists shortlistHits(Device& device, const RaySurface& surface,
                         Span<const RoughVertex> vertices, std::size_t count, RayOf rayOf) {
  Shortlists lists{{device, count}, {device, count}};
  auto claimed = Buffer<Index>::filled(device, 1, 0);
  forEachGroup(device, lesser(divideUp(count, Shortlister<RayOf>::share), saturatingGroups(device)),
               Shortlister<RayOf>{rayOf, surface, vertices, lists.byRay.span(),
                                  lists.overflowed.appender(), claimed.span()});
  return lists;
}

} // namespace octant
