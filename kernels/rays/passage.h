// The bodies that own a ray, in order along it.
//
// All crossings of the ray's line up to its end are gathered, sorted and swept. Starting infinitely
// far back tells which bodies the origin is in.
#pragma once

#include "mesh/crossings.h"
#include "rays/ray_stream.h"

namespace octant {

class Passage {
public:
  struct alignas(16) Event {
    double t;
    Index body;
    /// What it adds to the body's winding number.
    std::int16_t step;
    /// It is a cap of a wall. Until ignoreFolds(), `body` then holds its loop.
    bool mayFold;
  };

  /// A body that the sweep is within.
  struct Presence {
    Index body;
    int winding;
  };

  /// Once the sweep is over, its list of presences is free for a number by stretch.
  union Spare {
    Presence presence;
    double number;
  };

  /// Each array has `capacity` elements.
  struct Room {
    Event* crossings;
    Spare* spares;
    Index capacity;
  };

  /// Which crossings count. By default, all.
  struct Scope {
    /// To measure a wall.
    Index soleBody = noIndex;
    /// A shell that counts is crossed only within this, or only outside.
    Interval range{-infinity, infinity};
  };

  /// A ray that is not valid passes nothing.
  OCTANT_INLINE Passage(const SolidsView& solids, const RayPart& part, const Scope& scope,
                        Room room)
      : room_(room) {
    if (part.ray.isValid()) {
      gather(solids, part, scope);
    }
    if (fits()) {
      sort();
      if (scope.soleBody != noIndex && solids.hasCaps()) {
        ignoreFolds(scope.soleBody);
      }
      sweep(solids.bodies, part);
    }
  }

  /// If not, there is no answer yet.
  OCTANT_INLINE bool fits() const { return neededRoom() <= room_.capacity; }
  OCTANT_INLINE Index neededRoom() const { return crossingCount_ + 1; }

  /// Calls `visit(body, interval, number)` for each stretch in turn. `number` is the caller's to
  /// use.
  template <class Visit>
  OCTANT_INLINE void forEachStretch(Visit visit) const {
    for (Index i = 0; i + 1 < changeCount_; ++i) {
      const Event change = room_.crossings[i];
      if (change.body != noIndex) {
        visit(change.body, Interval{change.t, room_.crossings[i + 1].t}, room_.spares[i].number);
      }
    }
  }

private:
  OCTANT_INLINE void gather(const SolidsView& solids, const RayPart& part, const Scope& scope) {
    const auto note = [&](Index index, Piercing crossing, Index place) {
      const Shell shell = solids.shells[index];
      const bool isWall = scope.soleBody != noIndex;
      if (isWall && shell.body != scope.soleBody) {
        return;
      }
      if (crossingCount_ < room_.capacity) {
        const bool mayFold = isWall && solids.isCap(place);
        room_.crossings[crossingCount_] = {
            crossing.t, mayFold ? solids.loopOfCap(place) : shell.body,
            static_cast<std::int16_t>(-crossing.sign * shell.facing), mayFold};
      }
      ++crossingCount_;
    };
    forEachCrossing(solids, part.ray, {scope.range.from, lesser(scope.range.to, part.range.to)},
                    note);
  }

  /// Shell's sort, which for the usual few that come nearly in order is one pass of insertion.
  OCTANT_INLINE void sort() const {
    Event* const crossings = room_.crossings;
    Index gap = 1;
    while (gap < crossingCount_ / 9) {
      gap = 3 * gap + 1;
    }
    for (; gap > 0; gap /= 3) {
      for (Index i = gap; i < crossingCount_; ++i) {
        const Event moving = crossings[i];
        Index place = i;
        for (; place >= gap && crossings[place - gap].t > moving.t; place -= gap) {
          crossings[place] = crossings[place - gap];
        }
        crossings[place] = moving;
      }
    }
  }

  /// The caps over a ragged hole fold under the facets around it. Leaving through one and coming
  /// back through another of the same hole must not end a wall.
  OCTANT_INLINE void ignoreFolds(Index body) const {
    Event* exit = nullptr;
    Index exitLoop = noIndex;
    for (Event* event = room_.crossings; event != room_.crossings + crossingCount_; ++event) {
      if (event->mayFold) {
        const Index loop = event->body;
        if (event->step > 0 && loop == exitLoop) {
          exit->step = event->step = 0;
        }
        exit = event;
        exitLoop = event->step < 0 ? loop : noIndex;
        event->body = body;
      }
    }
  }

  /// Overwrites the crossings with the changes of owner, of which there are no more.
  OCTANT_INLINE void sweep(Span<const Body> bodies, const RayPart& part) {
    Index presentCount = 0;
    for (Index i = 0; i < crossingCount_; ++i) {
      const Event crossing = room_.crossings[i];
      presentCount = crossing.step != 0 ? cross(bodies, crossing, presentCount) : presentCount;
      Index owner = presentCount;
      while (owner > 0 && room_.spares[owner - 1].presence.winding < 0) {
        --owner;
      }
      changeOwner(part.ray, greater(crossing.t, part.range.from),
                  owner > 0 ? room_.spares[owner - 1].presence.body : noIndex);
    }
    if (part.range.to < infinity) {
      changeOwner(part.ray, part.range.to, noIndex);
    }
  }

  /// The presences are by falling rank, so nested bodies come and go at the end. Returns their
  /// count.
  OCTANT_INLINE Index cross(Span<const Body> bodies, const Event& crossing, Index count) const {
    Spare* const list = room_.spares;
    Index end = count;
    while (end > 0 && list[end - 1].presence.body != crossing.body &&
           bodies[list[end - 1].presence.body].rank < bodies[crossing.body].rank) {
      --end;
    }
    if (end == 0 || list[end - 1].presence.body != crossing.body) {
      for (Index i = count; i > end; --i) {
        list[i] = list[i - 1];
      }
      list[end].presence = {crossing.body, crossing.step};
      return count + 1;
    }
    list[end - 1].presence.winding += crossing.step;
    if (list[end - 1].presence.winding != 0) {
      return count;
    }
    for (Index i = end; i < count; ++i) {
      list[i - 1] = list[i];
    }
    return count - 1;
  }

  /// Changes at one place are one change, so a shared face leaves no gap and no overlap.
  OCTANT_INLINE void changeOwner(const Ray& ray, double t, Index owner) {
    Event* const changes = room_.crossings;
    if (changeCount_ > 0 && t - changes[changeCount_ - 1].t <= ray.blurAt(t)) {
      t = changes[--changeCount_].t;
    }
    if (owner != (changeCount_ > 0 ? changes[changeCount_ - 1].body : noIndex)) {
      changes[changeCount_++] = {t, owner, 0, false};
    }
  }

  Room room_;
  Index crossingCount_ = 0;
  Index changeCount_ = 0;
};

} // namespace octant
