#include "particle_fixture.h"
#include "random_inputs.h"

namespace octant::test {
namespace {

using Ids = std::vector<std::int32_t>;

Points onXAxis(const std::vector<double>& positions) {
  return generatePoints(positions.size(), [&](std::size_t id) {
    return Vec3d{positions[id], 0, 0};
  });
}

class Clusters : public ParticleFixture {
protected:
  Index countIn(const Points& points, const ClusterSearch& search) const {
    return answer(treeOf(points), placed(search)).count;
  }
};
OCTANT_INSTANTIATE(Clusters, inEveryPlace);

TEST_P(Clusters, FriendsOfFriends) {
  // Below, near and above the radius at which one cluster spans the cloud.
  for (const double radius : {0.05, 0.087, 0.15}) {
    EXPECT_TRUE(isExact(uniformCloud(1000), linked(radius))) << radius;
  }
  EXPECT_TRUE(isExact(clusteredCloud(1500, 12), linked(0.01)));
}

TEST_P(Clusters, Dbscan) {
  for (const int minPoints : {2, 5, 9}) {
    EXPECT_TRUE(isExact(uniformCloud(1000), linked(0.1, minPoints))) << minPoints;
  }
  EXPECT_TRUE(isExact(clusteredCloud(1500, 12), linked(0.02, 40)));
}

TEST_P(Clusters, LatticeTypedAsTouchingIsOneCluster) {
  const Points points = shuffled(lattice({10, 10, 10}, 0.1));
  EXPECT_EQ(countIn(points, linked(0.1)), 1U);
  EXPECT_EQ(countIn(points, linked(0.1 - 1e-5)), 1000U);
  // The inner points are cores, the faces their border, and the edges noise.
  const Ids sizes = answer(treeOf(points), placed(linked(0.1, 7))).size;
  EXPECT_EQ(std::count(sizes.begin(), sizes.end(), 8 * 8 * (8 + 6)), 8 * 8 * (8 + 6));
}

TEST_P(Clusters, PeriodicCloud) {
  const Points points = uniformCloud(600, {{-1, 0, 2}, {0, 2, 2.5}});
  for (const Vec3d period : {Vec3d{1, 2, 0.5}, Vec3d{1, 0, 0}}) {
    EXPECT_TRUE(isExact(points, linked(0.1, 1, period))) << period;
    EXPECT_TRUE(isExact(points, linked(0.13, 6, period))) << period;
  }
}

TEST_P(Clusters, PeriodicSlabBarelyDeeperThanTwoRadii) {
  const Points points = uniformCloud(600, {{0, 0, 0}, {1, 1, 0.11}});
  EXPECT_TRUE(isExact(points, linked(0.05, 1, {1, 0, 0.11})));
  EXPECT_TRUE(isExact(points, linked(0.05, 4, {0, 0, 0.11})));
}

TEST_P(Clusters, PeriodicPointsMayHaveDriftedOutOfTheBox) {
  const Points points = uniformCloud(600, Bounds{}.padded(3));
  EXPECT_TRUE(isExact(points, linked(0.1, 1, {1, 1, 1})));
  EXPECT_TRUE(isExact(points, linked(0.2, 4, {1, 0, 1})));
}

TEST_P(Clusters, FarStrayCostsNoPrecision) {
  for (const double range : {1e9, 1e30, 1e59}) {
    const Points points = concatenated({uniformCloud(600), {{range, -range, 0.5}}});
    EXPECT_TRUE(isExact(points, linked(0.1))) << range;
    EXPECT_TRUE(isExact(points, linked(0.12, 5))) << range;
  }
}

class ClusterInput : public ParticleFixture {};
OCTANT_INSTANTIATE(ClusterInput, asGiven);

TEST_P(ClusterInput, AreNumberedBySizeAndThenByLowestId) {
  const ClusterAnswers answers =
      answer(treeOf(onXAxis({50, 30, 10, 11, notANumber, 31, 0, 1, 2})), linked(1));
  EXPECT_EQ(answers.cluster, (Ids{3, 1, 2, 2, -1, 1, 0, 0, 0}));
  EXPECT_EQ(answers.size, (Ids{1, 2, 2, 2, -1, 2, 3, 3, 3}));
  EXPECT_EQ(answers.count, 4U);
}

TEST_P(ClusterInput, ABorderPointJoinsTheNearestCoreAndLinksNothing) {
  const auto clustersWith = [&](double border) {
    return answer(treeOf(onXAxis({border, 4, 7, 8, 8, -4, -7, -8, -8})), linked(4.5, 4)).cluster;
  };
  EXPECT_EQ(clustersWith(-0.25), (Ids{0, 1, 1, 1, 1, 0, 0, 0, 0}));
  EXPECT_EQ(clustersWith(0), (Ids{0, 0, 0, 0, 0, 1, 1, 1, 1}));
}

TEST_P(ClusterInput, AnyNumberOfPoints) {
  for (const std::size_t size : {0, 1, 2, 31, 32, 33, 65}) {
    for (const int minPoints : {1, 2, 33, 1'000'000}) {
      EXPECT_TRUE(isExact(uniformCloud(size), linked(0.3, minPoints))) << size << ", " << minPoints;
      EXPECT_TRUE(isExact(uniformCloud(size), linked(9, minPoints))) << size << ", " << minPoints;
    }
  }
}

TEST_P(ClusterInput, UnusablePointsAreInNoCluster) {
  const Points points = shuffled(concatenated(
      {uniformCloud(500), Points(40, {0, infinity, 0}), Points(40, {0, 0, notANumber})}));
  EXPECT_TRUE(isExact(points, linked(0.1)));
  EXPECT_TRUE(isExact(points, linked(0.13, 5, {1, 1, 1})));
  EXPECT_TRUE(isExact(Points(3, {notANumber, 0, 0}), linked(1)));
}

TEST_P(ClusterInput, PilesOfDuplicates) {
  const Points points =
      shuffled(concatenated({uniformCloud(300), Points(200, {0.5, 0.5, 0.5}),
                             Points(70, {0.5, 0.6, 0.5}), Points(50, {3, 3, 3})}));
  for (const int minPoints : {1, 5, 60, 100, 271}) {
    for (const double radius : {0.0, 0.07, 0.13}) {
      EXPECT_TRUE(isExact(points, linked(radius, minPoints))) << minPoints << ", " << radius;
    }
    EXPECT_TRUE(isExact(points, linked(0.13, minPoints, {1, 1, 1}))) << minPoints;
  }
}

TEST_P(ClusterInput, AMillionCopiesOfOnePoint) {
  constexpr std::int32_t size = 1'000'000;
  const Points points(size, {1, 2, 3});
  const PointTree tree(deviceForLargeData(), sourceOf(points));
  for (const int minPoints : {1, size}) {
    EXPECT_TRUE(identical(answer(tree, linked(1, minPoints)).size, Ids(size, size)));
  }
  EXPECT_EQ(answer(tree, linked(1, size + 1)).count, 0U);
}

TEST_P(ClusterInput, ALongChainIsOneCluster) {
  const Points points = shuffled(mapped(lattice({100'000, 1, 1}, 1), tilt));
  const PointTree tree(deviceForLargeData(), sourceOf(points));
  for (const int minPoints : {1, 3}) {
    EXPECT_TRUE(identical(answer(tree, linked(1.5, minPoints)).cluster, Ids(points.size(), 0)));
  }
}

TEST_P(ClusterInput, DenseClumpsWithThousandsOfNeighbors) {
  const auto clump = [](double x) {
    return uniformCloud(1200, {{x, 0, 0}, {x + 0.04, 0.04, 0.04}});
  };
  // The first two are linked by a few pairs, and the third just misses them.
  const Points points =
      shuffled(concatenated({uniformCloud(200), clump(0), clump(0.099), clump(0.1991)}));
  for (const int minPoints : {1, 1200}) {
    EXPECT_TRUE(isExact(points, linked(0.06, minPoints))) << minPoints;
  }
}

TEST_P(ClusterInput, FloatCoordinatesAreTakenExactly) {
  const std::vector<Vec3f> points = narrowed(clusteredCloud(1200, 4));
  ClusterSearch search = linked(0.01, 3);
  search.pointRoundoff = floatRoundoff;
  const ClusterAnswers answers = answer(PointTree(device(), sourceOf(points)), search);
  EXPECT_EQ(clusterFault(widened(points), search, answers), "");
}

TEST_P(ClusterInput, FloatLatticeTypedAsTouchingIsOneCluster) {
  const std::vector<Vec3f> points = narrowed(lattice({10, 10, 10}, 0.1));
  EXPECT_EQ(answer(PointTree(device(), sourceOf(points)), linked(0.1)).count, 1U);
}

TEST_P(ClusterInput, ImpossibleSearchesAreErrors) {
  const PointTree tree = treeOf(uniformCloud(10));
  for (const ClusterSearch& search :
       {linked(-1), linked(notANumber), linked(1, 0), linked(0.51, 1, {0, 0, 1})}) {
    EXPECT_THROW(answer(tree, search), Error);
  }
}

class ClusterProperty : public ParticleFixture {};
OCTANT_INSTANTIATE(ClusterProperty, asGiven);

TEST_P(ClusterProperty, AnyCloudHasTheClustersOfBruteForce) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const Points shape = randomCloud(random);
    const Points points = mapped(shape, randomPose(random));
    const double radius = boundsOf(points).diagonal() * random.logUniform(0.01, 0.3);
    const int leafSize = 1 + static_cast<int>(random.below(64));
    for (const int minPoints : {1, static_cast<int>(random.logUniform(2, 60))}) {
      EXPECT_TRUE(isExact(points, linked(radius, minPoints), leafSize)) << "seed " << seed;
    }
  }
}

TEST_P(ClusterProperty, AnyPeriodicCloudHasTheClustersOfBruteForce) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const Points points = randomCloud(random);
    const Vec3d period = randomPeriod(random);
    const double radius = random.uniform(0, 0.1);
    const int leafSize = 1 + static_cast<int>(random.below(64));
    for (const int minPoints : {1, static_cast<int>(random.logUniform(2, 60))}) {
      EXPECT_TRUE(isExact(points, linked(radius, minPoints, period), leafSize)) << "seed " << seed;
    }
  }
}

TEST_P(ClusterProperty, AnswersAreTheSameOnEveryDeviceAndThreadCount) {
  const Points points = shuffled(concatenated(
      {lattice({20, 20, 20}, 0.05), clusteredCloud(6000, 40), Points(100, {0.5, 0.5, 0.5})}));
  for (const ClusterSearch& search : {linked(0.02), linked(0.05, 8, {1, 1, 1})}) {
    const ClusterAnswers answers = answer(treeOf(points), search);
    for (const int threads : {1, 5}) {
      const ClusterAnswers other = onThreads(
          threads, [&] { return answer(PointTree(cpuDevice(), sourceOf(points)), search); });
      EXPECT_TRUE(identical(other.cluster, answers.cluster)) << threads;
    }
  }
}

} // namespace
} // namespace octant::test
