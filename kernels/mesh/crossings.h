// Where a ray crosses the solids, which their caps make closed.
#pragma once

#include "mesh/ray_tree/walk.h"
#include "mesh/solids.h"

namespace octant {

/// Calls `visit(encounter, facet, place)` for each facet that the ray may touch within `range`,
/// and then for each such cap. Places are as for SolidsView::facetOrCap.
template <class Visit>
OCTANT_INLINE void forEachEncounter(const SolidsView& solids, const Ray& ray, Interval range,
                                    Visit visit) {
  OCTANT_UNROLL_BY(1)
  for (int layer = 0; layer < (solids.hasCaps() ? 2 : 1); ++layer) {
    const RaySurface& surface = layer == 0 ? solids.surface : solids.caps.surface;
    RayWalk(surface, ray, range).run(surface, [&](Index place) {
      const Facet facet = surface.facets[place];
      visit(Encounter(ray, solids.vertices.data(), facet.corners), facet,
            layer == 0 ? place : static_cast<Index>(solids.surface.facets.size() + place));
    });
  }
}

/// Calls `visit(shell, crossing, place)` for each crossing with a solid's boundary within `range`,
/// in no particular order. Its sign goes by the facet as stored, whatever the shell's facing.
template <class Visit>
OCTANT_INLINE void forEachCrossing(const SolidsView& solids, const Ray& ray, Interval range,
                                   Visit visit) {
  forEachEncounter(solids, ray, range, [&](const Encounter& met, const Facet& facet, Index place) {
    const Piercing crossing = facet.idle() ? Piercing{0, notANumber} : met.crossing(false);
    if (crossing.isWithin(range) && !solids.shells[facet.shell()].inSheet) {
      visit(facet.shell(), crossing, place);
    }
  });
}

/// A body's capped winding numbers on the two sides of one of its facets.
struct Windings {
  int inFront, behind;
};

/// At a `point` on the facet. Facets that are there too, to within `roundoff`, count as passed.
OCTANT_INLINE Windings windingsAcross(const SolidsView& solids, const Facet& facet, Vec3d point,
                                      double roundoff) {
  const Index body = solids.shells[facet.shell()].body;
  const Vec3d size = cornersOf(solids.vertices, facet.corners).box().size();
  const double blur = 4 * roundoff * (sumOfMagnitudes(point) + sumOfMagnitudes(size));
  const Ray ray = Ray::along(point, solids.frontOf(facet));
  Windings windings{0, 0};
  if (ray.isValid()) {
    forEachCrossing(
        solids, ray, {-blur, infinity}, [&](Index index, Piercing crossing, Index /*place*/) {
          const Shell shell = solids.shells[index];
          const int step = shell.body == body ? crossing.sign * shell.facing : 0;
          windings = {windings.inFront + (crossing.t > blur ? step : 0), windings.behind + step};
        });
  }
  return windings;
}

/// A ray that leaves the model by about the shortest way, and lines up with nothing in it.
OCTANT_INLINE Ray rayOutOf(const SolidsView& solids, Vec3d point) {
  const Vec3d up = solids.bounds.high - point;
  const Vec3d down = point - solids.bounds.low;
  const Vec3d way = lesserEach(up, down);
  const int axis = way.x <= way.y && way.x <= way.z ? 0 : way.y <= way.z ? 1 : 2;
  const Vec3d drift = oddDirection() * 0x1p-5;
  const double speed = up[axis] < down[axis] ? 1 : -1;
  return {point,
          {axis == 0 ? speed : drift.x, axis == 1 ? speed : drift.y, axis == 2 ? speed : drift.z}};
}

} // namespace octant
