#include "points/subsample.h"

#include <numeric>

#include "fixture.h"

namespace octant::test {
namespace {

std::vector<Index> greedyChoice(const Points& points, double spacing) {
  std::vector<Index> queue(points.size());
  std::iota(queue.begin(), queue.end(), 0);
  std::sort(queue.begin(), queue.end(), [](Index a, Index b) { return turnOf(a) < turnOf(b); });
  std::vector<Index> kept;
  for (const Index id : queue) {
    const auto isTooClose = [&](Index other) {
      return length(points[id] - points[other]) < spacing;
    };
    if (isUsable(points[id]) && std::none_of(kept.begin(), kept.end(), isTooClose)) {
      kept.push_back(std::find(points.begin(), points.end(), points[id]) - points.begin());
    }
  }
  std::sort(kept.begin(), kept.end());
  return kept;
}

class Subsample : public Fixture {
protected:
  testing::AssertionResult isGreedy(const Points& unplaced, double spacing) const {
    const Points points = placed(unplaced);
    return identical(download(subsample(PointTree(device(), sourceOf(points)), scaled(spacing))),
                     greedyChoice(points, scaled(spacing)));
  }
};

TEST_P(Subsample, AtAnySpacing) {
  EXPECT_TRUE(isGreedy(uniformCloud(1100), 1e-4));
  for (const double spacing : {0.1, 0.4, 1e200}) {
    EXPECT_TRUE(isGreedy(uniformCloud(4500), spacing)) << spacing;
  }
  EXPECT_TRUE(isGreedy(clusteredCloud(3000, 4), 0.03));
}

TEST_P(Subsample, SortedLatticesAndLines) {
  EXPECT_TRUE(isGreedy(lattice({14, 14, 14}, 0.125), 0.3));
  EXPECT_TRUE(isGreedy(lattice({2000, 1, 1}, 0.125), 0.7));
}

TEST_P(Subsample, ALatticeOfThatStepStaysWhole) {
  const Points points = placed(lattice({10, 10, 10}, 0.1));
  std::vector<Vec3f> floats;
  for (const Vec3d point : lattice({10, 10, 10}, 0.1)) {
    floats.push_back(convert<float>(point));
  }
  EXPECT_EQ(subsample(PointTree(device(), sourceOf(points)), scaled(0.1)).size(), 1000U);
  EXPECT_EQ(subsample(PointTree(device(), sourceOf(floats)), 0.1).size(), 1000U);
  EXPECT_LE(subsample(PointTree(device(), sourceOf(floats)), 0.10001).size(), 500U);
}

TEST_P(Subsample, DuplicatesStraysAndUnusablePoints) {
  const Points cloud = uniformCloud(300);
  const Points odd{{1e9, 0, 0}, {notANumber, 0, 0}, {0, infinity, 0}};
  EXPECT_TRUE(isGreedy(shuffled(concatenated({cloud, cloud, Points(3000, {2, 2, 2}), odd})), 0.1));
}

TEST_P(Subsample, FewPoints) {
  EXPECT_TRUE(isGreedy({{notANumber, 0, 0}}, 1));
  EXPECT_TRUE(isGreedy({{0, 0, 0}}, 1));
  EXPECT_TRUE(isGreedy({{0, 0, 0}, {0.5, 0, 0}}, 1));
}

OCTANT_INSTANTIATE(Subsample, inEveryPlace);

} // namespace
} // namespace octant::test
