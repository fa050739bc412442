#pragma once

#include "geometry/vec3.h"

namespace octant {

/// Three orthonormal directions.
template <class T>
struct Axes {
  Vec3<T> u, v, w;
};

/// The second moments of a weighted set of points.
class Spread {
public:
  OCTANT_INLINE void add(Vec3d point, double weight) {
    weight_ += weight;
    sum_ = sum_ + point * weight;
    addVariance(point, weight);
  }

  /// Widens a point that was added with `weight` by the deviation `step`.
  OCTANT_INLINE void addVariance(Vec3d step, double weight) {
    const Vec3d weighted = step * weight;
    squares_ = squares_ + Vec3d{weighted.x * step.x, weighted.y * step.y, weighted.z * step.z};
    products_ = products_ + Vec3d{weighted.y * step.z, weighted.z * step.x, weighted.x * step.y};
  }

  /// From the widest direction to the thinnest, by Jacobi's rotations.
  OCTANT_INLINE Axes<double> principalAxes() const {
    Spread centered = *this;
    centered.addVariance(sum_ * (1 / weight_), -weight_);
    Vec3d variance = centered.squares_;
    Vec3d mixed = centered.products_;
    Axes<double> axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    constexpr int sweeps = 4;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      rotate(variance.x, variance.y, mixed.z, mixed.y, mixed.x, axes.u, axes.v);
      rotate(variance.y, variance.z, mixed.x, mixed.z, mixed.y, axes.v, axes.w);
      rotate(variance.z, variance.x, mixed.y, mixed.x, mixed.z, axes.w, axes.u);
    }
    order(variance.x, variance.y, axes.u, axes.v);
    order(variance.y, variance.z, axes.v, axes.w);
    order(variance.x, variance.y, axes.u, axes.v);
    return axes;
  }

private:
  /// Turns the axes p and q about the third, r, until their mixed moment is 0.
  OCTANT_INLINE static void rotate(double& pp, double& qq, double& pq, double& pr, double& qr,
                                   Vec3d& p, Vec3d& q) {
    if (!(std::fabs(pq) > 0x1p-30 * std::fabs(qq - pp))) {
      return;
    }
    const double ratio = (qq - pp) / (2 * pq);
    const double tangent = (ratio < 0 ? -1 : 1) / (std::fabs(ratio) + std::sqrt(ratio * ratio + 1));
    const double cosine = 1 / std::sqrt(tangent * tangent + 1);
    const double sine = tangent * cosine;
    const auto turn = [&](auto& first, auto& second) {
      const auto turned = first * cosine - second * sine;
      second = first * sine + second * cosine;
      first = turned;
    };
    pp -= tangent * pq;
    qq += tangent * pq;
    pq = 0;
    turn(pr, qr);
    turn(p, q);
  }

  OCTANT_INLINE static void order(double& wider, double& thinner, Vec3d& first, Vec3d& second) {
    if (wider < thinner) {
      exchange(wider, thinner);
      exchange(first, second);
    }
  }

  double weight_ = 0;
  Vec3d sum_{0, 0, 0};
  /// xx, yy, zz, and yz, zx, xy.
  Vec3d squares_{0, 0, 0};
  Vec3d products_{0, 0, 0};
};

/// A unit vector at right angles to the unit vector `normal`, along a coordinate plane.
OCTANT_INLINE Vec3d perpendicularTo(Vec3d normal) {
  const Vec3d size = magnitudes(normal);
  const bool leastX = size.x <= size.y && size.x <= size.z;
  const bool leastY = !leastX && size.y <= size.z;
  return normalized(
      cross(normal, {leastX ? 1. : 0., leastY ? 1. : 0., leastX || leastY ? 0. : 1.}));
}

} // namespace octant
