#include <numeric>

#include "neighbor_fixture.h"
#include "support/random.h"
#include "support/shapes.h"

namespace octant::test {
namespace {

using Ids = std::vector<std::int32_t>;

std::int64_t pairsIn(const NeighborAnswers& answers) {
  return std::accumulate(answers.count.begin(), answers.count.end(), std::int64_t{0}) / 2;
}

class Neighbors : public NeighborFixture {};
OCTANT_INSTANTIATE(Neighbors, inEveryPlace);

TEST_P(Neighbors, UniformCloud) {
  EXPECT_TRUE(isExact(uniformCloud(1200), nearest(16)));
  EXPECT_TRUE(isExact(uniformCloud(1200), within(0.15)));
}

TEST_P(Neighbors, Clusters) {
  EXPECT_TRUE(isExact(clusteredCloud(3000, 12), nearest(16)));
  EXPECT_TRUE(isExact(clusteredCloud(3000, 12), within(0.01)));
}

TEST_P(Neighbors, PointsOnASurface) {
  EXPECT_TRUE(isExact(sampleSurface(torus(0.3, 12), 3000, 0), nearest(16)));
}

TEST_P(Neighbors, LatticeTiesGoToTheLowestIds) {
  for (const Points& points : {lattice({9, 9, 9}, 0.1), faceCenteredLattice(5),
                               lattice({25, 25, 1}, 1), lattice({1, 300, 1}, 0.3)}) {
    for (const int count : {4, 16, 40}) {
      EXPECT_TRUE(isExact(shuffled(points), nearest(count))) << points.size() << ", " << count;
    }
  }
}

TEST_P(Neighbors, LatticeTypedAsTouchingIsTouching) {
  const Points points = lattice({10, 10, 10}, 0.1);
  EXPECT_EQ(pairsIn(answer(treeOf(points), placed(within(0.1)))), 2700);
  EXPECT_EQ(pairsIn(answer(treeOf(points), placed(within(0.1 - 1e-5)))), 0);
  EXPECT_TRUE(isExact(points, within(0.1)));
}

TEST_P(Neighbors, PeriodicLatticeWrapsOnTheAxesAskedFor) {
  const PointTree tree = treeOf(mapped(lattice({4, 4, 4}, 1), [](Vec3d p) {
    return p + Vec3d{0.5, 0.5, 0.5};
  }));
  EXPECT_EQ(pairsIn(answer(tree, placed(within(1.02)))), 144);
  EXPECT_EQ(pairsIn(answer(tree, placed(within(1.02, {0, 4, 0})))), 160);
  EXPECT_EQ(pairsIn(answer(tree, placed(within(1.02, {4, 4, 4})))), 192);
  EXPECT_EQ(pairsIn(answer(tree, placed(within(1, {4, 4, 4})))), 192);
}

TEST_P(Neighbors, PeriodicCloud) {
  const Points points = uniformCloud(600, {{-1, 0, 2}, {0, 2, 2.5}});
  for (const Vec3d period : {Vec3d{1, 2, 0.5}, Vec3d{1, 0, 0}}) {
    EXPECT_TRUE(isExact(points, nearest(16, period))) << period;
    EXPECT_TRUE(isExact(points, within(0.2, period))) << period;
  }
}

TEST_P(Neighbors, PeriodicPointsMayLieOutsideTheBox) {
  const Points points = uniformCloud(600, Bounds{}.padded(3));
  EXPECT_TRUE(isExact(points, nearest(8, {1, 1, 1})));
  EXPECT_TRUE(isExact(points, within(0.2, {1, 1, 1})));
}

TEST_P(Neighbors, SmallPeriodicBoxGivesEachNeighborOnce) {
  EXPECT_TRUE(isExact(uniformCloud(5), nearest(16, {1, 1, 1})));
  EXPECT_TRUE(isExact(uniformCloud(100), nearest(99, {1, 1, 1})));
  EXPECT_TRUE(isExact(uniformCloud(100), within(0.5, {1, 1, 1})));
  EXPECT_TRUE(isExact(uniformCloud(300, {{0, 0, 0}, {1, 1, 0.01}}), nearest(16, {1, 1, 0.01})));
}

TEST_P(Neighbors, EachPointHasItsOwnRadius) {
  Random random(4);
  std::vector<double> radii(1000);
  std::generate(radii.begin(), radii.end(), [&] { return random.logUniform(0.01, 0.3); });
  radii[10] = 20;
  radii[20] = 0;
  radii[30] = -1;
  radii[40] = notANumber;
  radii[50] = infinity;
  EXPECT_TRUE(isExact(uniformCloud(radii.size()), withinEach(radii)));
}

TEST_P(Neighbors, FarStrayCostsNoPrecision) {
  for (const double range : {1e9, 1e30, 1e59}) {
    const Points points = concatenated({uniformCloud(800), {{range, -range, 0.5}}});
    EXPECT_TRUE(isExact(points, nearest(16))) << range;
    EXPECT_TRUE(isExact(points, within(0.15))) << range;
  }
}

TEST_P(Neighbors, TightBlobsInASparseCloud) {
  const auto blob = [](double at, double width) {
    return uniformCloud(250, {{at, at, at}, Vec3d{1, 1, 1} * (at + width)});
  };
  const Points points = shuffled(concatenated(
      {uniformCloud(250), blob(0.2, 1e-5), blob(0.5, 1e-10), blob(0.7, 1e-15), blob(0, 1e-40)}));
  EXPECT_TRUE(isExact(points, nearest(16)));
  EXPECT_TRUE(isExact(points, within(2e-6)));
}

class NeighborInput : public NeighborFixture {};
OCTANT_INSTANTIATE(NeighborInput, asGiven);

TEST_P(NeighborInput, UnusablePointIsSkipped) {
  const Points points{{0, 0, 0}, {1, 0, 0}, {notANumber, 0, 0}, {3, 0, 0}, {7, 0, 0}};
  const PointTree tree = treeOf(points);
  EXPECT_EQ(tree.inputSize() - tree.size(), 1U);
  const NeighborAnswers answers = answer(tree, nearest(1));
  EXPECT_TRUE(identical(answers.nearestDistance, {1, 1, notANumber, 2, 4}));
  EXPECT_EQ(answers.nearestId, (Ids{1, 0, -1, 1, 3}));
}

TEST_P(NeighborInput, UnusablePointsAmongMany) {
  const Points points = shuffled(concatenated({uniformCloud(500),
                                               Points(40, {0, infinity, 0}),
                                               Points(40, {0, 0, notANumber}),
                                               {{-1e300, 0, 0}}}));
  EXPECT_TRUE(isExact(points, nearest(16)));
  EXPECT_TRUE(isExact(points, within(0.2, {1, 1, 1})));
  EXPECT_TRUE(isExact(Points(3, {notANumber, 0, 0}), nearest(16)));
}

TEST_P(NeighborInput, ShortRowsArePadded) {
  const NeighborAnswers answers = answer(treeOf(lattice({5, 1, 1}, 1)), nearest(8));
  EXPECT_EQ(answers.count, Ids(5, 4));
  EXPECT_EQ(Ids(answers.ids.begin() + 16, answers.ids.begin() + 24),
            (Ids{1, 3, 0, 4, -1, -1, -1, -1}));
}

TEST_P(NeighborInput, AnyNumberOfPoints) {
  for (const std::size_t size : {0, 1, 2, 16, 17, 32, 33, 65}) {
    EXPECT_TRUE(isExact(uniformCloud(size), nearest(16))) << size;
    EXPECT_TRUE(isExact(uniformCloud(size), within(0.4))) << size;
  }
}

TEST_P(NeighborInput, AnyCount) {
  for (const int count : {1, 2, 7, 8, 15, 17, 31, 32, 33, 64, 65, 200}) {
    EXPECT_TRUE(isExact(uniformCloud(400), nearest(count))) << count;
  }
}

TEST_P(NeighborInput, LargestCount) {
  const Points points = concatenated({lattice({9, 9, 9}, 0.125), uniformCloud(400)});
  EXPECT_TRUE(isExact(points, nearest(NeighborSearch::maxCount)));
}

// So many that a GPU too takes them in runs, in which each guesses its reach from the one before.
TEST_P(NeighborInput, LargeCountsWhereTheDensityJumps) {
  const Points points =
      shuffled(concatenated({clusteredCloud(16'000, 12), lattice({20, 20, 20}, 0.05),
                             uniformCloud(500), Points(300, {0.31, 0.42, 0.53})}));
  const PointTree tree(deviceForLargeData(), sourceOf(points));
  for (const NeighborQuestion& question : {nearest(40), nearest(40, {1, 1, 1}), nearest(200)}) {
    const NeighborAnswers answers = answer(tree, question);
    EXPECT_TRUE(agreeWithBruteForce(answers, points, question));
    if (device().backend() == Backend::Cuda) {
      EXPECT_TRUE(answers.ids == answer(PointTree(cpuDevice(), sourceOf(points)), question).ids);
    }
  }
}

TEST_P(NeighborInput, RadiusRowsHoldTheNearest) {
  for (const int count : {1, 40, NeighborSearch::maxCount}) {
    NeighborQuestion question = within(0.35);
    question.search.count = count;
    EXPECT_TRUE(isExact(uniformCloud(500), question)) << count;
  }
}

TEST_P(NeighborInput, AnyLeafSize) {
  for (const int leafSize : {1, 5, 33, maxLeafSize}) {
    EXPECT_TRUE(isExact(clusteredCloud(1300, 3), nearest(16), leafSize)) << leafSize;
    EXPECT_TRUE(isExact(clusteredCloud(1300, 3), within(0.01), leafSize)) << leafSize;
  }
}

TEST_P(NeighborInput, DuplicatesAreNeighbors) {
  Points points = uniformCloud(300);
  for (const std::size_t copies : {1, 2, 15, 16, 17, 31, 32, 33, 64, 300}) {
    points.insert(points.end(), copies, Vec3d(points[copies % 300]));
  }
  points = shuffled(points);
  for (const NeighborQuestion& question :
       {nearest(1), nearest(16), nearest(100), nearest(16, {1, 1, 1}), within(0), within(0.15)}) {
    EXPECT_TRUE(isExact(points, question));
  }
}

TEST_P(NeighborInput, LargePileOfDuplicates) {
  const Points points = concatenated({Points(200'000, {0.5, 0.5, 0.5}), uniformCloud(40)});
  const PointTree tree = treeOf(points);
  for (const NeighborQuestion& question : {nearest(16), within(0.4)}) {
    const NeighborAnswers answers = answer(tree, question);
    for (const std::size_t id : {0, 7, 16, 17, 199'999, 200'000, 200'013, 200'039}) {
      EXPECT_EQ(neighborFault(points, question, id, answers, id), "");
    }
  }
}

TEST_P(NeighborInput, PeriodicLatticeTiesGoToTheLowestIds) {
  const Points points = shuffled(lattice({8, 4, 2}, 0.25));
  EXPECT_TRUE(isExact(points, nearest(16, {2, 1, 0.5})));
  // Both images of a point are exactly half a period away.
  EXPECT_TRUE(isExact(points, within(0.25, {2, 1, 0.5})));
}

TEST_P(NeighborInput, FloatCoordinatesAreTakenExactly) {
  const std::vector<Vec3f> points = narrowed(clusteredCloud(1200, 4));
  const PointTree tree(device(), sourceOf(points));
  for (NeighborQuestion question : {nearest(16), within(0.01)}) {
    question.roundoff = floatRoundoff;
    EXPECT_TRUE(agreeWithBruteForce(answer(tree, question), widened(points), question));
  }
}

TEST_P(NeighborInput, FloatLatticeTypedAsTouchingIsTouching) {
  const std::vector<Vec3f> points = narrowed(lattice({10, 10, 10}, 0.1));
  EXPECT_EQ(pairsIn(answer(PointTree(device(), sourceOf(points)), within(0.1))), 2700);
}

TEST_P(NeighborInput, FloatRadiiAllowForTheirOwnRounding) {
  const Points points = lattice({10, 1, 1}, 0.7);
  NeighborQuestion question = withinEach(std::vector<double>(points.size(), 0.7F));
  EXPECT_EQ(pairsIn(answer(treeOf(points), question)), 0);
  question.search.radiusRoundoff = floatRoundoff;
  EXPECT_EQ(pairsIn(answer(treeOf(points), question)), 9);
}

TEST_P(NeighborInput, RoundingWidensARadiusByAThousandthAtMost) {
  const std::vector<Vec3f> points{{1e6F, 0, 0}, {1e6F + 1, 0, 0}};
  const PointTree tree(device(), sourceOf(points));
  EXPECT_EQ(pairsIn(answer(tree, within(0.9995))), 1);
  EXPECT_EQ(pairsIn(answer(tree, within(0.998))), 0);
}

TEST_P(NeighborInput, EachResultCanBeAskedForAlone) {
  const Points points = shuffled(concatenated({lattice({7, 7, 7}, 0.1), uniformCloud(300)}));
  const Buffer<Vec3d> resident = upload(device(), sourceOf(points));
  const PointTree tree(device(), resident.view());
  for (const NeighborQuestion& question : {nearest(15), nearest(40), within(0.2)}) {
    const auto alone = [&](auto result, std::size_t rowLength) {
      NeighborResults<Span> results;
      using Value = std::remove_pointer_t<decltype((results.*result).data())>;
      Buffer<Value> values(device(), points.size() * rowLength);
      results.*result = values.span();
      findNeighbors(tree, question.search, results);
      return download(values);
    };
    using Results = NeighborResults<Span>;
    const NeighborAnswers answers{
        alone(&Results::meanDistance, 1), alone(&Results::count, 1),
        alone(&Results::nearestId, 1),    alone(&Results::nearestDistance, 1),
        alone(&Results::density, 1),      alone(&Results::ids, question.search.count)};
    EXPECT_TRUE(agreeWithBruteForce(answers, points, question));
  }
}

TEST_P(NeighborInput, ImpossibleRequestsAreErrors) {
  const PointTree tree = treeOf(uniformCloud(50));
  EXPECT_THROW(answer(tree, within(0.51, {2, 1, 0})), Error);
  EXPECT_THROW(answer(tree, nearest(0)), Error);
  EXPECT_THROW(answer(tree, nearest(NeighborSearch::maxCount + 1)), Error);
  EXPECT_THROW(treeOf(uniformCloud(50), maxLeafSize + 1), Error);
}

} // namespace
} // namespace octant::test
