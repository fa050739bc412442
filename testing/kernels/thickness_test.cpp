// Wall thickness by both methods, against closed forms and brute force.
#include "inspection/thickness.h"

#include <set>

#include "ray_fixture.h"

namespace octant::test {
namespace {

constexpr std::array<ThicknessMethod, 2> methods{ThicknessMethod::Ray, ThicknessMethod::Sphere};

struct Walls {
  std::vector<double> thickness, area;
};

/// For the 12 triangles of a box, those across x coming first.
std::vector<double> byAxis(double x, double y, double z) {
  return {x, x, x, x, y, y, y, y, z, z, z, z};
}

std::vector<double> followedBy(std::vector<double> first, const std::vector<double>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Mesh withoutAll(const Mesh& mesh, const std::set<std::size_t>& ids) {
  return without(mesh, [&](std::size_t id, Vec3d) { return ids.count(id) > 0; });
}

class Thickness : public RayFixture {
protected:
  Walls wallsOf(const Mesh& mesh, ThicknessMethod method) const {
    const Scene scene = sceneOf(mesh);
    Walls walls;
    measureThickness(scene.tree, scene.solids, method,
                     {collectInto(walls.thickness, mesh.triangles.size()),
                      collectInto(walls.area, mesh.triangles.size())});
    return walls;
  }

  /// By both methods.
  testing::AssertionResult hasThickness(const Mesh& mesh, const std::vector<double>& expected,
                                        double size = 1) const {
    for (const ThicknessMethod method : methods) {
      testing::AssertionResult result =
          allClose(wallsOf(mesh, method).thickness, scaled(expected), 4 * toleranceFor(size));
      if (!result) {
        return result << (method == ThicknessMethod::Ray ? "by ray" : "by sphere");
      }
    }
    return testing::AssertionSuccess();
  }

  /// Without the `missing` triangles, the others are as thick as they were.
  testing::AssertionResult keepsItsWalls(const Mesh& mesh,
                                         const std::set<std::size_t>& missing) const {
    std::vector<double> expected = wallsOf(mesh, ThicknessMethod::Ray).thickness;
    for (auto id = missing.rbegin(); id != missing.rend(); ++id) {
      expected.erase(expected.begin() + static_cast<std::ptrdiff_t>(*id));
    }
    const Mesh holed = withoutAll(mesh, missing);
    return allClose(wallsOf(holed, ThicknessMethod::Ray).thickness, expected, 4 * toleranceFor(9));
  }

  /// The ball fits, and either touches an opposing triangle or is about as wide as the ray is long.
  testing::AssertionResult agreesWithBruteForce(const Mesh& mesh) const {
    const Mesh intent = placed(mesh);
    const Walls rays = wallsOf(reversed(mesh), ThicknessMethod::Ray);
    const Walls balls = wallsOf(reversed(mesh), ThicknessMethod::Sphere);
    // The centroid is rounded, which moves an oblique crossing by more.
    const double tolerance = 50 * toleranceFor(1);
    return allRight(mesh.triangles.size(), [&](std::size_t id) {
      const double ray = rays.thickness[id];
      const double ball = balls.thickness[id];
      const double clearance = clearanceOfBall(intent, id, ball == ray ? ray * 255 / 256 : ball);
      const bool isRight = ball == ray ? clearance >= -tolerance
                                       : ball < ray * 255 / 256 && std::abs(clearance) <= tolerance;
      return mismatch("ray", ray, rayThicknessAt(intent, id), tolerance) +
             (isRight ? "" : describe("ball ", ball, " clears by ", clearance, " at ray ", ray));
    });
  }
};
OCTANT_INSTANTIATE(Thickness, inEveryPlace);

TEST_P(Thickness, PlateAtTwoScales) {
  EXPECT_TRUE(hasThickness(box({{0, 0, 0}, {0.1, 0.1, 0.002}}), byAxis(0.1, 0.1, 0.002), 0.1));
  EXPECT_TRUE(hasThickness(box({{0, 0, 0}, {100, 100, 2}}), byAxis(100, 100, 2), 100));
}

TEST_P(Thickness, TiltedFlippedAndUnweldedBrick) {
  const Mesh brick = mapped(box({{0, 0, 0}, {1, 0.8, 0.5}}), tilt);
  EXPECT_TRUE(hasThickness(soup(reversed(brick, every(3))), byAxis(1, 0.8, 0.5)));
}

TEST_P(Thickness, BluntEdgesAreNotThin) {
  EXPECT_TRUE(hasThickness(box({}, 6), std::vector(432, 1.0)));
}

TEST_P(Thickness, WallAroundACavity) {
  for (const double wall : {0.25, 1e-4}) {
    EXPECT_TRUE(
        hasThickness(joined({cube(), reversed(cube(wall, 1 - wall))}), std::vector(24, wall)));
  }
}

TEST_P(Thickness, OtherBodiesDoNotCount) {
  const Mesh mesh = labelled({cube(), cube(0.2, 0.8), box({{1, 0, 0}, {3, 1, 1}})});
  EXPECT_TRUE(hasThickness(
      mesh, followedBy(followedBy(byAxis(1, 1, 1), byAxis(0.6, 0.6, 0.6)), byAxis(2, 1, 1))));
}

TEST_P(Thickness, ShellsOfOneBodyAreUnited) {
  // Only the faces at the two ends are on the union's surface, and look along x.
  for (const double start : {0.5, 1.0}) {
    const Mesh mesh = joined({cube(), box({{start, 0, 0}, {2, 1, 1}})});
    for (const ThicknessMethod method : methods) {
      const std::vector<double> walls = wallsOf(mesh, method).thickness;
      EXPECT_TRUE(allClose({walls[0], walls[1], walls[14], walls[15], walls[4], walls[23]},
                           scaled({2, 2, 2, 2, 1, 1}), toleranceFor(2)))
          << start << ", method " << static_cast<int>(method);
    }
  }
}

TEST_P(Thickness, LoneShellsAmongUnitedOnes) {
  // A row of bricks, in which every third has a cavity and every fourth a buried core.
  std::vector<Mesh> shells;
  std::vector<double> expected;
  const auto add = [&](const Mesh& shell, double x, const std::vector<double>& walls) {
    shells.push_back(moved(shell, {x, 0, 0}));
    expected = followedBy(expected, walls);
  };
  for (int brick = 0; brick < 30; ++brick) {
    const double x = 1.25 * brick;
    add(cube(), x, std::vector(12, brick % 3 == 0 ? 0.25 : 1));
    if (brick % 3 == 0) {
      add(reversed(cube(0.25, 0.75)), x, std::vector(12, 0.25));
    } else if (brick % 4 == 0) {
      add(cube(0.25, 0.75), x, std::vector(12, 1.0));
    }
  }
  EXPECT_TRUE(allClose(wallsOf(joined(shells), ThicknessMethod::Ray).thickness, scaled(expected),
                       4 * toleranceFor(40)));
}

TEST_P(Thickness, HoleIsCapped) {
  const Mesh open = without(cube(), [](std::size_t id, Vec3d) { return id >= 10; });
  EXPECT_TRUE(hasThickness(open, std::vector(10, 1.0)));
}

TEST_P(Thickness, SheetsAndTrianglesWithoutAreaHaveNone) {
  Mesh junk;
  junk.add({0, 0, 0}, {0.5, 0, 0}, {1, 0, 0});
  junk.add({0, 0, 0}, {1, 0, 0}, {0, notANumber, 0});
  const Mesh mesh = labelled({joined({cube(), junk}), moved(boxFace({}, 5), {0, 0, -0.5})});
  EXPECT_TRUE(hasThickness(mesh, followedBy(byAxis(1, 1, 1), std::vector(4, notANumber))));
  const double half = scaled(1) * scaled(1) / 2;
  EXPECT_TRUE(allClose(wallsOf(mesh, ThicknessMethod::Ray).area,
                       followedBy(std::vector(12, half), {0, 0, half, half}),
                       scaled(toleranceFor(1))));
}

TEST_P(Thickness, BallIsAboutItsDiameter) {
  for (const ThicknessMethod method : methods) {
    EXPECT_TRUE(allClose(wallsOf(sphere({0, 0, 0}, 1, 12), method).thickness,
                         std::vector(1728, scaled(2)), scaled(0.08)));
  }
}

TEST_P(Thickness, CurvedAndTaperedWalls) {
  const Mesh wedge =
      subdivided(subdivided(prism({{0, 0, 0}, {1, -0.3, 0}, {1, 0.2, 0}}, {{0, 1, 2}})));
  const Mesh offCentre = joined({sphere({0, 0, 0}, 1, 3), reversed(sphere({0.2, 0.1, 0}, 0.6, 3))});
  for (const Mesh& mesh :
       {mapped(wedge, tilt), mapped(torus(0.4, 7), tilt), offCentre, sphere({0, 0, 0}, 1, 4)}) {
    EXPECT_TRUE(agreesWithBruteForce(mesh)) << mesh.triangles.size();
  }
}

Mesh ballWithARaggedHole() {
  return without(sphere({0, 0, 0}, 1, 12), [](std::size_t, Vec3d centroid) {
    return length(centroid - Vec3d{0.8, 0.48, 0.36}) < 0.4;
  });
}

TEST_P(Thickness, CapsOverARaggedHoleMakeNoThinWalls) {
  const Mesh holed = ballWithARaggedHole();
  EXPECT_TRUE(allClose(wallsOf(holed, ThicknessMethod::Ray).thickness,
                       std::vector(holed.triangles.size(), scaled(2)), scaled(0.25)));
}

TEST_P(Thickness, WallEndsAtItsHoleThoughAnotherHoleFacesIt) {
  const auto openAt = [](std::size_t face) {
    return without(cube(), [=](std::size_t id, Vec3d) { return id / 2 == face; });
  };
  // The slant makes the two boxes meet, so that each ray sees both.
  const Mesh pair = mapped(joined({openAt(5), moved(openAt(4), {0, 0, 1.1})}), tilt);
  EXPECT_TRUE(hasThickness(pair, std::vector(20, 1.0)));
}

/// Its slivers make sharper turns than the corners of most holes do.
Mesh barOfSlivers(std::uint64_t seed) {
  return shuffled(welded(subdivided(subdivided(subdivided(box({{0, 0, 0}, {1, 1.5, 9}}))))), seed);
}

bool shareAnEdge(const Mesh& mesh, std::size_t one, std::size_t other) {
  const std::array<Vec3d, 3> corners = mesh.corners(one);
  const std::array<Vec3d, 3> others = mesh.corners(other);
  return std::count_if(corners.begin(), corners.end(), [&](Vec3d corner) {
           return std::count(others.begin(), others.end(), corner) > 0;
         }) == 2;
}

TEST_P(Thickness, HolesThatTouchAtCornersAreCappedApart) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const Mesh bar = barOfSlivers(seed);
    std::set<std::size_t> missing;
    for (std::size_t id = 0; id < 120; ++id) {
      const auto borders = [&](std::size_t other) { return shareAnEdge(bar, id, other); };
      if (std::none_of(missing.begin(), missing.end(), borders)) {
        missing.insert(id);
      }
    }
    EXPECT_TRUE(keepsItsWalls(bar, missing)) << seed;
    EXPECT_EQ(downloadOne(sceneOf(withoutAll(bar, missing)).solids.bodies).holeCount,
              missing.size())
        << seed;
  }
}

TEST_P(Thickness, SmallHoleAcrossASharpEdgeDoesNotCutIt) {
  const Mesh bar = barOfSlivers(1);
  int holeCount = 0;
  for (std::size_t id = 0; id < 64; ++id) {
    for (std::size_t other = 0; other < bar.triangles.size(); ++other) {
      if (dot(bar.normal(id), bar.normal(other)) == 0 && shareAnEdge(bar, id, other)) {
        EXPECT_TRUE(keepsItsWalls(bar, {id, other})) << id << " and " << other;
        ++holeCount;
      }
    }
  }
  EXPECT_GT(holeCount, 8);
}

TEST_P(Thickness, HoleOfEightEdgesAcrossASharpEdgeDoesNotCutIt) {
  // The order of the triangles decides where the hole's loop starts.
  for (std::uint64_t seed = 1; seed <= 24; ++seed) {
    const Mesh bar = barOfSlivers(seed);
    std::set<std::size_t> missing;
    for (std::size_t id = 0; id < bar.triangles.size(); ++id) {
      const Vec3d at = bar.centroid(id);
      if (at.x < 1. / 8 && at.y < 1.5 / 8 && std::abs(at.z - 4.5) < 9. / 8) {
        missing.insert(id);
      }
    }
    ASSERT_EQ(missing.size(), 8U);
    EXPECT_TRUE(keepsItsWalls(bar, missing)) << seed;
  }
}

TEST_P(Thickness, CapsDependOnNeitherPoseNorCompany) {
  const Mesh holed = ballWithARaggedHole();
  const std::vector<double> alone = wallsOf(holed, ThicknessMethod::Ray).thickness;
  for (const Mesh& mesh : {mapped(holed, tilt), labelled({holed, cube(5, 6)})}) {
    std::vector<double> found = wallsOf(mesh, ThicknessMethod::Ray).thickness;
    found.resize(alone.size());
    EXPECT_TRUE(allClose(found, alone, 100 * toleranceFor(6)));
  }
}

TEST_P(Thickness, BuriedFaceIsNoThinWall) {
  const Mesh stack = joined({box({{0, 0, 0}, {4, 4, 1}}), box({{0, 0, 1}, {4, 4, 3}})});
  EXPECT_TRUE(hasThickness(stack, followedBy(byAxis(4, 4, 3), byAxis(4, 4, 3)), 4));
}

class FloatThickness : public Thickness {};
OCTANT_INSTANTIATE(FloatThickness, asGiven);

TEST_P(FloatThickness, ShellsThatTouchToWithinRoundingAreOneWall) {
  Mesh stack = mapped(joined({box({{0, 0, 0}, {1, 9, 9}}), box({{1, 2, 2}, {3, 7, 7}})}), tilt);
  stack.vertices = widened(narrowed(stack.vertices));
  const std::vector<double> found = wallsOf(stack, ThicknessMethod::Ray).thickness;
  for (const std::size_t id : {0, 1, 2, 3, 12, 13, 14, 15}) {
    EXPECT_NEAR(found[id], 3, 1e-5) << id;
  }
}

} // namespace
} // namespace octant::test
