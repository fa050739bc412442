#pragma once

#include "geometry/principal_axes.h"

namespace octant {

struct Rotation {
  /// Where the x, y and z axes go.
  Axes<double> axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

  /// By the length of `turn` in radians, counterclockwise about it.
  static Rotation about(Vec3d turn) {
    const double angle = length(turn);
    if (angle == 0) {
      return {};
    }
    const Vec3d axis = turn * (1 / angle);
    const auto turned = [&](Vec3d vector) {
      const Vec3d sideways = cross(axis, vector);
      return vector + sideways * std::sin(angle) +
             cross(axis, sideways) * (2 * squared(std::sin(angle / 2)));
    };
    return {{turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1})}};
  }

  OCTANT_INLINE Vec3d operator()(Vec3d vector) const {
    return axes.u * vector.x + axes.v * vector.y + axes.w * vector.z;
  }

  Rotation after(const Rotation& first) const {
    return {{(*this)(first.axes.u), (*this)(first.axes.v), (*this)(first.axes.w)}};
  }

  Rotation inverse() const {
    const auto row = [&](int axis) { return Vec3d{axes.u[axis], axes.v[axis], axes.w[axis]}; };
    return {{row(0), row(1), row(2)}};
  }

  double angle() const {
    const Vec3d skew{axes.v.z - axes.w.y, axes.w.x - axes.u.z, axes.u.y - axes.v.x};
    return std::atan2(length(skew), axes.u.x + axes.v.y + axes.w.z - 1);
  }
};

/// A rigid motion. It turns about a pivot amid the points, so map coordinates lose no digits.
struct Pose {
  Vec3d pivot{0, 0, 0};
  Rotation rotation{};
  /// Of the pivot.
  Vec3d shift{0, 0, 0};

  /// The identity changes no bit.
  OCTANT_INLINE Vec3d operator()(Vec3d point) const {
    const Vec3d arm = point - pivot;
    return point + ((rotation(arm) - arm) + shift);
  }
};

/// About how far apart two poses with one pivot put the points that lie within `radius` of it.
inline double separation(const Pose& one, const Pose& other, double radius) {
  return one.rotation.after(other.rotation.inverse()).angle() * radius +
         length(one.shift - other.shift);
}

} // namespace octant
