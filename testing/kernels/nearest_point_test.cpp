#include "points/nearest_point.h"

#include <numeric>

#include "fixture.h"
#include "support/shapes.h"

namespace octant::test {
namespace {

struct Found {
  std::vector<double> distances;
  std::vector<std::int32_t> ids;
  Points offsets;
};

Found find(const PointTree& tree, const PointSource& queries, double limit = infinity) {
  Found found;
  const std::size_t count = sizeOf(queries);
  nearestPoints(tree, limit, queries,
                {collectInto(found.distances, count), collectInto(found.ids, count),
                 collectInto(found.offsets, count)});
  return found;
}

class NearestPoint : public Fixture {
protected:
  /// To the last bit.
  testing::AssertionResult matchesBruteForce(const Points& unplacedSource,
                                             const Points& unplacedQueries,
                                             int leafSize = PointTree::defaultLeafSize) const {
    const Points source = placed(unplacedSource);
    const Points queries = placed(unplacedQueries);
    const Found found = find(PointTree(device(), sourceOf(source), leafSize), sourceOf(queries));
    return allRight(queries.size(), [&](std::size_t query) -> std::string {
      double least = infinity;
      std::int32_t nearest = -1;
      for (std::size_t id = 0; id < source.size(); ++id) {
        const double squaredDistance = squaredLength(queries[query] - source[id]);
        if (squaredDistance < least) {
          least = squaredDistance;
          nearest = static_cast<std::int32_t>(id);
        }
      }
      const bool right =
          found.ids[query] == nearest &&
          (nearest < 0 ? std::isnan(found.distances[query]) && std::isnan(found.offsets[query].z)
                       : found.distances[query] == std::sqrt(least) &&
                             found.offsets[query] == queries[query] - source[nearest]);
      return right ? "" : describe("point ", found.ids[query], " for ", nearest);
    });
  }
};

Points scaledBy(const Points& points, double factor, Vec3d shift = {0, 0, 0}) {
  return mapped(points, [=](Vec3d point) { return point * factor + shift; });
}

TEST_P(NearestPoint, SparseAndDenseQueries) {
  EXPECT_TRUE(matchesBruteForce(uniformCloud(3000), uniformCloud(70, {}, 2)));
  EXPECT_TRUE(matchesBruteForce(uniformCloud(70), uniformCloud(3000, {}, 2)));
  EXPECT_TRUE(matchesBruteForce(clusteredCloud(1000, 5), uniformCloud(300), 200));
  EXPECT_TRUE(matchesBruteForce(clusteredCloud(1000, 5), clusteredCloud(300, 5), 1));
}

TEST_P(NearestPoint, QueriesOnAndFarFromASurface) {
  const Points surface = sampleSurface(sphere({0, 0, 0}, 1, 6), 1500, 0);
  for (const double distance : {0., 0.3, 30., 3e7}) {
    EXPECT_TRUE(matchesBruteForce(surface, scaledBy(Points(surface.begin(), surface.begin() + 100),
                                                    1, tilt({distance, 0, 0}))));
  }
}

TEST_P(NearestPoint, TiesGoToTheLowestId) {
  const Points grid = shuffled(lattice({8, 8, 8}, 0.25));
  EXPECT_TRUE(matchesBruteForce(grid, lattice({9, 9, 9}, 0.125)));
  const Points copies = shuffled(concatenated({Points(300, {0.5, 0.5, 0.5}), grid, grid}));
  EXPECT_TRUE(matchesBruteForce(copies, grid));
  EXPECT_TRUE(matchesBruteForce(sphere({0, 0, 0}, 1, 6).vertices, {{0, 0, 0}}));
}

TEST_P(NearestPoint, StraysAndPointsThatAreNotFinite) {
  const Points odd{{1e9, 0, 0}, {notANumber, 0, 0}, {0, -3e38, 3e38}, {0, 0, 1e50}};
  EXPECT_TRUE(matchesBruteForce(concatenated({odd, uniformCloud(500)}),
                                concatenated({uniformCloud(200, {}, 2), odd, {{-1e9, 0, 0}}})));
  EXPECT_TRUE(matchesBruteForce({{1, 2, 3}}, uniformCloud(40)));
  EXPECT_TRUE(matchesBruteForce({{notANumber, 2, 3}}, uniformCloud(40)));
}

OCTANT_INSTANTIATE(NearestPoint, inEveryPlace);

class NearestPointAsGiven : public NearestPoint {};

TEST_P(NearestPointAsGiven, AnyScale) {
  for (const double scale : {1e-50, 1e-30, 1e30, 1e50}) {
    EXPECT_TRUE(matchesBruteForce(scaledBy(uniformCloud(300), scale),
                                  scaledBy(uniformCloud(100, {}, 2), scale)));
  }
}

TEST_P(NearestPointAsGiven, ATreeTooFarAwayToResolve) {
  const Points source = uniformCloud(300);
  const Points queries{{0, 1e30, 0}};
  const PointTree tree(device(), sourceOf(source));
  EXPECT_EQ(find(tree, sourceOf(queries)).distances[0], 1e30);
  EXPECT_EQ(find(tree, sourceOf(queries), 1e29).ids[0], -1);
}

TEST_P(NearestPointAsGiven, TheLimitIsInclusiveInFloatToo) {
  const std::vector<Vec3f> source = narrowed(lattice({10, 1, 1}, 0.3));
  const std::vector<Vec3f> queries = narrowed(scaledBy(lattice({10, 1, 1}, 0.3), 1, {0.1, 0, 0}));
  const PointTree tree(device(), sourceOf(source));
  EXPECT_EQ(find(tree, sourceOf(queries), 0.1).ids,
            (std::vector<std::int32_t>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}));
  EXPECT_EQ(find(tree, sourceOf(queries), 0.09999).ids, std::vector<std::int32_t>(10, -1));
  EXPECT_THROW(find(tree, sourceOf(queries), -1), Error);
}

TEST_P(NearestPointAsGiven, ManyQueriesFindThePointsThatTheyWereMovedFrom) {
  const Points source = shuffled(lattice({70, 70, 60}, 1));
  const Points queries = scaledBy(source, 1, {0.3, -0.4, 0.2});
  const Found found = find(PointTree(deviceForLargeData(), sourceOf(source)), sourceOf(queries));
  std::vector<std::int32_t> ids(source.size());
  std::iota(ids.begin(), ids.end(), 0);
  EXPECT_TRUE(identical(found.ids, ids));
}

OCTANT_INSTANTIATE(NearestPointAsGiven, asGiven);

} // namespace
} // namespace octant::test
