// Finding the passages of many rays, however many crossings each has. Include it from .cu files
// only.
//
// A thread has room of its own for the usual few crossings. A ray with more is counted, and traced
// again with just the room that it needs.
#pragma once

#include "execution/algorithms.h"
#include "rays/passage.h"

namespace octant {

struct CrowdedRay {
  Index id, neededRoom;
};

/// A query has these members:
///  - `RayPart rayOf(id)`, and `Passage::Scope scopeOf(id, ray)`.
///  - `take(id, ray, passage)`, which is called once for each ray.
template <class Query>
struct PassageTracer {
  static constexpr Index ownRoom = 48;

  Query query;
  SolidsView solids;
  Appender<CrowdedRay> crowded;
  /// For the second round: the rays, and where the room of each starts, counted from the first's.
  Span<const CrowdedRay> retried;
  Span<const std::uint64_t> offsets;
  Span<Passage::Event> crossings;
  Span<Passage::Spare> spares;

  OCTANT_INLINE void operator()(Index turn) const {
    Passage::Event ownCrossings[ownRoom];
    Passage::Spare ownSpares[ownRoom];
    Passage::Room room{ownCrossings, ownSpares, ownRoom};
    Index id = turn;
    if (!retried.empty()) {
      const std::uint64_t offset = offsets[turn] - offsets[0];
      room = {&crossings[offset], &spares[offset], retried[turn].neededRoom};
      id = retried[turn].id;
    }
    const RayPart part = query.rayOf(id);
    const Passage passage(solids, part, query.scopeOf(id, part.ray), room);
    if (passage.fits()) {
      query.take(id, part.ray, passage);
    } else {
      crowded({id, passage.neededRoom()});
    }
  }
};

/// Runs `query` on the rays with ids below `count`.
template <class Query>
void tracePassages(Device& device, const SolidsView& solids, std::size_t count,
                   const Query& query) {
  UnorderedList<CrowdedRay> list(device, count);
  PassageTracer<Query> tracer{query, solids, list.appender(), {}, {}, {}, {}};
  forEachLong<20>(device, count, tracer);
  const auto rays = list.items.view().slice(0, downloadOne(list.count));
  if (rays.empty()) {
    return;
  }

  const Buffer<std::uint64_t> offsetBuffer =
      offsetsOf(device, rays.size(), [=] OCTANT_HD(Index i) { return rays[i].neededRoom; });
  const std::vector<std::uint64_t> offsets = download(offsetBuffer);
  constexpr std::uint64_t roomAtOnce = 1U << 24;
  for (Index first = 0; first < rays.size();) {
    const Index end = partitionPoint(first + 1, static_cast<Index>(rays.size()), [&](Index ray) {
      return offsets[ray + 1] - offsets[first] <= roomAtOnce;
    });
    Buffer<Passage::Event> crossings(device, offsets[end] - offsets[first]);
    Buffer<Passage::Spare> spares(device, crossings.size());
    tracer.retried = rays.slice(first, end - first);
    tracer.offsets = offsetBuffer.view().slice(first, end - first);
    tracer.crossings = crossings.span();
    tracer.spares = spares.span();
    forEachLong<20>(device, end - first, tracer);
    first = end;
  }
}

} // namespace octant
