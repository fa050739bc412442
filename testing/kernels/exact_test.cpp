// Exact determinants against integer arithmetic.
#include "geometry/exact.h"

#include "fixture.h"
#include "geometry/triangle_crossing.h"
#include "support/random.h"

namespace octant::test {
namespace {

/// 1 if `d` is in front of the triangle a, b, c, -1 if behind it, and 0 in its plane.
int sideOfPlane(Vec3d a, Vec3d b, Vec3d c, Vec3d d) {
  return signOf(detail::signedVolume<Signs::Exact>(a, b, c, d));
}

__extension__ using Integer = __int128;

double integerDeterminant(Vec3d a, Vec3d b, Vec3d c) {
  const auto whole = [](Vec3d v) { return convert<Integer>(v); };
  return static_cast<double>(dot(cross(whole(a), whole(b)), whole(c)));
}

/// Four points of 40-bit integers, the last in the plane of the others or one step from it.
std::array<Vec3d, 4> nearlyCoplanar(std::uint64_t seed) {
  Random random(seed);
  const auto any = [&](double reach) { return snapped(random.direction() * reach, 1); };
  const Vec3d a = any(0x1p39);
  const Vec3d u = any(0x1p37);
  // Nearly parallel to u, so that the volume is far below the rounding of its terms.
  const Vec3d v = u + any(random.logUniform(1, 0x1p20));
  return {a, a + u, a + v, a + u * 2.0 - v + any(0.7)};
}

TEST(Exact, VolumeIsThatOfIntegersAtEveryScale) {
  std::size_t flat = 0;
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    const auto [a, b, c, d] = nearlyCoplanar(seed);
    const double expected = integerDeterminant(b - a, c - a, d - a);
    flat += expected == 0 ? 1 : 0;
    for (const double s : {1.0, 0x1p-130, 0x1p130}) {
      const double tolerance = 8 * doubleRoundoff * std::abs(expected);
      const auto unscaled = [&](double volume) { return volume / (s * s * s); };
      ASSERT_NEAR(unscaled(exactVolume(a * s, b * s, c * s, d * s)), expected, tolerance) << seed;
      ASSERT_NEAR(unscaled(exactVolume(a * s, b * s, c * s, (d - a) * s, 1)), expected, tolerance);
      ASSERT_NEAR(unscaled(exactVolume(a * s, b * s, (c - a) * s, (d - a) * s, 2)), expected,
                  tolerance);
      ASSERT_EQ(sideOfPlane(a * s, b * s, c * s, d * s), signOf(expected)) << seed;
    }
  }
  EXPECT_GT(flat, 100U);
}

TEST(Exact, TinyStepFromAPlaneOfHugeTrianglesIsSeen) {
  const Vec3d a{1e30, 1e30, -7};
  const Vec3d b{-3e20, -3e20, 1e10};
  const Vec3d c{0.1, 0.1, -1e25};
  const int side = sideOfPlane(a, b, c, {1e30, 0, 0});
  ASSERT_NE(side, 0);
  EXPECT_EQ(sideOfPlane(a, b, c, {1e-30, 1e-30, 5}), 0);
  EXPECT_EQ(sideOfPlane(a, b, c, {2e-30, 1e-30, 5}), side);
  EXPECT_EQ(sideOfPlane(a, b, c, {1e-30, 2e-30, 5}), -side);
}

} // namespace
} // namespace octant::test
