// The arithmetic on two triangles. A small lattice makes every kind of coincidence common.
#include "fixture.h"
#include "geometry/triangle_crossing.h"
#include "geometry/triangle_distance.h"
#include "support/random.h"
#include "support/triangle_oracle.h"

namespace octant::test {
namespace {

Corners cornersOf(
    const Triple& triple, const PointMap& map = [](Vec3d at) { return at; }) {
  return {map(triple[0]), map(triple[1]), map(triple[2])};
}

/// Every third pair is in one slanted plane.
std::array<Triple, 2> latticePair(int seed) {
  Random random(seed);
  const auto point = [&] {
    const Vec3d at =
        convert<double>(Vec3<Index>{random.below(4), random.below(4), random.below(3)});
    return seed % 3 == 0 ? Vec3d{at.x, at.y, at.x - 2 * at.y} : at;
  };
  std::array<Triple, 2> pair{};
  for (Triple& triple : pair) {
    while (!cornersOf(triple).hasArea()) {
      triple = {point(), point(), point()};
    }
  }
  return pair;
}

/// Exact on the lattice, and so nearly singular that rounded determinants are all noise.
Vec3d squashed(Vec3d at) {
  constexpr double large = 0x1p22 + 1;
  const double sum = (at.x * 3 + at.y * 5 + at.z * 7) * large;
  return {sum * 1001 + at.x, sum * 777 + at.y, sum * 313 + at.z};
}

TEST(TrianglePair, IntersectsAsIntegersSay) {
  int intersecting = 0;
  for (int seed = 0; seed < 30000; ++seed) {
    const auto [first, second] = latticePair(seed);
    const bool expected = meetBeyondSharedCorners(first, second);
    ASSERT_EQ(intersect(cornersOf(first), cornersOf(second)), expected) << seed;
    ASSERT_TRUE(mayIntersect(cornersOf(first), cornersOf(second)) || !expected) << seed;
    ASSERT_EQ(intersect(cornersOf(first, squashed), cornersOf(second, squashed)), expected) << seed;
    ASSERT_TRUE(mayIntersect(cornersOf(first, squashed), cornersOf(second, squashed)) || !expected)
        << seed;
    intersecting += expected ? 1 : 0;
  }
  EXPECT_GT(intersecting, 10000);
  EXPECT_LT(intersecting, 20000);
}

TEST(TrianglePair, CrossingSpansTheCommonPoints) {
  for (int seed = 0; seed < 20000; ++seed) {
    const auto [first, second] = latticePair(seed);
    const Crossing<Signs::Exact> crossing(cornersOf(first), cornersOf(second));
    if (crossing.isCoplanar()) {
      continue;
    }
    const Points common = commonPoints(first, second);
    ASSERT_EQ(crossing.exists(), !common.empty()) << seed;
    const Bounds bounds = boundsOf(common);
    ASSERT_EQ(crossing.hasLength(), !common.empty() && bounds.diagonal() > 1e-10) << seed;
    if (crossing.hasLength()) {
      const Bounds given = boundsOf({crossing.start(), crossing.end()});
      ASSERT_LT(length(given.low - bounds.low) + length(given.high - bounds.high), 1e-14) << seed;
    }
  }
}

/// Tilted pairs from the lattice are nearly parallel or nearly touch; the others are needles.
std::array<Triple, 2> awkwardPair(int seed) {
  std::array<Triple, 2> pair = latticePair(seed);
  Random random(seed, 1);
  // Two statements, since compilers differ in which operand they would draw first.
  const auto step = [&](double shortest, double longest) {
    const double size = random.logUniform(shortest, longest);
    return random.direction() * size;
  };
  for (Triple& triple : pair) {
    const Vec3d shift = step(1e-16, 1);
    for (Vec3d& corner : triple) {
      corner = tilt(corner) + shift;
    }
    if (seed % 4 == 1) {
      triple[2] = triple[1] + step(1e-9, 1e-2);
    }
  }
  return pair;
}

TEST(TrianglePair, DistanceIsThatOfASearch) {
  for (int seed = 0; seed < 3000; ++seed) {
    const auto [first, second] = seed % 5 == 0 ? latticePair(seed) : awkwardPair(seed);
    const double distance = distanceBetween(cornersOf(first), cornersOf(second));
    ASSERT_NEAR(distance, distanceBetween(first, second), 4 * triangleDistanceRoundoff) << seed;
    ASSERT_EQ(distance, distanceBetween(cornersOf(second), cornersOf(first))) << seed;
    ASSERT_FALSE(areFartherApartThan(cornersOf(first), cornersOf(second), distance)) << seed;
  }
}

} // namespace
} // namespace octant::test
