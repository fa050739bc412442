// The largest ball that touches a wall from within and cuts no triangle that opposes it.
#pragma once

#include "mesh/box_walk.h"
#include "mesh/crossings.h"

namespace octant {

/// Where a wall is measured from.
struct Foothold {
  Vec3d centroid;
  /// Not of unit length; zero if the triangle has no wall behind it.
  Vec3d inward;
  Index body;
  /// How far off the sewn surface the centroid can be.
  double blur;

  OCTANT_INLINE static Foothold of(const TriangleTreeView& tree, const SolidsView& solids,
                                   Index place) {
    const Corners own = cornersOf(tree.vertices, tree.triangles[place].corners);
    const Shell shell = solids.shellAt(place);
    const bool hasWall = tree.triangles[place].hasArea() && !shell.inSheet;
    const double way = hasWall ? -signOf(dot(own.normal(), solids.frontAt(place))) : 0;
    const Vec3d centroid = own.a + ((own.b - own.a) + (own.c - own.a)) * (1. / 3);
    const double scale = sumOfMagnitudes(centroid) + sumOfMagnitudes(own.box().size());
    return {centroid, own.normal() * way, shell.body,
            8 * doubleRoundoff * scale + 2. * shell.sewingGap};
  }
};

/// The box around the unit normals of some triangles, and their bodies' range.
struct alignas(16) Facings {
  Vec3f low;
  Index lowestBody;
  Vec3f high;
  Index highestBody;

  OCTANT_INLINE static Facings none() { return {{2, 2, 2}, noIndex, {-2, -2, -2}, 0}; }

  OCTANT_INLINE Facings with(const Facings& other) const {
    return {lesserEach(low, other.low), lesser(lowestBody, other.lowestBody),
            greaterEach(high, other.high), greater(highestBody, other.highestBody)};
  }

  /// At least the largest cosine between `direction` and one of the normals.
  OCTANT_INLINE float mostAlong(Vec3f direction) const {
    const Vec3f corner{direction.x < 0 ? low.x : high.x, direction.y < 0 ? low.y : high.y,
                       direction.z < 0 ? low.z : high.z};
    return rough::dotAdd(corner, direction, distanceRoundoff);
  }
};

/// The surface, with what the search needs to know of each node.
struct Walls {
  TriangleTreeView tree;
  SolidsView solids;
  Span<const Facings> facings;
  double roundoff;

  OCTANT_INLINE bool bounds(Index place) const {
    return !solids.surface.facets[place].idle() && tree.triangles[place].hasArea();
  }
};

class TangentBall {
public:
  OCTANT_INLINE TangentBall(const Walls& walls, const Foothold& foot)
      : walls_(walls), foot_(foot), inward_(normalized(foot.inward)) {}

  /// At most `largest`.
  OCTANT_INLINE double diameter(double largest) {
    // A face that is buried in another shell of the body is no wall. That is rare and takes a ray
    // to tell, so at first only the last contact is checked.
    OCTANT_UNROLL_BY(1)
    for (const bool checksEach : {false, true}) {
      radius_ = largest / 2;
      touched_ = noIndex;
      shrink(checksEach);
      if (checksEach || touched_ == noIndex ||
          !isBuried(walls_, touched_, contactWith(touched_, radius_))) {
        break;
      }
    }
    return 2 * radius_;
  }

private:
  static constexpr double cosineOfWedge = 0.6427876096865393;

  OCTANT_INLINE void shrink(bool checksEach) {
    const BoxTreeView& boxes = walls_.tree.boxes;
    const Vec3f inward = convert<float>(inward_);
    auto radius = static_cast<float>(radius_ * boxes.space.scale);
    BoxWalk(boxes, foot_.centroid, 0)
        .runBestFirst(
            [&](BoxSighting box) {
              const Facings facings = walls_.facings[box.node];
              const bool mayOppose =
                  facings.mostAlong(inward) > static_cast<float>(cosineOfWedge) &&
                  facings.lowestBody <= foot_.body && foot_.body <= facings.highestBody;
              box.point = box.point + boxes.nodes[box.node].box.rotated(inward) * radius;
              const float gap = rough::sqrt(rough::squaredGap(box.point, box.halfWidth));
              return mayOppose && !(gap > radius * (1 + 2 * distanceRoundoff))
                         ? scoreOf(box, gap, infinity)
                         : floatInfinity;
            },
            [&](Index place) {
              const double smaller = opposes(place) ? radiusAvoiding(place) : radius_;
              if (smaller < radius_ &&
                  !(checksEach && isBuried(walls_, place, contactWith(place, smaller)))) {
                radius_ = smaller;
                touched_ = place;
                radius = static_cast<float>(radius_ * boxes.space.scale);
              }
            });
  }

  OCTANT_INLINE bool opposes(Index place) const {
    const Vec3d front = walls_.solids.frontAt(place);
    return walls_.solids.shellAt(place).body == foot_.body && walls_.bounds(place) &&
           dot(front, inward_) > cosineOfWedge * length(front);
  }

  /// The triangle's nearest point to the centre of the ball, from the foothold.
  OCTANT_INLINE Vec3d offsetOfContact(Index place, double radius) const {
    const Corners corners = cornersOf(walls_.tree.vertices, walls_.tree.triangles[place].corners);
    return closestPoint(inward_ * radius, corners.relativeTo(foot_.centroid)).position;
  }

  OCTANT_INLINE Vec3d contactWith(Index place, double radius) const {
    return foot_.centroid + offsetOfContact(place, radius);
  }

  /// The ball through the triangle's nearest point is smaller, and the radii converge fast.
  OCTANT_INLINE double radiusAvoiding(Index place) const {
    double radius = radius_;
    while (true) {
      const Vec3d contact = offsetOfContact(place, radius);
      const double depth = dot(contact, inward_);
      const double next = squaredLength(contact) / (2 * depth);
      if (!(depth > foot_.blur && next < radius * (1 - 0x1p-46))) {
        return radius;
      }
      radius = next;
    }
  }

  OCTANT_RARE static bool isBuried(const Walls& walls, Index place, Vec3d contact) {
    const Corners corners = cornersOf(walls.tree.vertices, walls.tree.triangles[place].corners);
    const Corners spokes = corners.relativeTo(contact);
    const Vec3d onFace = contact + (spokes.a + spokes.b + spokes.c) * 0x1p-12;
    return windingsAcross(walls.solids, walls.solids.surface.facets[place], onFace, walls.roundoff)
               .inFront > 0;
  }

  const Walls& walls_;
  Foothold foot_;
  Vec3d inward_;
  double radius_ = 0;
  Index touched_ = noIndex;
};

} // namespace octant
