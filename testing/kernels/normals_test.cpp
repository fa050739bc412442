#include "points/normals.h"

#include "geometry/principal_axes.h"
#include "neighbor_fixture.h"
#include "support/random.h"
#include "support/shapes.h"

namespace octant::test {
namespace {

using Kind = Orientation::Kind;
using Answers = NormalResults<HostArray>;

Answers normalsOf(const PointTree& tree, const NeighborSearch& search,
                  const Orientation& orientation = {}) {
  Answers answers;
  const std::size_t size = tree.inputSize();
  estimateNormals(tree, search, orientation,
                  NormalResults<Sink>{
                      collectInto(answers.normals, size), collectInto(answers.curvature, size),
                      collectInto(answers.planarity, size), collectInto(answers.linearity, size)});
  return answers;
}

/// Rebuilds the neighbourhood's variances from the answers, and checks the normal and the
/// invariants against plain sums. So it needs no solver.
std::string fitFault(const Points& points, const NeighborQuestion& question, std::size_t id,
                     const Answers& answers) {
  Points steps{{0, 0, 0}};
  Vec3d mean{0, 0, 0};
  for (const Index other : neighborsOf(points, question, id)) {
    steps.push_back(points[other] - points[id]);
    mean = mean + steps.back();
  }
  mean = mean * (1 / static_cast<double>(steps.size()));
  const auto spreadTimes = [&](Vec3d direction) {
    Vec3d sum{0, 0, 0};
    for (const Vec3d step : steps) {
      sum = sum + (step - mean) * dot(step - mean, direction);
    }
    return sum;
  };
  const Vec3d x = spreadTimes({1, 0, 0});
  const Vec3d y = spreadTimes({0, 1, 0});
  const Vec3d z = spreadTimes({0, 0, 1});
  const double total = x.x + y.y + z.z;
  const double width = 1 - answers.linearity[id];
  const double thickness = width - answers.planarity[id];
  const Vec3d variances = Vec3d{1, width, thickness} * (total / (1 + width + thickness));
  const Vec3d normal = answers.normals[id];
  const double error =
      std::fabs(length(normal) - 1) + std::fabs(answers.curvature[id] - variances.z / total) +
      length(spreadTimes(normal) - normal * variances.z) / total +
      std::fabs(squaredLength(x) + squaredLength(y) + squaredLength(z) - squaredLength(variances)) /
          squared(total);
  const bool isOrdered = width <= 1 && thickness <= width;
  return error < 1e-13 && isOrdered ? "" : describe("an error of ", error);
}

/// A height field over [-1, 1]^2.
Points ground(std::size_t count, const std::function<double(Vec3d)>& height) {
  return mapped(uniformCloud(count, {{-1, -1, 0}, {1, 1, 0}}), [&](Vec3d p) {
    return Vec3d{p.x, p.y, height(p)};
  });
}

Vec3d radially(Vec3d point) { return normalized(point); }
Vec3d upward(Vec3d /*point*/) { return {0, 0, 1}; }

TEST(PrincipalAxes, AreAccurateWhateverTheGaps) {
  const std::vector<double> ratios{1, 1 - 1e-15, 1 - 1e-8, 0.5, 0.1, 1e-8, 1e-20, 0};
  for (std::uint64_t seed = 0; seed < 5000; ++seed) {
    Random random(seed);
    const double a = random.logUniform(1e-100, 1e100);
    const double b = a * (seed % 3 == 0 ? random.uniform() : ratios[random.below(ratios.size())]);
    const double c = b * (seed % 5 == 0 ? random.uniform() : ratios[random.below(ratios.size())]);
    const Vec3d u = seed % 7 == 0 ? Vec3d{0, 1, 0} : random.direction();
    const Vec3d v = normalized(cross(u, random.direction()));
    Spread spread;
    spread.add({0, 0, 0}, 1);
    spread.addVariance(u, a);
    spread.addVariance(v, b);
    spread.addVariance(cross(u, v), c);
    const Covariance matrix = spread.covariance();
    const auto [axes, variances] = matrix.principalAxes();
    ASSERT_LT(largestMagnitude(variances - Vec3d{a, b, c}), 1e-14 * a) << seed;
    ASSERT_LT(length(matrix * axes.u - axes.u * variances.x), 1e-14 * a) << seed;
    ASSERT_LT(length(matrix * axes.w - axes.w * variances.z), 1e-14 * a) << seed;
    ASSERT_NEAR(std::fabs(dot(cross(axes.u, axes.v), axes.w)), 1, 1e-14) << seed;
  }
}

class Normals : public NeighborFixture {
protected:
  testing::AssertionResult fitsAreExact(const Points& points,
                                        const NeighborQuestion& question) const {
    const Answers answers = normalsOf(treeOf(points), placed(question).search);
    const Points seen = placed(points);
    return allRight(points.size(),
                    [&](std::size_t id) { return fitFault(seen, placed(question), id, answers); });
  }
};
OCTANT_INSTANTIATE(Normals, inEveryPlace);

TEST_P(Normals, MatchBruteForce) {
  const Points sphere = onSphere(300, 0.02);
  EXPECT_TRUE(fitsAreExact(uniformCloud(300), nearest(16)));
  EXPECT_TRUE(fitsAreExact(sphere, nearest(40)));
  EXPECT_TRUE(fitsAreExact(sphere, within(0.6)));
  EXPECT_TRUE(fitsAreExact(concatenated({sphere, Points(50, sphere[0])}), within(0.6)));
  EXPECT_TRUE(fitsAreExact(shuffled(lattice({6, 6, 6}, 1)), nearest(8)));
  EXPECT_TRUE(fitsAreExact(uniformCloud(5), nearest(16)));
}

TEST_P(Normals, LinesAndPointsHaveNone) {
  const Points line = mapped(lattice({60, 1, 1}, 0.1), tilt);
  const Answers ofLine = normalsOf(treeOf(line), nearest(16).search, {Kind::Consistent});
  EXPECT_TRUE(allRight(line.size(), [&](std::size_t id) {
    return std::isnan(ofLine.normals[id].x) && ofLine.linearity[id] > 1 - 1e-9 ? "" : "no line";
  }));
  for (const std::size_t size : {1, 2, 100}) {
    const Answers ofPile =
        normalsOf(treeOf(Points(size, {1, 2, 3})), nearest(16).search, {Kind::Consistent});
    EXPECT_TRUE(std::isnan(ofPile.normals.back().z));
    EXPECT_TRUE(identical(ofPile.curvature, std::vector(size, notANumber)));
  }
}

TEST_P(Normals, PointsThatAreNotFiniteGetNoAnswer) {
  const Vec3d missing{notANumber, 0, 0};
  const Answers answers = normalsOf(treeOf(concatenated({{missing}, lattice({5, 5, 1}, 1)})),
                                    nearest(8).search, {Kind::Consistent});
  EXPECT_TRUE(std::isnan(answers.normals[0].z) && std::isnan(answers.planarity[0]));
  EXPECT_NEAR(answers.normals[1].z, 1, 1e-15);
  EXPECT_EQ(answers.curvature[1], 0);
  EXPECT_TRUE(
      std::isnan(normalsOf(treeOf({missing}), nearest(8).search, {Kind::Consistent}).normals[0].x));
}

TEST_P(Normals, FaceTheirAim) {
  const Points points = onSphere(500);
  const PointTree tree = treeOf(points);
  const Answers inward = normalsOf(tree, nearest(16).search, {Kind::Viewpoint, placed({0, 0, 0})});
  const Answers along = normalsOf(tree, nearest(16).search, {Kind::Direction, {0, -3, 1}});
  const Answers outward = normalsOf(tree, nearest(16).search, {Kind::Consistent});
  // A normal points into its neighbourhood, a cap that holds 17 of the 500 points.
  constexpr double capCosine = 1 - 2. * 17 / 500;
  EXPECT_TRUE(allRight(points.size(), [&](std::size_t id) {
    return dot(inward.normals[id], points[id]) > -capCosine   ? "not toward the viewpoint"
           : dot(along.normals[id], {0, -3, 1}) < 0           ? "against the direction"
           : dot(outward.normals[id], points[id]) < capCosine ? "not outward"
                                                              : "";
  }));
}

class Orienting : public NeighborFixture {
protected:
  using Region = std::function<bool(Vec3d)>;

  /// How many normals are missing, or do not face along `expected`. That is 0 for the points that
  /// are not judged. Where the plane itself is `vague`, they must only not face clearly against it.
  std::size_t reversed(const Points& points, const PointMap& expected,
                       const NeighborSearch& search = {}, const Region& vague = {}) const {
    const Points normals = normalsOf(treeOf(points), search, {Kind::Consistent}).normals;
    // A direction fitted through 17 points that show no plane is known to 1 / sqrt(17) radians.
    const double vagueness = 1 / std::sqrt(17.);
    std::size_t count = 0;
    for (std::size_t id = 0; id < points.size(); ++id) {
      const Vec3d aim = expected(points[id]);
      const double along = dot(normals[id], aim);
      const bool isWrong = vague && vague(points[id]) ? along < -vagueness : !(along > 0);
      count += isWrong && largestMagnitude(aim) > 0 ? 1 : 0;
    }
    return count;
  }
};
OCTANT_INSTANTIATE(Orienting, asGiven);

TEST_P(Orienting, SpheresFaceOutward) {
  for (const std::size_t size : {60, 300, 5000}) {
    EXPECT_EQ(reversed(onSphere(size), radially), 0U) << size;
  }
  EXPECT_EQ(reversed(onSphere(3000), radially, within(0.2).search), 0U);
  EXPECT_EQ(reversed(onSphere(3000), radially, nearest(6).search), 0U);
  EXPECT_EQ(reversed(onSphere(1000), radially, nearest(50).search), 0U);
}

TEST_P(Orienting, NoiseAsDeepAsHalfTheSpacing) {
  // Along the surface 17 points have 5.4 times the noise's variance. By Fisher's F with 16 degrees
  // of freedom, either of two axes shows less than the noise with a chance of 0.0008. So 8 planes
  // stand on edge, and 4 of them, give or take 2, face inward.
  EXPECT_LE(reversed(onSphere(5000, 0.025), radially), 4U + 3 * 2);
  EXPECT_EQ(reversed(onSphere(5000, 0.025), radially, within(0.2).search), 0U);
}

TEST_P(Orienting, TorusFacesAwayFromItsCenterLine) {
  EXPECT_EQ(reversed(sampleSurface(torus(0.3, 40), 5000, 0),
                     [](Vec3d p) {
                       return normalized(p - normalized(Vec3d{p.x, p.y, 0}));
                     }),
            0U);
}

TEST_P(Orienting, CubeWithSharpEdges) {
  const Points points = sampleSurface(cube(-1, 1), 4000, 0);
  EXPECT_EQ(reversed(points, radially), 0U);
  EXPECT_EQ(reversed(mapped(points, tilt), radially), 0U);
  EXPECT_EQ(reversed(sphere({0, 0, 0}, 1, 12).vertices, radially), 0U);
}

TEST_P(Orienting, WedgeKeepsItsFacesApart) {
  const Mesh wedge = prism({{0, 0, 0}, {1, -0.15, 0}, {1, 0.15, 0}}, {{0, 1, 2}});
  // At the tip both faces lie within one neighbourhood.
  const auto offTheTip = [](Vec3d p) { return Vec3d{0, p.x > 0.2 ? p.y / (0.15 * p.x) : 0, 0}; };
  const Points points = sampleSurface(wedge, 6000, 0);
  const Bounds bounds = boundsOf(points);
  const auto atAnEnd = [&](Vec3d p) {
    return p.x > 0.95 || p.z < bounds.low.z + 0.05 || p.z > bounds.high.z - 0.05;
  };
  EXPECT_EQ(reversed(points, offTheTip, {}, atAnEnd), 0U);
}

TEST_P(Orienting, ThinPlateFacesBothWays) {
  const auto byFace = [](Vec3d p) { return Vec3d{0, 0, p.z * 20}; };
  const Mesh plate = box({{0, 0, -0.025}, {1, 1, 0.025}});
  const auto nearRim = [](double side) {
    return [side](Vec3d p) {
      return largestMagnitude(p - Vec3d{side / 2, side / 2, 0}) > side / 2 - 0.04;
    };
  };
  EXPECT_EQ(reversed(sampleSurface(plate, 8000, 0), byFace, {}, nearRim(1)), 0U);
  // Without a rim, and closer than a neighbourhood reaches.
  const Points sheets = mapped(lattice({30, 30, 2}, 0.025), [](Vec3d p) {
    return Vec3d{p.x, p.y, 1.9 * (p.z - 0.0125)};
  });
  EXPECT_EQ(reversed(sheets, byFace, {}, nearRim(29 * 0.025)), 0U);
}

TEST_P(Orienting, SeparateObjectsEachFaceOutward) {
  Points points;
  for (int i = 0; i < 12; ++i) {
    const auto moved = [i](Vec3d p) { return p * (0.1 * (i + 1)) + Vec3d{4. * i, 0, 0}; };
    points = concatenated({points, mapped(onSphere(100 + 20 * i * i, 0, i), moved)});
  }
  EXPECT_EQ(reversed(shuffled(points),
                     [](Vec3d p) {
                       return normalized(p - Vec3d{4 * std::rint(p.x / 4), 0, 0});
                     }),
            0U);
}

TEST_P(Orienting, UnevenDensityStraysAndCopies) {
  const Points crowded = mapped(onSphere(6000), [](Vec3d p) {
    return normalized(p - Vec3d{0, 0, 0.8});
  });
  EXPECT_EQ(reversed(crowded, radially), 0U);

  const Points points = onSphere(3000);
  const auto onlyTheSphere = [](Vec3d p) { return std::fabs(length(p) - 1) < 1e-9 ? p : p * 0.; };
  const Points noise = uniformCloud(1000, {{-3, -3, -3}, {3, 3, 3}});
  EXPECT_EQ(reversed(concatenated({points, noise, {{1e9, 0, 0}, {0, 1e9, 0}}}), onlyTheSphere), 0U);
  // There the nearest are all at one or two positions, which span no plane.
  const auto atTheHeap = [&](Vec3d p) { return length(p - points[7]) < 0.1; };
  EXPECT_EQ(
      reversed(concatenated({points, points, Points(500, points[7])}), radially, {}, atTheHeap),
      0U);
}

TEST_P(Orienting, RingsAroundThePolesOfAGlobeFollowIt) {
  const Points globe = mapped(lattice({150, 99, 1}, 1), [](Vec3d p) {
    const double around = p.x * pi / 75;
    const double down = (p.y + 1) * pi / 100;
    return Vec3d{std::sin(down) * std::cos(around), std::sin(down) * std::sin(around),
                 std::cos(down)};
  });
  EXPECT_EQ(reversed(globe, radially), 0U);
}

TEST_P(Orienting, OpenShapesFaceUp) {
  EXPECT_EQ(reversed(ground(3000, [](Vec3d p) { return 0.3 * std::sin(5 * p.x); }), upward), 0U);
  for (const double bulge : {-0.8, 0.8}) {
    EXPECT_EQ(reversed(ground(3000, [=](Vec3d p) { return bulge * squaredLength(p); }), upward),
              0U);
  }
  const Points wall = mapped(ground(1000, [](Vec3d p) { return 0.02 * p.y; }), [](Vec3d p) {
    return Vec3d{p.x, p.z, p.y};
  });
  EXPECT_EQ(reversed(wall, [](Vec3d) { return Vec3d{0, 1, 0}; }), 0U);
}

TEST_P(Orienting, RoofsFaceUpAtAnyHeight) {
  for (const double height : {0.06, 0.08, 0.1, 0.12, 0.14, 0.5}) {
    const auto roofed = [=](Vec3d p) { return largestMagnitude(p) < 0.5 ? height : 0; };
    // Within the reach of 17 points, at 1000 to the unit of area, both levels may share a plane.
    const auto atTheStep = [](Vec3d p) {
      return std::fabs(std::max(std::fabs(p.x), std::fabs(p.y)) - 0.5) <
             std::sqrt(17 / (1000 * pi));
    };
    EXPECT_EQ(reversed(ground(4000, roofed), upward, {}, atTheStep), 0U) << height;
  }
}

std::vector<double> componentsOf(const Answers& answers) {
  std::vector<double> values;
  for (const Vec3d normal : answers.normals) {
    values.insert(values.end(), {normal.x, normal.y, normal.z});
  }
  return values;
}

/// Rounding decides much here: within a lattice no direction stands out.
Points noiseAndALattice() {
  return concatenated(
      {uniformCloud(4000), onSphere(4000, 0.05), mapped(lattice({9, 9, 9}, 0.07), [](Vec3d p) {
         return p + Vec3d{3, 0, 0};
       })});
}

TEST_P(Orienting, EvenNoiseGivesTheSameSensesOnEveryDevice) {
  const Points points = noiseAndALattice();
  const PointTree onCpu(cpuDevice(), sourceOf(points));
  for (const NeighborSearch& search : {nearest(16).search, within(0.13).search}) {
    EXPECT_TRUE(identical(componentsOf(normalsOf(treeOf(points), search, {Kind::Consistent})),
                          componentsOf(normalsOf(onCpu, search, {Kind::Consistent}))));
  }
}

TEST_P(Orienting, TheOrderOfTheWalkWithinARadiusChangesNoBit) {
  const Points points = noiseAndALattice();
  const NeighborSearch search = within(0.13).search;
  EXPECT_TRUE(identical(componentsOf(normalsOf(treeOf(points), search)),
                        componentsOf(normalsOf(PointTree(device(), sourceOf(points), 5), search))));
}

} // namespace
} // namespace octant::test
