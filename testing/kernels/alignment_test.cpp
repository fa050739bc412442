#include <algorithm>
#include <array>

#include "alignment/align.h"
#include "alignment/copy.h"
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

/// How a point's height over a plane changes with a small turn and shift.
using Lever = std::array<double, 6>;

Lever leverOf(Vec3d point, Vec3d normal) {
  const Vec3d torque = cross(point, normal);
  return {torque.x, torque.y, torque.z, normal.x, normal.y, normal.z};
}

/// The lower Cholesky factor of the mean product of the levers over a surface.
std::array<Lever, 6> informationOf(const Mesh& surface) {
  std::array<Lever, 6> factor{};
  const double area = areaOf(surface);
  for (std::size_t id = 0; id < surface.triangles.size(); ++id) {
    const auto [a, b, c] = surface.corners(id);
    const double share = length(cross(b - a, c - a)) / 2 / area;
    const Lever lever = leverOf(surface.centroid(id), surface.normal(id));
    for (int entry = 0; entry < 36; ++entry) {
      factor[entry / 6][entry % 6] += share * lever[entry / 6] * lever[entry % 6];
    }
  }
  for (int row = 0; row < 6; ++row) {
    for (int column = 0; column <= row; ++column) {
      double rest = factor[row][column];
      for (int k = 0; k < column; ++k) {
        rest -= factor[row][k] * factor[column][k];
      }
      factor[row][column] = column < row ? rest / factor[column][column] : std::sqrt(rest);
    }
  }
  return factor;
}

/// How far noise may misplace a point of `scan`, if `overlap` is fitted by heights whose mean has
/// the given `variance`: the sum of noise^2 / count over the scans there. It is three standard
/// errors of least squares, at twice the variance for trimming and weighting.
double noiseBound(const Mesh& overlap, const Points& scan, double variance) {
  const std::array<Lever, 6> factor = informationOf(overlap);
  double worst = 0;
  for (const Vec3d point : scan) {
    double gain = 0;
    for (const Vec3d axis : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}, Vec3d{0, 0, 1}}) {
      Lever lever = leverOf(point, axis);
      for (int row = 0; row < 6; ++row) {
        for (int k = 0; k < row; ++k) {
          lever[row] -= factor[row][k] * lever[k];
        }
        lever[row] /= factor[row][row];
        gain += squared(lever[row]);
      }
    }
    worst = std::max(worst, gain);
  }
  return 3 * std::sqrt(2 * worst * variance);
}

Mesh between(const Mesh& mesh, double low, double high) {
  return without(mesh, [=](std::size_t, Vec3d at) { return at.x < low || at.x > high; });
}

/// Blocks on a floor, which fits anywhere.
Mesh town() {
  Random random(5);
  std::vector<Mesh> parts{terrain(20, flat)};
  for (int block = 0; block < 14; ++block) {
    const Vec3d corner = random.inBox({0, 0, 0}, {0.85, 0.85, 0});
    parts.push_back(box({corner, corner + random.inBox({0.05, 0.05, 0.04}, {0.15, 0.15, 0.2})}, 2));
  }
  return joined(parts);
}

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
    EXPECT_TRUE(result.hasConverged());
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
  const Points scan =
      mapped(sampleSurface(pebble(), 2000, 0.002), motion({}, {50, 0, 80}, {1, 0, 0}));
  for (const Mesh& target : {pebble(), cloud(otherScan(between(pebble(), -1, 0.2), 6000, 0.012))}) {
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
  const double bound = noiseBound(pebble(), scan, squared(0.002) / 9000);
  EXPECT_LT(errorAfter(pebble(), scan, nudge(), strays), bound);
  EXPECT_LT(errorAfter(cloud(otherScan(pebble(), 20000, 0)), scan, nudge(), strays), bound);
}

TEST_P(AlignAsGiven, ScansThatOverlapInPart) {
  constexpr double noise = 0.0005;
  const Mesh ground = terrain(40, hills);
  const Mesh west = between(ground, 0, 0.7);
  for (const auto& [from, kept] : {std::pair{0.25, 0.9}, {0.55, 0.9}, {0.55, 0.3}}) {
    const Points east = sampleSurface(between(ground, from, 1), 2000, noise);
    const double ofScan = squared(noise) / (2000 * (0.7 - from) / (1 - from));
    const double ofTarget = squared(noise) / (10000 * (0.7 - from) / 0.7);
    const Mesh overlap = between(ground, from, 0.7);
    EXPECT_LT(errorAfter(west, east, nudge(), {}, {kept}), noiseBound(overlap, east, ofScan));
    EXPECT_LT(errorAfter(cloud(otherScan(west, 10000, noise)), east, nudge(), {}, {kept}),
              noiseBound(overlap, east, ofScan + ofTarget));
  }
}

TEST_P(AlignAsGiven, ViewsThatShareAThirdStayPutOrAreFoundFromAnywhere) {
  const Pose far = motion({}, {70, -100, 40}, {20, 5, -9});
  for (const Mesh& shape : {terrain(40, hills), moved(pebble(), {0.5, 0, 0})}) {
    const Points view = sampleSurface(between(shape, 0.4, 2), 1500, 0);
    for (const Pose& away : {Pose{}, nudge(), far}) {
      EXPECT_LT(errorAfter(between(shape, -1, 0.6), view, away), 1e-9);
    }
  }
}

TEST_P(AlignAsGiven, AFloorThatFitsAnywhereDoesNotDecide) {
  const Points view = sampleSurface(between(town(), 0.3, 1), 4000, 0);
  for (const Pose& away : {nudge(), motion({}, {70, -100, 40}, {20, 5, -9})}) {
    EXPECT_LT(errorAfter(between(town(), 0, 0.65), view, away), 1e-9);
  }
}

TEST_P(AlignAsGiven, TheOverlapIsFound) {
  const Mesh ground = terrain(40, hills);
  const Points east = sampleSurface(between(ground, 0.4, 1), 1500, 0);
  const auto shared = static_cast<double>(where(east, [](Vec3d at) { return at.x < 0.6; }).size());
  // The rim is blurred by 0.4% of the radius, which holds 0.25% of the points.
  EXPECT_NEAR(alignOn(device(), between(ground, 0, 0.6), east).overlap, shared / 1500, 0.01);
}

TEST_P(AlignAsGiven, AWrongPoseHasNotConverged) {
  const Mesh ground = terrain(40, hills);
  const Pose turned = motion({0.5, 0.5, 0}, {0, 0, 120}, {0.2, 0, 0});
  for (const Mesh& shape : {ground, town()}) {
    const Points scan = mapped(sampleSurface(shape, 500, 0.0005), turned);
    EXPECT_FALSE(alignOn(device(), shape, scan, {0.9, 100, false}).isSound);
  }
  EXPECT_FALSE(alignOn(device(), ground, sampleSurface(pebble(), 500, 0)).hasConverged());
}

TEST_P(AlignAsGiven, APartThatIsSlightlyOutOfShapeHasConverged) {
  const auto grown = [](Vec3d at) { return at * 1.02; };
  for (const Mesh& shape : {pebble(), sphere({0, 0, 0}, 1, 20), cube(-1, 1)}) {
    EXPECT_TRUE(
        alignOn(device(), shape, mapped(sampleSurface(shape, 500, 0), grown)).hasConverged());
  }
  const Mesh bent = terrain(10, [](double x, double) { return 0.05 * squared(x - 0.5); });
  EXPECT_TRUE(alignOn(device(), terrain(1, flat), sampleSurface(bent, 1000, 0)).hasConverged());
}

TEST_P(AlignAsGiven, AFlawThatBreaksTheSymmetryTurnsAPartAround) {
  const Mesh part =
      joined({box({{0, 0, 0}, {1, 0.6, 0.3}}, 2), box({{0.1, 0.1, 0.3}, {0.25, 0.25, 0.36}})});
  const Pose around = motion({0.5, 0.3, 0}, {0, 0, 180}, {});
  EXPECT_LT(errorAfter(part, sampleSurface(part, 3000, 0), around), 1e-9);
}

TEST_P(AlignAsGiven, ATargetWhoseNoiseIsWiderThanItsSpacing) {
  const Mesh ground = terrain(40, hills);
  const Mesh earlier = cloud(otherScan(ground, 30000, 0.008));
  const Points scan = sampleSurface(ground, 4000, 0.008);
  EXPECT_LT(errorAfter(earlier, scan, nudge()),
            noiseBound(ground, scan, squared(0.008) / 4000 + squared(0.008) / 30000));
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
  const Mesh middle = without(plate, [&](std::size_t, Vec3d at) { return !inner(at); });
  // The inner part is 64% of the plate.
  EXPECT_LT(errorAfter(cloud(otherScan(plate, 30000, 0.0002)), noisy, slide, dust),
            noiseBound(middle, noisy, squared(0.0002) * (1. / 6000 + 1. / 30000) / 0.64));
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
    // From afar the nearest points are the highest. The highest of hundreds scatter by a third of
    // the noise, so across the target's width of 1 they tilt the way there by less than the noise.
    constexpr double noise = 0.0005;
    EXPECT_LT(errorAfter(cloud(otherScan(shape, 5000, noise)), scan, motion({}, {}, shift)),
              0.01 + noise * length(shift));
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

TEST_P(AlignAsGiven, AHeapOfPointsInTheTargetHasNoSay) {
  const Points scan = sampleSurface(pebble(), 1500, 0);
  const Points earlier = concatenated({scan, Points(50000, {3, 2, 1})});
  const PointTree tree(device(), sourceOf(earlier));
  EXPECT_GT(AlignmentTarget(tree).sketch().size(), 1500U);
  EXPECT_LT(errorAfter(cloud(earlier), scan, motion({}, {0, 90, 60}, {-30, 0, 0})), 1e-9);
}

TEST(AlignCopies, TheIdsTellTheMotionOfASymmetricShape) {
  const Points grid = lattice({12, 12, 12}, 0.1);
  const Points copy = mapped(grid, motion({}, {0, 0, 90}, {5, 0, 0}));
  const auto errorOf = [&](const std::optional<Pose>& pose) {
    return pose ? largestGap(mapped(copy, *pose), grid) : infinity;
  };
  EXPECT_LT(errorOf(poseOfCopy(sourceOf(copy), sourceOf(grid))), 1e-14);
  // Three points, each rounded by up to 5 roundoffs along an axis, with levers of up to 2.
  EXPECT_LT(errorOf(poseOfCopy(sourceOf(narrowed(copy)), sourceOf(grid))), 30 * floatRoundoff);

  const Points line = lattice({9, 1, 1}, 1);
  EXPECT_FALSE(poseOfCopy(sourceOf(mapped(line, tilt)), sourceOf(line)));
  EXPECT_FALSE(poseOfCopy(sourceOf(shuffled(copy)), sourceOf(grid)));
  EXPECT_FALSE(
      poseOfCopy(sourceOf(mapped(grid, [](Vec3d at) { return at * 1.001; })), sourceOf(grid)));
  EXPECT_FALSE(poseOfCopy(sourceOf(line), sourceOf(grid)));
}

TEST_P(AlignAsGiven, FewPointsOrNone) {
  const Alignment one = alignOn(device(), cloud({{1, 2, 3}}), {{4, 4, 4}});
  EXPECT_LT(length(one.pose({4, 4, 4}) - Vec3d{1, 2, 3}), 1e-12);
  const Points pair{{0.2, 0.5, 2}, {0.7, 0.5, 2}};
  EXPECT_LT(largestGap(mapped(pair, alignOn(device(), terrain(1, flat), pair).pose),
                       {{0.2, 0.5, 0}, {0.7, 0.5, 0}}),
            1e-12);
  EXPECT_FALSE(alignOn(device(), cube(), {{notANumber, 0, 0}}).hasConverged());
  EXPECT_THROW(alignOn(device(), cube(), pair, {0}), Error);
}

OCTANT_INSTANTIATE(AlignAsGiven, asGiven);

} // namespace
} // namespace octant::test
