// What the steps that look at junctions share. Include it from .cu files only.
#pragma once

#include "execution/reduce.h"
#include "geometry/principal_axes.h"
#include "mesh/repair/fabric.h"

namespace octant::repair {

/// More than this around one edge are too many to search.
constexpr int mostFacetsAround = 64;

/// Where a facet stands around its edge.
struct Bearing {
  /// A full turn is 4. A facet whose half-edge has direction 1 faces toward greater angles.
  double angle;
  /// How far the rounding of its corners can have turned it.
  double blur;
  /// Stacks facets that coincide in one order, seen from any of their edges.
  std::int64_t layer;
  Index halfEdge;

  OCTANT_INLINE static Bearing of(const FabricView& mesh, Index halfEdge, std::int64_t patch = 0) {
    const Vec3d low = mesh.vertices[lesser(mesh.tail(halfEdge), mesh.head(halfEdge))];
    const Vec3d axis =
        normalized(mesh.along(halfEdge) * static_cast<double>(mesh.direction(halfEdge)));
    const Vec3d wing = mesh.vertices[mesh.opposite(halfEdge)] - low;
    // Angles start at an odd place, so that coincident facets do not straddle it.
    const Vec3d across = perpendicularTo(axis);
    const Vec3d zero = across * oddDirection().x + cross(axis, across) * oddDirection().z;
    const double x = dot(wing, zero);
    const double y = dot(wing, cross(axis, zero));
    // Ordered as the angle is, without a library function that could round differently.
    const double size = std::fabs(x) + std::fabs(y);
    const double cosine = size > 0 ? x / size : 1;
    const double rounding = 16 * doubleRoundoff * (largestMagnitude(low) + largestMagnitude(wing));
    const bool facesUp = dot(cross(axis, wing), oddDirection()) > 0;
    return {y < 0 ? 3 + cosine : 1 - cosine, size > 1e3 * rounding ? rounding / size : 0,
            facesUp ? patch : -patch, halfEdge};
  }

  OCTANT_INLINE bool operator<(const Bearing& other) const {
    if (std::fabs(angle - other.angle) > blur + other.blur) {
      return angle < other.angle;
    }
    return layer != other.layer ? layer < other.layer : halfEdge < other.halfEdge;
  }
};

/// By complex, with its facets turned by `turnOf`.
template <class TurnOf>
Buffer<double> enclosedVolumes(Fabric& fabric, Span<const Index> complexes, TurnOf turnOf) {
  const FabricView mesh = fabric.view();
  return sumByGroup(
      fabric.device(), complexes.size(), complexes.size(), [=] OCTANT_HD(Index facet) {
        const Vec3d origin = mesh.cornersOf(complexes[facet]).a;
        return Term<double>{complexes[facet],
                            turnOf(facet) * mesh.cornersOf(facet).relativeTo(origin).determinant()};
      });
}

} // namespace octant::repair
