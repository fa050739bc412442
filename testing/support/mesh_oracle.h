// Brute force over every triangle, in long double. It shares no arithmetic with the library.
#pragma once

#include <optional>
#include <string>

#include "support/mesh.h"

namespace octant::test {

/// What was reported for one point. Whatever is absent is not judged.
struct DistanceAnswer {
  double distance;
  std::optional<std::int32_t> triangle;
  std::optional<Vec3d> closestPoint;
};

struct Nearest {
  double distance = infinity;
  /// The error allowed to double arithmetic. It scales with the nearest triangle and not with the
  /// mesh, so a far stray does not loosen it.
  double tolerance = 0;
  /// Set unless rounding can decide it: one triangle is nearest, or several share the nearest
  /// edge or corner.
  std::optional<std::int32_t> triangle;
  /// The cosine between the angle-weighted normal and the direction to the point.
  double side = 0;
};

/// Passes over triangles without area or with a corner that is not usable.
Nearest nearestOn(const Mesh& mesh, Vec3d point);

/// The sum of the triangles' solid angles over 4 pi.
double windingNumber(const Mesh& mesh, Vec3d point);

/// What is wrong with the answer, its sign aside. Empty if it is right.
std::string distanceFault(const Mesh& mesh, Vec3d point, const DistanceAnswer& answer,
                          double maxDistance = infinity);

} // namespace octant::test
