// Narrowing each ray's first hit down to a triangle or two, all in float. Include it from .cu
// files only.
//
// Rays that have nothing in common end at very different times, and want nodes and triangles at
// different times. So a lane whose ray is done takes the next from its group's queue, and lanes
// with a triangle wait until enough have one.
#pragma once

#include "execution/algorithms.h"
#include "mesh/ray_tree/group_walk.h"
#include "rays/ray_stream.h"

namespace octant {

/// The places in the tree of the triangles that may be hit first, or noIndex.
struct alignas(8) Shortlist {
  /// In `second`: there are more.
  static constexpr Index overflowed = noIndex - 1;

  Index first = noIndex;
  Index second = noIndex;
};

struct Shortlister {
  static constexpr int residentGroups = 28;
  static constexpr InstructionSet hostSet = InstructionSet::Avx512;
  /// The rays that a group claims at once.
  static constexpr Index share = 4 * lanes::width;
  static constexpr int idleLanesToRefill = 4;
  static constexpr int waitingLanesToGlimpse = 12;

  /// The queue, which all lanes fill at once.
  struct Scratch {
    RoughRay rays[lanes::width];
    float slacks[lanes::width];
  };

  using Walk = GroupWalk::Walk;

  /// What a lane knows of its ray.
  struct Hunt {
    Index id = noIndex;
    float slack = 0;
    Index first = noIndex;
    Index second = noIndex;
    /// No hit on the list can be earlier.
    float earliest = floatInfinity;
  };

  Rays<PointSpan> rays;
  RaySurface surface;
  Span<const RoughVertex> vertices;
  Span<Shortlist> shortlists;
  Appender<Index> overflowed;
  Span<Index> claimed;

  OCTANT_INLINE void operator()(Index /*group*/, Scratch& scratch) const {
    const auto count = static_cast<Index>(shortlists.size());
    GroupWalk walks;
    GroupWalk::Stacks stacks;
    lanes::Columns<Hunt> hunts;
    lanes::each([&](int lane) { hunts.set(lane, {}); });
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
          hunts.set(lane, {});
          if (id < lesser(end, count)) {
            hunts.set(lane, {id, scratch.slacks[id % lanes::width]});
            walks.change(lane, [&](Walk& walk) { walk = Walk(scratch.rays[id % lanes::width]); });
          }
        });
        next = end;
      } else if (idle == lanes::everyLane) {
        lanes::each([&](int lane) { deliver(hunts[lane]); });
        return;
      }

      walks.enterNodes(surface, stacks);
      const lanes::Mask waiting = lanes::vote([&](int lane) { return walks[lane].hasTriangle(); });
      if (countBits(waiting) >= waitingLanesToGlimpse ||
          !lanes::any([&](int lane) { return walks[lane].hasNode(); })) {
        considerTriangles(walks, hunts);
      }
    }
  }

  OCTANT_INLINE Index claim() const {
    PerLane<Index> first(0);
    lanes::once([&] { first[0] = atomic::add(claimed[0], +share); });
    return lanes::from(first, 0);
  }

  OCTANT_INLINE void fillQueue(Index first, Scratch& scratch) const {
    // The loads have a loop of their own, so that on the CPU only they stay scalar.
    lanes::Columns<RayPart, 8> parts;
    const auto last = static_cast<Index>(shortlists.size() - 1);
    lanes::each([&](int lane) { parts.set(lane, rayOf(rays, lesser(first + lane, last))); });
    const TreeSpace space = surface.boxes.space;
    lanes::sync();
    lanes::each([&](int lane) {
      // One that is not valid may get a list, which the caller must ignore.
      const RayPart part = parts[lane];
      scratch.rays[lane] = RoughRay::of(space, part.ray, part.range);
      scratch.slacks[lane] = RoughRay::slackOf(space, part.ray);
    });
    lanes::sync();
  }

  OCTANT_INLINE void deliver(const Hunt& hunt) const {
    if (hunt.id != noIndex) {
      shortlists[hunt.id] = {hunt.first, hunt.second};
    }
  }

  /// The next one of each lane that has one.
  OCTANT_INLINE void considerTriangles(GroupWalk& walks, lanes::Columns<Hunt>& hunts) const {
    PerLane<Index> places;
    PerLane<std::uint32_t> isBusy;
    lanes::each([&](int lane) {
      isBusy[lane] = walks[lane].hasTriangle() ? 1 : 0;
      walks.change(lane, [&](Walk& walk) { places[lane] = walk.takeTriangle(); });
    });
    const auto facets =
        lanes::gather(surface.facets.data(), [&](int lane) { return places[lane]; });
    const auto a = lanes::gather(vertices.data(), [&](int lane) { return facets[lane].corners.x; });
    const auto b = lanes::gather(vertices.data(), [&](int lane) { return facets[lane].corners.y; });
    const auto c = lanes::gather(vertices.data(), [&](int lane) { return facets[lane].corners.z; });
    const auto listAndOverflow = [&](int lane) {
      Hunt hunt = hunts[lane];
      // Not const, or GCC keeps it in memory and the loop scalar.
      Glimpse glimpse = walks[lane].ray().glimpse(a[lane].position, b[lane].position,
                                                  c[lane].position, hunt.slack);
      const bool mayHit = (isBusy[lane] != 0) & glimpse.mayHit;
      const bool hits = mayHit & glimpse.surelyHits;
      const bool leads =
          (mayHit & (hunt.first == noIndex)) | (hits & (glimpse.latest < hunt.earliest));
      const bool overflows = mayHit & !leads & (hunt.second != noIndex);
      const float latest = hits ? glimpse.latest : floatInfinity;
      walks.change(lane, [=](Walk& walk) { walk.shorten(latest); });
      const float earlier = rough::min(mayHit ? glimpse.earliest : floatInfinity, hunt.earliest);
      hunt.earliest = leads ? glimpse.earliest : earlier;
      hunt.first = leads ? places[lane] : hunt.first;
      hunt.second = leads ? noIndex : mayHit ? places[lane] : hunt.second;
      hunts.set(lane, hunt);
      return overflows;
    };
    lanes::where(listAndOverflow, [&](int lane) {
      Hunt hunt = hunts[lane];
      hunt.second = Shortlist::overflowed;
      hunts.set(lane, hunt);
      overflowed(hunt.id);
      walks.change(lane, [](Walk& walk) { walk.stop(); });
    });
  }
};

struct Shortlists {
  Buffer<Shortlist> byRay;
  UnorderedList<Index> overflowed;
};

/// For at most 2^31 rays.
inline Shortlists shortlistHits(Device& device, const RaySurface& surface,
                                Span<const RoughVertex> vertices, const Rays<PointSpan>& rays) {
  const std::size_t count = rays.origins.size();
  Shortlists lists{{device, count}, {device, count}};
  auto claimed = Buffer<Index>::filled(device, 1, 0);
  forEachGroup(device, lesser(divideUp(count, Shortlister::share), saturatingGroups(device)),
               Shortlister{rays, surface, vertices, lists.byRay.span(), lists.overflowed.appender(),
                           claimed.span()});
  return lists;
}

} // namespace octant
