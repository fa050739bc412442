// What a clash check asks about single points.
#pragma once

#include "inspection/target.h"
#include "mesh/box_walk.h"
#include "mesh/nearest_triangle.h"
#include "mesh/winding.h"

namespace octant::clash {

enum class Wanted { Nearest, Any };

/// A triangle of one body within `reach`, or none.
OCTANT_RARE NearestTriangle triangleNear(const TargetView& target, Index body, Vec3d point,
                                         double reach, Wanted wanted) {
  const BodyFilter filter{body};
  const double scale = target.tree.boxes.space.scale;
  NearestTriangle nearest{squared(reach), noIndex, noIndex};
  BoxWalk(target.tree.boxes, point, 0)
      .runBestFirst(
          [&](const BoxSighting& box) {
            const float gap = rough::sqrt(rough::squaredGap(box.point, box.halfWidth));
            return reach >= 0 && filter.mayAdmit(target.nodes[box.node].bodies)
                       ? scoreOf(box, gap, reach * scale)
                       : floatInfinity;
          },
          [&](Index place) {
            if (reach >= 0 && target.bodies[place] == body) {
              nearest.consider(target.tree, point, place);
              const bool willDo = wanted == Wanted::Any && nearest.place != noIndex;
              reach = willDo ? -1 : std::sqrt(nearest.squaredDistance);
            }
          });
  return nearest;
}

OCTANT_RARE bool holds(const TargetView& target, Index body, Vec3d point) {
  if (!target.solids.bodies[body].bounds.contains(Box::at(point))) {
    return false;
  }
  bool isHeld = false;
  const auto note = [&](Index holder) { isHeld = isHeld || holder == body; };
  if (target.solids.hasCaps()) {
    WindingProbe<true>(target.tree, target.solids, point).forEachHolder(note);
  } else {
    WindingProbe<false>(target.tree, target.solids, point).forEachHolder(note);
  }
  return isHeld;
}

} // namespace octant::clash
