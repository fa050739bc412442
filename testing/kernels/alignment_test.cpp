#include <algorithm>

#include "alignment/align.h"
#include "alignment/selection.h"
#include "fixture.h"
#include "support/random.h"
#include "support/shapes.h"

namespace octant::test {
namespace {

double hills(double x, double y) {
  return 0.08 * std::sin(7 * x + 1) * std::cos(5 * y) + 0.04 * std::sin(11 * y + 6 * x * x);
}

double flat(double /*x*/, double /*y*/) { return 0; }

/// Closed, and without any symmetry.
Mesh pebble() {
  return mapped(sphere({0, 0, 0}, 1, 8), [](Vec3d at) {
    const double radius = 1 + 0.2 * std::sin(3 * at.x + 1) * std::cos(2 * at.y + 2 * at.z + 1);
    return Vec3d{0.6 * at.x, 0.4 * at.y, 0.3 * at.z} * radius;
  });
}

Pose motion(Vec3d pivot, Vec3d degrees, Vec3d shift) {
  return {pivot, Rotation::about(degrees * (pi / 180)), shift};
}

Points where(Points points, const std::function<bool(Vec3d)>& holds) {
  points.erase(std::remove_if(points.begin(), points.end(), std::not_fn(holds)), points.end());
  return points;
}

double largestGap(const Points& one, const Points& other) {
  double gap = 0;
  for (std::size_t id = 0; id < std::min(one.size(), other.size()); ++id) {
    const double distance = length(one[id] - other[id]);
    gap = distance <= gap || std::isnan(gap) ? gap : distance;
  }
  return gap;
}

Alignment alignOn(Device& device, const Mesh& target, const Points& points,
                  const AlignmentSettings& settings = {}) {
  if (target.triangles.empty()) {
    const PointTree tree(device, sourceOf(target.vertices));
    return align(AlignmentTarget(tree), sourceOf(points), settings);
  }
  const TriangleTree tree(device, sourceOf(target.vertices), sourceOf(target.triangles));
  return align(AlignmentTarget(tree, findSolids(tree)), sourceOf(points), settings);
}

/// It shares no point with a sample of up to 10,000.
Points otherScan(const Mesh& mesh, std::size_t count, double noise) {
  constexpr int skipped = 10000;
  const Points points = sampleSurface(mesh, skipped + count, noise);
  return {points.begin() + skipped, points.end()};
}

Mesh cloud(const Points& points) { return {points, {}, {}}; }

class Align : public Fixture {
protected:
  /// Moves `truth` and `strays` away, aligns them, and returns how far a point of `truth` has ended
  /// up from where it was, in the units given.
  double errorAfter(const Mesh& target, const Points& truth, const Pose& away,
                    const Points& strays = {}, const AlignmentSettings& settings = {}) const {
    Mesh placedTarget = target;
    placedTarget.vertices = placed(target.vertices);
    const Points start = placed(mapped(concatenated({truth, strays}), away));
    const Alignment result = alignOn(deviceForLargeData(), placedTarget, start, settings);
    EXPECT_TRUE(result.converged);
    return largestGap(mapped(start, result.pose), placed(truth)) / scaled(1);
  }
};

Pose nudge() { return motion({0.5, 0.5, 0}, {2, -3, 4}, {0.02, -0.03, 0.02}); }

TEST_P(Align, FindsAnExactPoseOnAMeshAndOnPoints) {
  const Points scan = sampleSurface(pebble(), 1500, 0);
  const double rounding = 100 * toleranceFor(1) / scaled(1);
  EXPECT_LT(errorAfter(pebble(), scan, nudge()), rounding);
  EXPECT_LT(errorAfter(cloud(scan), scan, nudge()), rounding);
}

OCTANT_INSTANTIATE(Align, inEveryPlace);

class AlignAsGiven : public Align {};

TEST_P(AlignAsGiven, SelectionAgreesWithSorting) {
  constexpr Index runLength = 2500;
  Random random(1);
  std::vector<std::uint32_t> keys(2 * runLength);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i] = i < runLength ? static_cast<std::uint32_t>(random.bits()) : 250 + random.below(9);
  }
  const std::vector<RankQuery> queries{{0, 0}, {0, 777}, {0, runLength - 1}, {1, 0}, {1, 2000}};
  const auto found = download(selectByRank(device(), upload(device(), sourceOf(keys)).view(),
                                           runLength, upload(device(), sourceOf(queries)).view()));
  std::sort(keys.begin(), keys.begin() + runLength);
  std::sort(keys.begin() + runLength, keys.end());
  for (std::size_t i = 0; i < queries.size(); ++i) {
    EXPECT_EQ(found[i], keys[queries[i].run * runLength + queries[i].rank]);
  }
}

TEST_P(AlignAsGiven, TakesTheSameStepsAsTheCpu) {
  const Points scan = mapped(sampleSurface(pebble(), 2000, 0.002), nudge());
  for (const Mesh& target : {pebble(), cloud(otherScan(pebble(), 3000, 0))}) {
    const Alignment found = alignOn(device(), target, scan);
    const Alignment expected = alignOn(cpuDevice(), target, scan);
    EXPECT_EQ(found.iterations, expected.iterations);
    EXPECT_EQ(largestGap(mapped(scan, found.pose), mapped(scan, expected.pose)), 0);
  }
}

TEST_P(AlignAsGiven, StartsTurnedAnyWayAndFarOff) {
  const Points scan = sampleSurface(pebble(), 500, 0.001);
  Random random(2);
  for (const double degrees : {30, 90, 170}) {
    const Pose away = motion({0, 0, 0}, random.direction() * degrees, random.direction() * 100.);
    EXPECT_LT(errorAfter(pebble(), scan, away), 0.002) << degrees;
  }
}

TEST_P(AlignAsGiven, AViewOfOneSideTensOfDegreesOff) {
  const Points side = where(sampleSurface(pebble(), 1200, 0.001),
                            [](Vec3d point) { return point.x + point.z > 0.1; });
  Random random(3);
  for (const double distance : {0., 0.2, 20.}) {
    const Pose away = motion({0, 0, 0}, random.direction() * 35., random.direction() * distance);
    EXPECT_LT(errorAfter(pebble(), side, away), 0.004) << distance;
  }
}

TEST_P(AlignAsGiven, NoiseOutliersAndAStray) {
  const Points scan = sampleSurface(pebble(), 9000, 0.002);
  const Points strays = concatenated(
      {uniformCloud(2500, {{0, -1, -1}, {1, 1, 1}}), {{1e9, 0, 0}, {notANumber, 0, 0}}});
  EXPECT_LT(errorAfter(pebble(), scan, nudge(), strays), 0.001);
  EXPECT_LT(errorAfter(cloud(otherScan(pebble(), 20000, 0)), scan, nudge(), strays), 0.002);
}

TEST_P(AlignAsGiven, ScansThatOverlapInPart) {
  const Mesh ground = terrain(40, hills);
  const Mesh west = without(ground, [](std::size_t, Vec3d center) { return center.x > 0.7; });
  const Points earlier = otherScan(west, 10000, 0.0005);
  const auto eastOf = [&](double x) {
    return where(sampleSurface(ground, 3000, 0.0005), [x](Vec3d point) { return point.x > x; });
  };
  for (const Mesh& target : {west, cloud(earlier)}) {
    EXPECT_LT(errorAfter(target, eastOf(0.25), nudge()), 0.002);
    EXPECT_LT(errorAfter(target, eastOf(0.55), nudge(), {}, {0.3}), 0.003);
  }
}

TEST_P(AlignAsGiven, ATargetWhoseNoiseIsWiderThanItsSpacing) {
  const Mesh ground = terrain(40, hills);
  const Mesh earlier = cloud(otherScan(ground, 30000, 0.008));
  EXPECT_LT(errorAfter(earlier, sampleSurface(ground, 4000, 0.008), nudge()), 0.006);
  const Points copy(earlier.vertices.begin(), earlier.vertices.begin() + 1000);
  EXPECT_LT(errorAfter(earlier, copy, nudge()), 1e-12);
}

TEST_P(AlignAsGiven, AGoodStartStaysWhereASymmetricPoseFitsAsWell) {
  const Mesh brick = box({{0, 0, 0}, {1, 0.6, 0.3}}, 2);
  const Points corner =
      where(sampleSurface(brick, 3000, 0.001), [](Vec3d point) { return point.x + point.y > 1; });
  EXPECT_LT(errorAfter(brick, corner, {}), 0.001);
  EXPECT_LT(errorAfter(brick, sampleSurface(brick, 600, 0.001), motion({}, {9, 9, 9}, {30, 9, 9})),
            0.002);
  EXPECT_EQ(errorAfter(brick, brick.vertices, {}), 0);
}

TEST_P(AlignAsGiven, SmallFeaturesFixThePose) {
  const Mesh plate = terrain(100, [](double x, double y) {
    const auto boss = [&](double atX, double atY) {
      return std::max(0., 0.04 - std::hypot(x - atX, y - atY));
    };
    return boss(0.3, 0.3) + boss(0.7, 0.6);
  });
  const auto inner = [](Vec3d at) { return largestMagnitude(at - Vec3d{0.45, 0.5, 0}) < 0.4; };
  const Pose slide = motion({0.5, 0.5, 0}, {0, 1, 2}, {0.02, -0.015, 0.01});
  EXPECT_LT(errorAfter(plate, where(sampleSurface(plate, 6000, 0), inner), slide), 1e-9);
  const Points noisy = where(sampleSurface(plate, 6000, 0.0002), inner);
  const Points dust = uniformCloud(150, {{0, 0, 0}, {1, 1, 0.3}});
  EXPECT_LT(errorAfter(plate, noisy, slide, dust), 0.001);
  EXPECT_LT(errorAfter(cloud(otherScan(plate, 30000, 0.0002)), noisy, slide, dust), 0.002);
}

TEST_P(AlignAsGiven, NoDriftAlongAPlaneACylinderOrASphere) {
  const Mesh plane = terrain(1, flat);
  const Mesh tube = patch(200, 1, [](double u, double v) {
    return Vec3d{0.3 * std::cos(2 * pi * u), 0.3 * std::sin(2 * pi * u), 2 * v - 1};
  });
  const Mesh ball = sphere({0, 0, 0}, 0.5, 20);
  for (const auto& [shape, shift] : {std::pair{plane, Vec3d{0, 0, 0.3}},
                                     {plane, {0, 0, 50}},
                                     {tube, {0.05, 0.02, 0}},
                                     {ball, {0.05, 0.02, 0.1}}}) {
    const Points scan =
        where(sampleSurface(shape, 1000, 0.001), [](Vec3d at) { return at.x + at.z < 0.8; });
    EXPECT_LT(errorAfter(shape, scan, motion({}, {}, shift)), 0.01);
    // The noise of the nearest points also tilts the way there.
    EXPECT_LT(errorAfter(cloud(otherScan(shape, 5000, 0.0005)), scan, motion({}, {}, shift)),
              0.01 + 0.0005 * length(shift));
  }
}

TEST_P(AlignAsGiven, PointsOnACurveOrInAVolume) {
  const Points outline = generatePoints(400, [](std::size_t i) {
    const double angle = 2 * pi * static_cast<double>(i) / 400;
    return Vec3d{std::cos(angle), 0.5 * std::sin(angle), 0} * (1 + 0.2 * std::sin(3 * angle + 1));
  });
  EXPECT_LT(errorAfter(cloud(outline), outline, nudge()), 1e-9);
  for (const Points& grains : {uniformCloud(500), lattice({8, 7, 6}, 0.2)}) {
    EXPECT_LT(errorAfter(cloud(grains), grains, nudge()), 1e-9);
  }
}

TEST_P(AlignAsGiven, TheCornersOfABoxAlone) {
  const Mesh brick = welded(box({{0, 0, 0}, {1, 0.6, 0.3}}));
  Random random(4);
  for (int trial = 0; trial < 5; ++trial) {
    const Pose away = motion({}, random.direction() * 10., tilt({0.1, 0, 0}));
    EXPECT_LT(errorAfter(brick, brick.vertices, away), 1e-9);
    EXPECT_LT(errorAfter(cloud(brick.vertices), brick.vertices, away), 1e-9);
  }
}

TEST_P(AlignAsGiven, AHeapOfPointsAtTheScannerHasNoSay) {
  EXPECT_LT(
      errorAfter(pebble(), sampleSurface(pebble(), 1500, 0.001), nudge(), Points(20000, {0, 0, 0})),
      0.001);
}

TEST_P(AlignAsGiven, FewPointsOrNone) {
  const Alignment one = alignOn(device(), cloud({{1, 2, 3}}), {{4, 4, 4}});
  EXPECT_LT(length(one.pose({4, 4, 4}) - Vec3d{1, 2, 3}), 1e-12);
  const Points pair{{0.2, 0.5, 2}, {0.7, 0.5, 2}};
  EXPECT_LT(largestGap(mapped(pair, alignOn(device(), terrain(1, flat), pair).pose),
                       {{0.2, 0.5, 0}, {0.7, 0.5, 0}}),
            1e-12);
  EXPECT_FALSE(alignOn(device(), cube(), {{notANumber, 0, 0}}).converged);
  EXPECT_THROW(alignOn(device(), cube(), pair, {0}), Error);
}

OCTANT_INSTANTIATE(AlignAsGiven, asGiven);

} // namespace
} // namespace octant::test
