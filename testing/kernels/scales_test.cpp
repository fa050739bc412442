// Point sets that span more scales, or more periods, than one round of keys can tell apart.
#include "neighbor_fixture.h"
#include "outline/outline.h"
#include "points/spacing.h"
#include "support/random.h"

namespace octant::test {
namespace {

class Scales : public NeighborFixture {};
OCTANT_INSTANTIATE(Scales, asGiven);

/// A unit cloud with a pile in it, and strays at every distance up to `farthest`.
Points cloudWithStrays(double farthest) {
  const Points strays = generatePoints(600, [=](std::size_t i) {
    Random random(7, i);
    return random.direction() * random.logUniform(1, farthest);
  });
  return shuffled(concatenated({uniformCloud(4000), strays, Points(200, {0.3, 0.4, 0.5})}));
}

TEST_P(Scales, StraysAtEveryDistanceLeaveTheCloudsLeavesSmall) {
  for (const double farthest : {1e9, 1e50}) {
    const Points points = cloudWithStrays(farthest);
    std::vector<double> widths;
    for (const OutlineNode& node : download(outline(treeOf(points)))) {
      EXPECT_LE(node.level, maxOctreeDepth);
      if (node.children[0] < 0 && largestMagnitude(node.center) < 1) {
        widths.push_back(2 * largestMagnitude(node.halfWidth));
      }
    }
    std::sort(widths.begin(), widths.end());
    EXPECT_LT(widths.at(widths.size() / 2), 0.35) << farthest;
    EXPECT_TRUE(isExact(points, nearest(16))) << farthest;
    EXPECT_TRUE(isExact(points, within(0.1))) << farthest;
  }
}

TEST_P(Scales, RadiusBeyondAllScalesHoldsEveryPoint) {
  const PointTree tree = treeOf(uniformCloud(50));
  EXPECT_EQ(answer(tree, within(1e300)).count, std::vector<std::int32_t>(50, 49));
}

TEST_P(Scales, PilesThatCoincideAcrossAPeriodTieById) {
  const Points points = concatenated({Points(40, {0, 0.5, 0.5}), Points(40, {1, 0.5, 0.5})});
  EXPECT_TRUE(isExact(points, nearest(16, {1, 0, 0})));
}

TEST_P(Scales, PointsThatHaveDriftedThroughManyPeriods) {
  const Points points = uniformCloud(2000, Bounds{}.padded(50));
  EXPECT_TRUE(isExact(points, nearest(16, {1, 1, 1})));
  EXPECT_TRUE(isExact(points, within(0.15, {1, 1, 1})));
  const double expected = std::cbrt(16 / (2000 * 4 * pi / 3));
  EXPECT_NEAR(typicalRadius(treeOf(points), 16, {1, 1, 1}), expected, 0.1 * expected);
}

TEST_P(Scales, TypicalRadiusDoesNotSwallowADenseClump) {
  const Points points =
      concatenated({uniformCloud(6000), uniformCloud(4000, {{0, 0, 0}, {1e-3, 1e-3, 1e-3}})});
  const PointTree tree = treeOf(points);
  EXPECT_LT(answer(tree, within(typicalRadius(tree, 4))).count.back(), 2 * 64 * 4);
}

TEST_P(Scales, TypicalRadiusOfDuplicatesFollowsTheirScale) {
  const Points distinct = uniformCloud(100, {{0, 0, 0}, {1e-6, 1e-6, 1e-6}});
  const Points points = generatePoints(2000, [&](std::size_t i) { return distinct[i % 100]; });
  const double radius = typicalRadius(treeOf(points), 16);
  EXPECT_GT(radius, 1e-8);
  EXPECT_LT(radius, 3e-7);
}

TEST_P(Scales, TypicalRadiusOfDuplicatesIgnoresAStray) {
  const Points distinct = uniformCloud(1000);
  const Points points = generatePoints(17000, [&](std::size_t i) { return distinct[i % 1000]; });
  EXPECT_LT(typicalRadius(treeOf(concatenated({points, {{1e9, 0, 0}}})), 16), 0.1);
}

TEST_P(Scales, BulkDiagonalOfCleanDataIsThePlainOne) {
  const Points graded = generatePoints(9000, [](std::size_t i) {
    Random random(3, i);
    return random.direction() * random.logUniform(1e-3, 1e3);
  });
  const Points rod = uniformCloud(500, {{5e6, 0, 0}, {5e6 + 100, 1e-3, 0}});
  for (const Points& points : {uniformCloud(1), uniformCloud(2), uniformCloud(9000), graded, rod}) {
    EXPECT_EQ(bulkDiagonal(treeOf(points)), boundsOf(points).diagonal());
  }
  EXPECT_EQ(bulkDiagonal(treeOf(Points(100, {1, 2, 3}))), 0);
  EXPECT_EQ(bulkDiagonal(treeOf(Points{})), 0);
}

TEST_P(Scales, BulkDiagonalIgnoresStraysAndHeaps) {
  for (const std::size_t size : {8, 60, 9000}) {
    const Points points = uniformCloud(size);
    for (const std::size_t copies : {1, 30, 20000}) {
      const PointTree tree = treeOf(concatenated({points, Points(copies, {1e3, 0, 0})}));
      EXPECT_EQ(bulkDiagonal(tree), boundsOf(points).diagonal()) << size << " and " << copies;
    }
  }
  EXPECT_LT(bulkDiagonal(treeOf(cloudWithStrays(1e50))), 10);
}

} // namespace
} // namespace octant::test
