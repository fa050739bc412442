#include "support/mesh_oracle.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "support/describe.h"

namespace octant::test {
namespace {

using Real = long double;

struct Vector {
  Real x, y, z;

  Vector operator+(const Vector& b) const { return {x + b.x, y + b.y, z + b.z}; }
  Vector operator-(const Vector& b) const { return {x - b.x, y - b.y, z - b.z}; }
  Vector operator*(Real factor) const { return {x * factor, y * factor, z * factor}; }
  Real dot(const Vector& b) const { return x * b.x + y * b.y + z * b.z; }
  Vector cross(const Vector& b) const {
    return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
  }
  Real norm() const { return std::sqrt(dot(*this)); }
  Vector unit() const { return *this * (1 / norm()); }
};

using Corners = std::array<Vec3d, 3>;

Vector arrow(Vec3d from, Vec3d to) {
  return {Real{to.x} - from.x, Real{to.y} - from.y, Real{to.z} - from.z};
}

Vector areaNormal(const Corners& corners) {
  return arrow(corners[0], corners[1]).cross(arrow(corners[0], corners[2]));
}

bool isSurface(const Corners& corners) {
  return std::all_of(corners.begin(), corners.end(), isUsable) && areaNormal(corners).norm() > 0;
}

/// An edge with its ends in order, or a corner twice.
using Feature = std::array<Vec3d, 2>;

/// The closest point of one triangle.
struct Foot {
  /// From the query.
  Vector offset;
  Real distance;
  /// The nearest part of the triangle's border.
  Feature feature;
  Real longestEdge = 0;
  /// Whether the query is beside the triangle, by more than double rounding could hide.
  bool isBeside = false;
};

/// The same bits whichever way the segment runs, and for all segments that end at the result.
Foot footOnSegment(Vec3d point, Vec3d a, Vec3d b) {
  if (std::tie(b.x, b.y, b.z) < std::tie(a.x, a.y, a.z)) {
    std::swap(a, b);
  }
  const Vector along = arrow(a, b);
  const Real t = arrow(a, point).dot(along) / along.dot(along);
  if (t <= 0 || t >= 1) {
    const Vec3d end = t <= 0 ? a : b;
    return {arrow(point, end), arrow(point, end).norm(), {end, end}};
  }
  const Vector offset = arrow(point, a) + along * t;
  return {offset, offset.norm(), {a, b}};
}

/// The part of `vector` across the unit `axis`. A second pass keeps it so on slivers.
Vector across(Vector vector, const Vector& axis) {
  vector = vector - axis * vector.dot(axis);
  return vector - axis * vector.dot(axis);
}

Foot footOn(const Corners& corners, Vec3d point) {
  Foot foot{{}, infinity, {}};
  Real depth = infinity;
  Real longestEdge = 0;
  Vector normal{};
  for (int i = 0; i < 3; ++i) {
    const Vec3d from = corners[i];
    const Vec3d to = corners[(i + 1) % 3];
    const Foot onEdge = footOnSegment(point, from, to);
    if (onEdge.distance < foot.distance) {
      foot = onEdge;
    }
    const Vector edge = arrow(from, to);
    const Vector inward = across(arrow(from, corners[(i + 2) % 3]), edge.unit()).unit();
    depth = std::min(depth, arrow(from, point).dot(inward));
    if (edge.norm() > longestEdge) {
      longestEdge = edge.norm();
      normal = edge.unit().cross(inward);
    }
  }
  if (depth > 0) {
    foot.offset = normal * arrow(point, corners[0]).dot(normal);
    foot.distance = foot.offset.norm();
  }
  foot.longestEdge = longestEdge;
  foot.isBeside = depth < -1e-9 * (foot.distance + longestEdge);
  return foot;
}

double toleranceAt(Vec3d point, const Foot& foot) {
  const double coordinate = std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
  return 1e-12 * static_cast<double>(foot.distance + foot.longestEdge) + 0x1p-51 * coordinate;
}

/// A cheap lower bound on the distance.
double gapAlongAxes(const Corners& corners, Vec3d point) {
  double gap = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const auto [low, high] = std::minmax({corners[0][axis], corners[1][axis], corners[2][axis]});
    gap = std::max({gap, low - point[axis], point[axis] - high});
  }
  return gap;
}

struct Contender {
  std::int32_t id;
  Foot foot;
};

/// The nearest triangle, the lowest id first, then all others within the tolerance of it.
std::vector<Contender> contendersFor(const Mesh& mesh, Vec3d point) {
  std::vector<Contender> found;
  Real reach = infinity;
  for (std::size_t id = 0; id < mesh.triangles.size(); ++id) {
    const Corners corners = mesh.corners(id);
    if (gapAlongAxes(corners, point) <= reach && isSurface(corners)) {
      const Foot foot = footOn(corners, point);
      found.push_back({static_cast<std::int32_t>(id), foot});
      reach = std::min(reach, foot.distance + toleranceAt(point, foot));
    }
  }
  const auto isFar = [&](const Contender& each) { return each.foot.distance > reach; };
  found.erase(std::remove_if(found.begin(), found.end(), isFar), found.end());
  std::stable_sort(found.begin(), found.end(), [](const Contender& a, const Contender& b) {
    return a.foot.distance < b.foot.distance;
  });
  return found;
}

/// The angle that the triangle takes up around its foot, if that is on its border.
Real angleAround(const Corners& corners, Vec3d point, const Foot& foot, Real slack) {
  for (int i = 0; i < 3; ++i) {
    if ((arrow(point, corners[i]) - foot.offset).norm() <= slack) {
      const Vector next = arrow(corners[i], corners[(i + 1) % 3]);
      const Vector previous = arrow(corners[i], corners[(i + 2) % 3]);
      return std::atan2(next.cross(previous).norm(), next.dot(previous));
    }
  }
  return pi;
}

std::string closestPointFault(const Corners& corners, Vec3d point, Vec3d closest,
                              const Nearest& nearest) {
  const bool isOnTriangle = footOn(corners, closest).distance <= 2 * nearest.tolerance;
  const Real error = std::abs(arrow(point, closest).norm() - nearest.distance);
  return isOnTriangle && error <= 2 * nearest.tolerance
             ? ""
             : describe("at ", point, ": the closest point is not ", closest);
}

bool isNoAnswer(const DistanceAnswer& answer) {
  const Vec3d closest = answer.closestPoint.value_or(Vec3d{notANumber, notANumber, notANumber});
  return std::isnan(answer.distance) && answer.triangle.value_or(-1) == -1 &&
         std::isnan(closest.x) && std::isnan(closest.y) && std::isnan(closest.z);
}

} // namespace

Nearest nearestOn(const Mesh& mesh, Vec3d point) {
  const std::vector<Contender> contenders = contendersFor(mesh, point);
  if (contenders.empty()) {
    return {};
  }
  const Foot& best = contenders.front().foot;
  const Real slack = 1e-16 * (best.distance + best.longestEdge);
  Vector normal{0, 0, 0};
  bool allShareFoot = true;
  for (const auto& [id, foot] : contenders) {
    allShareFoot = allShareFoot && foot.isBeside && foot.feature == best.feature;
    if ((foot.offset - best.offset).norm() <= slack) {
      const Corners corners = mesh.corners(id);
      normal = normal + areaNormal(corners).unit() * angleAround(corners, point, foot, slack);
    }
  }

  Nearest nearest{static_cast<double>(best.distance),
                  toleranceAt(point, best),
                  {},
                  static_cast<double>(-normal.unit().dot(best.offset.unit()))};
  if (contenders.size() == 1 || allShareFoot) {
    nearest.triangle = contenders.front().id;
  }
  return nearest;
}

double windingNumber(const Mesh& mesh, Vec3d point) {
  Real halfAngles = 0;
  for (std::size_t id = 0; id < mesh.triangles.size(); ++id) {
    // Van Oosterom and Strackee's formula.
    const Corners corners = mesh.corners(id);
    const Vector a = arrow(point, corners[0]).unit();
    const Vector b = arrow(point, corners[1]).unit();
    const Vector c = arrow(point, corners[2]).unit();
    halfAngles += std::atan2(a.dot(b.cross(c)), 1 + a.dot(b) + b.dot(c) + c.dot(a));
  }
  return static_cast<double>(halfAngles) / (2 * pi);
}

std::string distanceFault(const Mesh& mesh, Vec3d point, const DistanceAnswer& answer,
                          double maxDistance) {
  if (!isUsable(point)) {
    return isNoAnswer(answer) ? "" : describe("at ", point, ": an answer for an unusable point");
  }
  const Nearest nearest = nearestOn(mesh, point);
  if (isNoAnswer(answer) && nearest.distance + nearest.tolerance > maxDistance) {
    return "";
  }
  const double distance = std::abs(answer.distance);
  if (!(std::abs(distance - nearest.distance) <= nearest.tolerance && distance <= maxDistance)) {
    return describe("at ", point, ": distance ", answer.distance, " for ", nearest.distance);
  }
  if (!answer.triangle) {
    return "";
  }

  const std::int32_t id = *answer.triangle;
  const bool isTriangle =
      static_cast<std::size_t>(id) < mesh.triangles.size() && isSurface(mesh.corners(id));
  if (!isTriangle || nearest.triangle.value_or(id) != id ||
      footOn(mesh.corners(id), point).distance > nearest.distance + nearest.tolerance) {
    return describe("at ", point, ": triangle ", id, " for ",
                    nearest.triangle ? std::to_string(*nearest.triangle) : "a nearer one");
  }
  return answer.closestPoint
             ? closestPointFault(mesh.corners(id), point, *answer.closestPoint, nearest)
             : "";
}

} // namespace octant::test
