// Which bodies a point is in, by the generalized winding number.
//
// With its holes capped a solid is closed, and its winding number is the signed count of one ray's
// crossings. Taking away the caps' share gives the winding number of the user's own triangles.
#pragma once

#include "mesh/cap_share.h"
#include "mesh/crossings.h"

namespace octant {

struct Whereabouts {
  /// Of the bodies that hold the point, the one that owns it; noIndex if there is none.
  Index owner = noIndex;
  Index bodyCount = 0;
};

/// Signed counts for the lowest few bodies from `floor` on. The others take another round.
class Tally {
public:
  static constexpr int capacity = 16;
  /// Outweighs any count of crossings.
  static constexpr int onSurface = 1 << 30;

  struct Entry {
    Index body;
    int winding;
  };

  OCTANT_INLINE Tally(Entry (&entries)[capacity], Index floor) : entries_(entries), floor_(floor) {}

  /// The count of `body`, or null if it is not in this round.
  OCTANT_INLINE int* find(Index body) {
    if (body < floor_ || body >= ceiling_) {
      return nullptr;
    }
    int highest = 0;
    for (int i = 0; i < size_; ++i) {
      if (entries_[i].body == body) {
        return &entries_[i].winding;
      }
      highest = entries_[i].body > entries_[highest].body ? i : highest;
    }
    if (size_ == capacity) {
      ceiling_ = greater(body, entries_[highest].body);
      if (ceiling_ == body) {
        return nullptr;
      }
      entries_[highest] = entries_[--size_];
    }
    entries_[size_] = {body, 0};
    return &entries_[size_++].winding;
  }

  OCTANT_INLINE const Entry* begin() const { return entries_; }
  OCTANT_INLINE const Entry* end() const { return entries_ + size_; }
  /// The next round's floor; noIndex if this round had room for all.
  OCTANT_INLINE Index ceiling() const { return ceiling_; }

private:
  Entry* entries_;
  int size_ = 0;
  Index floor_;
  Index ceiling_ = noIndex;
};

/// `HasCaps` is SolidsView::hasCaps(). Without it a kernel needs far fewer registers.
template <bool HasCaps>
class WindingProbe {
public:
  OCTANT_INLINE WindingProbe(const TriangleTreeView& tree, const SolidsView& solids, Vec3d point)
      : tree_(tree), solids_(solids), ray_(rayOutOf(solids, point)) {}

  OCTANT_INLINE Whereabouts locate() {
    return steadily([&] {
      Whereabouts found;
      visitHolders([&](Index body) {
        const bool owns =
            found.owner == noIndex || solids_.bodies[body].rank < solids_.bodies[found.owner].rank;
        found = {owns ? body : found.owner, found.bodyCount + 1};
      });
      return found;
    });
  }

  /// Calls `visit(body)` once or twice for each body that holds the point.
  template <class Visit>
  OCTANT_INLINE void forEachHolder(Visit visit) {
    steadily([&] {
      visitHolders([&](Index body) {
        if (!isOnCapEdge_ || isNudged_) {
          visit(body);
        }
      });
      return 0;
    });
  }

  /// Of all the solids together.
  OCTANT_INLINE double windingNumber() {
    return steadily([&] {
      int capped = 0;
      forEachEncounter(solids_, ray_, {0, infinity},
                       [&](const Encounter& met, const Facet& facet, Index place) {
                         capped += crossingAhead(met, facet, place);
                       });
      return HasCaps ? capped - capShare(noIndex, 0x1p-50F).value : capped;
    });
  }

private:
  /// On the edge between two caps their shares are undefined, and a grid point can lie just there.
  /// Their crossings less their shares are smooth along the ray, so they are then taken a little
  /// way along it.
  template <class Measure>
  OCTANT_INLINE auto steadily(Measure measure) {
    while (true) {
      const auto result = measure();
      if (!HasCaps || !isOnCapEdge_ || isNudged_) {
        return result;
      }
      isNudged_ = true;
    }
  }

  template <class Visit>
  OCTANT_INLINE void visitHolders(Visit visit) {
    for (Index floor = 0; floor != noIndex;) {
      Tally::Entry entries[Tally::capacity];
      Tally tally(entries, floor);
      count(tally);
      for (const Tally::Entry entry : tally) {
        if (isIn(entry)) {
          visit(entry.body);
        }
      }
      floor = tally.ceiling();
    }
  }

  /// Every vertex is rounded the same way in all its caps, so they still fit together.
  OCTANT_INLINE Corners relative(const Facet& cap) const {
    const Box& bounds = solids_.bodies[solids_.shells[cap.shell()].body].bounds;
    const double nudge = isNudged_ ? 0x1p-28 * largestMagnitude(bounds.size()) : 0;
    return cornersOf(solids_.vertices, cap.corners)
        .relativeTo(ray_.origin)
        .relativeTo(ray_.direction * nudge);
  }

  OCTANT_INLINE bool isCap(Index place) const { return HasCaps && solids_.isCap(place); }

  /// What a facet or a cap adds to its body's capped winding number.
  OCTANT_INLINE int crossingAhead(const Encounter& met, const Facet& facet, Index place) const {
    const Piercing crossing = facet.idle() ? Piercing{0, notANumber} : met.crossing();
    const int sign = crossing.sign;
    if (sign == 0) {
      return 0;
    }
    const Shell shell = solids_.shells[facet.shell()];
    const bool isAhead = isCap(place) ? sideOfOrigin(relative(facet)) == sign : crossing.t > 0;
    return isAhead && !shell.inSheet ? sign * shell.facing : 0;
  }

  OCTANT_INLINE void count(Tally& tally) const {
    const Vec3d point = ray_.origin;
    const auto add = [&](const Facet& facet, int crossing) {
      const Index body = solids_.shells[facet.shell()].body;
      if (solids_.bodies[body].bounds.contains(Box::at(point))) {
        if (int* winding = tally.find(body)) {
          *winding += crossing;
        }
      }
    };
    forEachEncounter(
        solids_, ray_, {0, infinity}, [&](const Encounter& met, const Facet& facet, Index place) {
          const bool mayTouch = !solids_.surface.margins.empty() || met.mayHold(point, touching);
          if (const int crossing = crossingAhead(met, facet, place)) {
            add(facet, crossing);
          }
          if (mayTouch && !isCap(place)) {
            markIfOn(tally, place, solids_.shells[facet.shell()]);
          }
        });
    if (HasCaps) {
      // In front of a warped hole a point can be inside a body that its ray misses.
      BoxWalk(solids_.caps.surface.boxes, point, 0)
          .run([&](const BoxSighting& box) { return !(largestShare(solids_.caps, box) < 0x1p-5F); },
               [&](Index place) { add(solids_.caps.surface.facets[place], 0); });
    }
  }

  OCTANT_INLINE void markIfOn(Tally& tally, Index place, const Shell& shell) const {
    const TreeTriangle triangle = tree_.triangles[place];
    if (!shell.inSheet && triangle.hasArea() &&
        liesOn(ray_.origin, tree_.vertices.data(), triangle.corners)) {
      if (int* winding = tally.find(shell.body)) {
        *winding = Tally::onSurface;
      }
    }
  }

  /// The relative error of a point that is meant to be on a triangle.
  static constexpr double touching = 2 * doubleRoundoff;

  OCTANT_RARE static bool liesOn(Vec3d point, const Vec3d* vertices, Triangle ids) {
    const Corners corners = cornersOf(vertices, ids);
    const Box box = corners.box();
    const double tolerance = touching * (sumOfMagnitudes(point) + sumOfMagnitudes(box.size()));
    return box.widened(tolerance).contains(Box::at(point)) &&
           closestPoint(point, corners).squaredDistance <= squared(tolerance);
  }

  OCTANT_INLINE ShareEstimate<double> capShare(Index body, float tolerance) {
    return sumShares(solids_, ray_.origin, body, tolerance, [&](const Facet& cap) {
      const SolidAngle angle = SolidAngle::of(relative(cap));
      isOnCapEdge_ = isOnCapEdge_ || angle.isNearEdge;
      return angle.windingShare;
    });
  }

  OCTANT_INLINE bool isIn(Tally::Entry entry) {
    if (!HasCaps || entry.winding > Tally::onSurface / 2) {
      return entry.winding > 0;
    }
    // In the plane of a flat hole the number is exactly 1/2, which must not pass by rounding.
    constexpr double half = 0.5 + 1e-6;
    float tolerance = 0x1p-4F;
    while (true) {
      const ShareEstimate<double> share = capShare(entry.body, tolerance);
      const double excess = entry.winding - share.value - half;
      if (std::fabs(excess) >= share.error || tolerance == 0) {
        return excess > 0;
      }
      tolerance = tolerance > 0x1p-20F ? tolerance / 4 : 0;
    }
  }

  const TriangleTreeView& tree_;
  const SolidsView& solids_;
  Ray ray_;
  bool isOnCapEdge_ = false;
  bool isNudged_ = false;
};

} // namespace octant
