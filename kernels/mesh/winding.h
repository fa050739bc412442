// Inside and outside, by the generalized winding number.
//
// With its holes capped a solid is closed, and its winding number is the signed count of one ray's
// crossings. Taking away the caps' share gives the winding number of the user's own triangles.
// That share is small except near a hole, and is computed only as finely as the answer needs.
#pragma once

#include "mesh/box_walk.h"
#include "mesh/solids.h"

namespace octant {

/// The most that the caps in a node can add to a winding number: their area over 4 pi d^2.
OCTANT_INLINE float largestShare(const CapsView& caps, const BoxSighting& box) {
  const float sphere = static_cast<float>(4 * pi) * rough::squaredGap(box.point, box.halfWidth);
  return caps.clusters[box.node].area * rough::reciprocal(sphere);
}

struct ShareEstimate {
  float value, error;
};

/// What one body's caps in a node add to its winding number. From afar they act as a dipole, whose
/// field changes by at most 2 / d of its largest value per unit of length.
OCTANT_INLINE ShareEstimate estimateShare(const CapsView& caps, const BoxSighting& box,
                                          Index body) {
  const CapCluster cluster = caps.clusters[box.node];
  if (cluster.body != body) {
    return {0, cluster.body == noIndex ? largestShare(caps, box) : 0};
  }
  const float spread =
      2 * rough::sqrt(rough::squaredLength(box.halfWidth) *
                      rough::reciprocal(rough::squaredGap(box.point, box.halfWidth)));
  const float perLength = rough::reciprocal(rough::sqrt(rough::squaredLength(box.point)));
  const float dipole = -dot(cluster.vectorArea * perLength, box.point * perLength) * perLength *
                       static_cast<float>(0.25 / pi);
  const bool isFar = spread < 1 && std::fabs(dipole) < floatInfinity;
  return {isFar ? dipole : 0, largestShare(caps, box) * (isFar ? spread + 1e-4F : 1)};
}

class WindingProbe {
public:
  /// Probes at `point` plus `nudge`, which may be below the rounding of `point`.
  OCTANT_INLINE WindingProbe(const TriangleTreeView& tree, const SolidsView& solids, Vec3d point,
                             Vec3d nudge)
      : tree_(tree),
        solids_(solids),
        point_(point),
        nudge_(nudge),
        margin_(2 * largestMagnitude(nudge)),
        // The ray takes the shorter way out.
        direction_(tree.boxes.space.map(point).x < tree.boxes.nodes[0].anchor.center.high.x ? -1
                                                                                            : 1) {}

  /// Calls `visit(shell, sign)` for each crossing of the probe's ray with a facet or a cap.
  template <class Visit>
  OCTANT_INLINE void forEachCrossing(Visit visit) const {
    OCTANT_UNROLL_BY(1)
    for (int layer = 0; layer < (solids_.caps.facets.empty() ? 1 : 2); ++layer) {
      const Span<const Facet> facets = layer == 0 ? solids_.facets : solids_.caps.facets;
      BoxWalk(layer == 0 ? tree_.boxes : solids_.caps.boxes, point_, margin_,
              layer == 0 ? solids_.sewingGaps : Span<const float>())
          .run(
              [&](const BoxSighting& box) {
                return box.meetsAxisRay(static_cast<float>(direction_));
              },
              [&](Index place) {
                const Facet facet = facets[place];
                const int sign = facet.idle() ? 0 : axisCrossing(relative(facet), direction_);
                if (sign != 0) {
                  visit(facet.shell(), sign);
                }
              });
    }
  }

  /// Whether the winding number of some solid body exceeds 1/2.
  OCTANT_INLINE bool isInsideASolid() const {
    if (!BoxWalk(tree_.boxes, point_, margin_, solids_.sewingGaps).root().holdsPoint()) {
      return false;
    }
    // One ray serves all the plain bodies, whose numbers add up, and one lone body.
    for (Index firstUntried = 0;;) {
      Suspect suspect{firstUntried};
      int plainWinding = 0;
      forEachCrossing([&](Index index, int sign) {
        const Shell shell = solids_.shells[index];
        if (shell.inLoneBody) {
          suspect.note(solids_, point_, shell.body, sign * shell.facing);
        } else if (!shell.inSheet) {
          plainWinding += sign * shell.facing;
        }
      });
      if (plainWinding > 0) {
        return true;
      }
      // In front of a warped hole a point can be inside a body that its ray misses.
      walkCaps([&](const BoxSighting& box) { return !(largestShare(solids_.caps, box) < 0x1p-5F); },
               [&](const Facet& cap) {
                 suspect.note(solids_, point_, solids_.shells[cap.shell()].body, 0);
               });
      if (suspect.body != noIndex && exceedsHalf(suspect.body, suspect.cappedWinding)) {
        return true;
      }
      if (!suspect.hasSuccessor) {
        return false;
      }
      firstUntried = suspect.body + 1;
    }
  }

private:
  /// The lowest lone body, from `firstUntried` on, that may hold the point.
  struct Suspect {
    Index firstUntried;
    Index body = noIndex;
    int cappedWinding = 0;
    bool hasSuccessor = false;

    OCTANT_INLINE void note(const SolidsView& solids, Vec3d point, Index other, int crossing) {
      if (other != body) {
        if (other < firstUntried || !solids.bounds[other].contains(Box::at(point))) {
          return;
        }
        hasSuccessor = body != noIndex;
        cappedWinding = other < body ? 0 : cappedWinding;
        body = lesser(body, other);
      }
      cappedWinding += other == body ? crossing : 0;
    }
  };

  /// Every vertex is rounded the same way in all its triangles, so the surface stays closed.
  OCTANT_INLINE Corners relative(const Facet& facet) const {
    return cornersOf(tree_.vertices, facet.corners).relativeTo(point_).relativeTo(nudge_);
  }

  OCTANT_INLINE bool exceedsHalf(Index body, int cappedWinding) const {
    // In the plane of a flat hole the number is exactly 1/2, which must not pass by rounding.
    constexpr double half = 0.5 + 1e-6;
    float tolerance = 0x1p-4F;
    while (true) {
      double excess = cappedWinding - half;
      double error = 0;
      walkCaps(
          [&](const BoxSighting& box) {
            const ShareEstimate share = estimateShare(solids_.caps, box, body);
            const bool willDo = share.error <= tolerance;
            excess -= willDo ? share.value : 0;
            error += willDo ? share.error : 0;
            return !willDo;
          },
          [&](const Facet& cap) {
            const Shell shell = solids_.shells[cap.shell()];
            excess -= shell.body == body ? shell.facing * windingShare(relative(cap)) : 0;
          });
      if (std::fabs(excess) >= error || tolerance == 0) {
        return excess > 0;
      }
      tolerance = tolerance > 0x1p-20F ? tolerance / 4 : 0;
    }
  }

  template <class Enter, class Visit>
  OCTANT_INLINE void walkCaps(Enter enter, Visit visit) const {
    if (!solids_.caps.facets.empty()) {
      BoxWalk(solids_.caps.boxes, point_, margin_).run(enter, [&](Index place) {
        visit(solids_.caps.facets[place]);
      });
    }
  }

  const TriangleTreeView& tree_;
  const SolidsView& solids_;
  Vec3d point_;
  Vec3d nudge_;
  double margin_;
  int direction_;
};

/// Two points are on one side if their balls of this radius overlap. It is 0 near a hole, where
/// the winding number can pass 1/2 in mid-air.
OCTANT_INLINE double radiusOfSameSide(const TreeSpace& space, const SolidsView& solids, Vec3d point,
                                      double distance) {
  const double toSurface =
      distance - (solids.sewingGaps.empty() ? 0 : solids.sewingGaps[0] / space.scale);
  if (solids.caps.facets.empty()) {
    return toSurface;
  }
  float share = 0;
  float toCaps = floatInfinity;
  BoxWalk(solids.caps.boxes, point, 0)
      .run(
          [&](const BoxSighting& box) {
            const float most = largestShare(solids.caps, box);
            const float gap = rough::sqrt(rough::squaredGap(box.point, box.halfWidth));
            const bool isFar = most < 0x1p-4F;
            share += isFar ? most : 0;
            toCaps = isFar ? rough::min(gap, toCaps) : toCaps;
            return !isFar && share < 1;
          },
          [&](Index /*place*/) { share = 1; });
  return share < 0.49F ? lesser(toSurface, toCaps / solids.caps.boxes.space.scale) : 0;
}

/// For a point at `distance` from the surface, which is not 0.
OCTANT_INLINE bool isInside(const TriangleTreeView& tree, const SolidsView& solids, Vec3d point,
                            double distance) {
  // A grid point can lie exactly on the edge between two caps, where their shares are undefined.
  // The winding number is smooth there, so a step in an odd direction does no harm.
  const Vec3d nudge = oddDirection() * (0x1p-27 * distance);
  return WindingProbe(tree, solids, point, nudge).isInsideASolid();
}

} // namespace octant
