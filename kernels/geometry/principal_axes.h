#pragma once

#include "geometry/vec3.h"

namespace octant {

/// Three orthonormal directions.
template <class T>
struct Axes {
  Vec3<T> u, v, w;
};

/// A unit vector at right angles to the unit vector `normal`, along a coordinate plane.
OCTANT_INLINE Vec3d perpendicularTo(Vec3d normal) {
  const Vec3d size = magnitudes(normal);
  const bool leastX = size.x <= size.y && size.x <= size.z;
  const bool leastY = !leastX && size.y <= size.z;
  return normalized(
      cross(normal, {leastX ? 1. : 0., leastY ? 1. : 0., leastX || leastY ? 0. : 1.}));
}

/// The least turn of two axes that annuls their `mixed` entry in a symmetric matrix. `gap` is the
/// second's diagonal entry less the first's.
struct JacobiRotation {
  double tangent, cosine;

  OCTANT_INLINE static JacobiRotation annulling(double mixed, double gap) {
    const double ratio = gap / (2 * mixed);
    const double tangent = (ratio < 0 ? -1 : 1) / (std::fabs(ratio) + std::sqrt(ratio * ratio + 1));
    return {tangent, 1 / std::sqrt(tangent * tangent + 1)};
  }
};

/// From the widest direction to the thinnest.
struct PrincipalAxes {
  Axes<double> axes;
  /// Each within a few roundoffs of the largest.
  Vec3d variances;
};

/// A symmetric matrix.
struct Covariance {
  /// xx, yy, zz, and yz, zx, xy.
  Vec3d squares, products;

  OCTANT_INLINE Vec3d operator*(Vec3d a) const {
    return {squares.x * a.x + products.z * a.y + products.y * a.z,
            products.z * a.x + squares.y * a.y + products.x * a.z,
            products.y * a.x + products.x * a.y + squares.z * a.z};
  }

  OCTANT_INLINE double trace() const { return squares.x + squares.y + squares.z; }

  OCTANT_INLINE Covariance adjugate() const {
    const Vec3d s = squares;
    const Vec3d p = products;
    return {{s.y * s.z - p.x * p.x, s.z * s.x - p.y * p.y, s.x * s.y - p.z * p.z},
            {p.y * p.z - s.x * p.x, p.z * p.x - s.y * p.y, p.x * p.y - s.z * p.z}};
  }

  OCTANT_INLINE double determinant() const {
    const Covariance minors = adjugate();
    return squares.x * minors.squares.x + products.z * minors.products.z +
           products.y * minors.products.y;
  }

  /// Scaled by a power of two to entries of about 1, so that their products stay in range.
  OCTANT_INLINE Covariance balanced() const {
    const double largest = greater(largestMagnitude(squares), largestMagnitude(products));
    const double scale = inverseOfExponent(static_cast<int>(biasedExponent(largest)));
    return {squares * scale, products * scale};
  }

  /// One axis always stands well apart from the other two, and a rotation about it finds those.
  /// It takes only arithmetic that both backends round alike.
  OCTANT_INLINE PrincipalAxes principalAxes() const {
    Vec3d u = mostDistinctAxis();
    Vec3d v = perpendicularTo(u);
    Vec3d w = cross(u, v);
    const Vec3d image = *this * v;
    Vec3d variances{dot(u, *this * u), dot(v, image), dot(w, *this * w)};
    const double mixed = dot(w, image);
    const double gap = variances.z - variances.y;
    if (std::fabs(mixed) > doubleRoundoff * std::fabs(gap)) {
      const auto [tangent, cosine] = JacobiRotation::annulling(mixed, gap);
      v = (v - w * tangent) * cosine;
      w = cross(u, v);
      variances = variances + Vec3d{0, -mixed, mixed} * tangent;
    }
    order(variances.x, variances.y, u, v);
    order(variances.y, variances.z, v, w);
    order(variances.x, variances.y, u, v);
    return {{u, v, w}, variances};
  }

private:
  /// The axis whose variance is farthest from their mean.
  OCTANT_INLINE Vec3d mostDistinctAxis() const {
    const double mean = trace() * (1. / 3);
    const Vec3d excess{squares.x - mean, squares.y - mean, (mean - squares.x) + (mean - squares.y)};
    Covariance shape = Covariance{excess, products}.balanced();
    const double unit =
        std::sqrt((squaredLength(shape.squares) + 2 * squaredLength(shape.products)) * (1. / 6));
    if (!(unit > 0)) {
      return {1, 0, 0};
    }
    // In this unit the eigenvalues are the roots of x^3 - 3x = skew, which lies in [-2, 2].
    const double skew = shape.determinant() / (unit * unit * unit);
    const double root = (skew < 0 ? -unit : unit) * largestRoot(std::fabs(skew));
    shape.squares = shape.squares - Vec3d{root, root, root};
    // Every column of the adjugate lies along the axis.
    const auto [s, p] = shape.adjugate();
    return normalized(s.x >= s.y && s.x >= s.z ? Vec3d{s.x, p.z, p.y}
                      : s.y >= s.z             ? Vec3d{p.z, s.y, p.x}
                                               : Vec3d{p.y, p.x, s.z});
  }

  /// Of x^3 - 3x = skew, for a skew in [0, 2]. Newton's steps start from the parabola through the
  /// roots for 0, 1 and 2, which is within 0.002.
  OCTANT_INLINE static double largestRoot(double skew) {
    double x = 1.732051 + skew * (0.160694 - 0.01336 * skew);
    for (int step = 0; step < 3; ++step) {
      x -= (x * (x * x - 3) - skew) / (3 * (x * x - 1));
    }
    return x;
  }

  OCTANT_INLINE static void order(double& wider, double& thinner, Vec3d& first, Vec3d& second) {
    if (wider < thinner) {
      exchange(wider, thinner);
      exchange(first, second);
    }
  }
};

/// The second moments of a weighted set of points.
class Spread {
public:
  Spread() = default;
  OCTANT_INLINE Spread(double weight, Vec3d sum, Vec3d squares, Vec3d products)
      : weight_(weight), sum_(sum), squares_(squares), products_(products) {}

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

  OCTANT_INLINE double weight() const { return weight_; }

  OCTANT_INLINE Covariance covariance() const {
    const double share = 1 / weight_;
    Spread centered = *this;
    centered.addVariance(sum_ * share, -weight_);
    return {centered.squares_ * share, centered.products_ * share};
  }

  OCTANT_INLINE Axes<double> principalAxes() const { return covariance().principalAxes().axes; }

private:
  double weight_ = 0;
  Vec3d sum_{0, 0, 0};
  /// As in Covariance.
  Vec3d squares_{0, 0, 0};
  Vec3d products_{0, 0, 0};
};

} // namespace octant
