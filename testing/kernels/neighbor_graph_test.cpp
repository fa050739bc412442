// The graph of neighbours, and the radius that is chosen from the data.
#include <set>

#include "neighbor_fixture.h"
#include "points/spacing.h"
#include "support/random.h"
#include "support/shapes.h"

namespace octant::test {
namespace {

Pairs bruteForceGraph(const Points& points, const NeighborQuestion& question) {
  std::set<std::pair<Index, Index>> pairs;
  for (Index id = 0; id < points.size(); ++id) {
    for (const Index other : neighborsOf(points, question, id)) {
      pairs.insert(std::minmax(id, other));
    }
  }
  return {pairs.begin(), pairs.end()};
}

class Graph : public NeighborFixture {
protected:
  void expectBruteForceGraph(const Points& points, const NeighborQuestion& question) const {
    EXPECT_EQ(graphOf(treeOf(points), question), bruteForceGraph(points, question));
  }
};
OCTANT_INSTANTIATE(Graph, asGiven);

TEST_P(Graph, JoinsAPairIfEitherIsAmongTheOthersNearest) {
  expectBruteForceGraph(clusteredCloud(600, 5), nearest(5));
  expectBruteForceGraph(uniformCloud(300), nearest(40, {1, 1, 0}));
  expectBruteForceGraph(shuffled(lattice({6, 6, 6}, 1)), nearest(4));
}

TEST_P(Graph, HoldsAllPairsInTheRadiusWhateverTheCount) {
  expectBruteForceGraph(uniformCloud(500), within(0.3));
  expectBruteForceGraph(uniformCloud(300), within(0.2, {1, 1, 1}));
}

TEST_P(Graph, JoinsAPairIfEitherRadiusReaches) {
  Random random(5);
  std::vector<double> radii(500);
  std::generate(radii.begin(), radii.end(), [&] { return random.logUniform(0.01, 0.3); });
  radii[3] = notANumber;
  radii[400] = 5;
  expectBruteForceGraph(uniformCloud(radii.size()), withinEach(radii));
}

TEST_P(Graph, OfDuplicatesAndUnusablePoints) {
  const Points points = shuffled(concatenated(
      {uniformCloud(100), Points(100, {0.5, 0.5, 0.5}), Points(5, {notANumber, 0, 0})}));
  expectBruteForceGraph(points, nearest(3));
  expectBruteForceGraph(points, within(0.2));
}

TEST_P(Graph, MayBeEmpty) {
  EXPECT_EQ(graphOf(treeOf({}), nearest(3)), Pairs{});
  EXPECT_EQ(graphOf(treeOf(uniformCloud(1)), nearest(3)), Pairs{});
  EXPECT_EQ(graphOf(treeOf(uniformCloud(100)), within(1e-6)), Pairs{});
}

TEST_P(Graph, OfALatticeTypedAsTouching) {
  EXPECT_EQ(graphOf(treeOf(lattice({10, 10, 10}, 0.1)), within(0.1)).size(), 2700U);
}

class TypicalRadius : public NeighborFixture {};
OCTANT_INSTANTIATE(TypicalRadius, inEveryPlace);

TEST_P(TypicalRadius, GivesTheMedianPointAboutTheCountAskedFor) {
  const Points withStray = concatenated({uniformCloud(2000), {{1e9, 0, 0}}});
  for (const Points& points : {uniformCloud(2000), withStray, clusteredCloud(2000, 8),
                               sampleSurface(torus(0.3, 8), 2000, 0), lattice({2000, 1, 1}, 1)}) {
    const PointTree tree = treeOf(points);
    std::vector<std::int32_t> counts = answer(tree, within(typicalRadius(tree, 16))).count;
    std::sort(counts.begin(), counts.end());
    EXPECT_GE(counts[counts.size() / 2], 8);
    EXPECT_LE(counts[counts.size() / 2], 32);
  }
}

TEST_P(TypicalRadius, IsPositiveAndFiniteWithNothingToMeasure) {
  for (const std::size_t copies : {0, 1, 2, 100}) {
    const double radius = typicalRadius(treeOf(Points(copies, {1, 2, 3})), 16);
    EXPECT_GT(radius, 0) << copies;
    EXPECT_LT(radius, infinity) << copies;
  }
}

} // namespace
} // namespace octant::test
