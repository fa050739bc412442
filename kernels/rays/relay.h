// Tracing rays that have nothing in common, on lane groups. Include it from .cu files only.
//
// Such rays end at very different times, and want nodes and triangles at different times. So a lane
// whose ray is done takes over a new one, and lanes with a triangle wait until enough have one.
#pragma once

#include "execution/atomic.h"
#include "execution/launch.h"
#include "mesh/ray_walk.h"

namespace octant {

/// A query has a `State` for each ray, and these members:
///  - `Interval start(id, Ray&, State&)` sets up the ray; one that is not valid meets nothing.
///  - `meet(ray, state, walk, place)` is told of each triangle, and may shorten or stop the walk.
///  - `finish(id, ray, state)`.
template <class Query>
struct Relay {
  static constexpr int residentGroups = 24;
  /// The rays that a group claims at once.
  static constexpr Index share = 4 * lanes::width;
  static constexpr int idleLanesToRefill = 8;
  static constexpr int waitingLanesToMeet = 10;

  struct Scratch {
    Ray rays[lanes::width];
    typename Query::State states[lanes::width];
    Index ids[lanes::width];
  };

  Query query;
  RaySurface surface;
  Index count;
  Span<Index> claimed;

  OCTANT_INLINE void operator()(Index /*group*/, Scratch& scratch) const {
    PerLane<RayWalk> walks;
    PerLane<RayWalk::Stack> stacks;
    lanes::each([&](int lane) { scratch.ids[lane] = noIndex; });
    Index next = 0;
    Index end = 0;
    while (true) {
      const lanes::Mask idle = lanes::vote([&](int lane) { return walks[lane].isOver(); });
      if (idle == lanes::everyLane || (next < count && countBits(idle) >= idleLanesToRefill)) {
        if (next == end) {
          next = claim();
          end = lesser(next + share, count);
        }
        lanes::eachOf(idle, [&](int lane) {
          const Index id = next + lanes::rank(idle, lane);
          handOver(scratch, lane, walks[lane], id < end ? id : noIndex);
        });
        if (next == end && idle == lanes::everyLane) {
          return;
        }
        next = lesser(next + countBits(idle), end);
      }

      lanes::each([&](int lane) {
        if (walks[lane].hasNode()) {
          walks[lane].enterNode(surface, stacks[lane]);
        }
      });
      const lanes::Mask waiting = lanes::vote([&](int lane) { return walks[lane].hasTriangle(); });
      if (countBits(waiting) >= waitingLanesToMeet ||
          !lanes::any([&](int lane) { return walks[lane].hasNode(); })) {
        lanes::eachOf(waiting, [&](int lane) {
          query.meet(scratch.rays[lane], scratch.states[lane], walks[lane],
                     walks[lane].takeTriangle());
        });
      }
    }
  }

  OCTANT_INLINE Index claim() const {
    PerLane<Index> first(0);
    lanes::once([&] { first[0] = atomic::add(claimed[0], +share); });
    return lesser(lanes::from(first, 0), count);
  }

  OCTANT_INLINE void handOver(Scratch& scratch, int lane, RayWalk& walk, Index id) const {
    if (scratch.ids[lane] != noIndex) {
      query.finish(scratch.ids[lane], scratch.rays[lane], scratch.states[lane]);
    }
    scratch.ids[lane] = id;
    if (id != noIndex) {
      Ray ray;
      const Interval range = query.start(id, ray, scratch.states[lane]);
      scratch.rays[lane] = ray;
      walk = ray.isValid() ? RayWalk(surface, ray, range) : RayWalk();
    }
  }
};

/// Runs `query` on the rays with ids below `count`, which is at most 2^31.
template <class Query>
void relayRays(Device& device, const RaySurface& surface, std::size_t count, const Query& query) {
  auto claimed = Buffer<Index>::filled(device, 1, 0);
  forEachGroup(device, lesser(divideUp(count, Relay<Query>::share), saturatingGroups(device)),
               Relay<Query>{query, surface, static_cast<Index>(count), claimed.span()});
}

} // namespace octant
