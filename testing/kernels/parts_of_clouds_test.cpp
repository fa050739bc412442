// What lets processes that each hold part of a point set find the answer for the whole.
#include <numeric>

#include "execution/quantile.h"
#include "particle_fixture.h"
#include "points/halo.h"
#include "points/outliers.h"

namespace octant::test {
namespace {

/// Clumps, a heap of copies and a stray.
Points unevenCloud() {
  return shuffled(
      concatenated({clusteredCloud(900, 6), Points(80, {0.5, 0.5, 0.5}), {{0.3, 40, 0.2}}}));
}

std::vector<double> sortedDistances(const Points& points, Vec3d center, Vec3d period) {
  std::vector<double> distances(points.size());
  std::transform(points.begin(), points.end(), distances.begin(),
                 [&](Vec3d point) { return length(Metric(period).between(center, point)); });
  std::sort(distances.begin(), distances.end());
  return distances;
}

class PartsOfClouds : public ParticleFixture {
protected:
  static std::vector<Ball> ballsOf(double radius, std::size_t count = 40) {
    std::vector<Ball> balls;
    for (const Vec3d center : uniformCloud(count, Bounds().padded(0.3), 7)) {
      balls.push_back({placed(center), scaled(radius)});
    }
    return balls;
  }

  static std::array<Vec3d, 2> periods() { return {Vec3d{}, Vec3d{scaled(1), scaled(1), 0}}; }
};
OCTANT_INSTANTIATE(PartsOfClouds, inEveryPlace);

TEST_P(PartsOfClouds, ACoverHoldsEachPoint) {
  const Points points = placed(unevenCloud());
  const std::vector<Patch> cover = coverOf({device(), sourceOf(points)});
  std::size_t total = 0;
  for (const Patch& patch : cover) {
    total += patch.count;
    EXPECT_GE(std::count_if(points.begin(), points.end(),
                            [&](Vec3d point) {
                              return Ball{point, 0}.reaches({}, patch.center, patch.half);
                            }),
              patch.count);
  }
  EXPECT_EQ(total, points.size());
  EXPECT_GT(cover.size(), 8U);
}

TEST_P(PartsOfClouds, BallsShrinkToTheirNearest) {
  const Points points = placed(unevenCloud());
  const PointTree tree(device(), sourceOf(points));
  for (const Vec3d period : periods()) {
    for (const int count : {1, 17, 40, 200}) {
      std::vector<Ball> rough = ballsOf(infinity);
      std::vector<Ball> exact = rough;
      shrinkRoughly(tree, count, rough);
      shrinkToNearest(tree, period, count, exact);
      for (std::size_t i = 0; i < exact.size(); ++i) {
        const double expected = sortedDistances(points, exact[i].center, period)[count - 1];
        EXPECT_EQ(exact[i].radius, expected) << count << period;
        EXPECT_GE(rough[i].radius, expected);
        EXPECT_LT(rough[i].radius, infinity);
      }
    }
  }
}

TEST_P(PartsOfClouds, RoughRadiiHoldEnoughPoints) {
  const Points points = placed(unevenCloud());
  const std::vector<double> radii = roughRadii({device(), sourceOf(points)}, 17);
  std::vector<double> ratios;
  for (std::size_t id = 0; id < points.size(); id += 7) {
    const double least = sortedDistances(points, points[id], {})[16];
    EXPECT_GE(radii[id], least) << id;
    ratios.push_back(least > 0 ? radii[id] / least : 1);
  }
  EXPECT_LT(quantileOf(ratios, 0.5), 2);
}

TEST_P(PartsOfClouds, BallsCatchThePointsWithin) {
  const Points points = placed(unevenCloud());
  const PointTree tree(device(), sourceOf(points));
  for (const Vec3d period : periods()) {
    for (const std::vector<Ball>& balls : {ballsOf(0.1), ballsOf(0.45, 2), ballsOf(infinity, 1)}) {
      Catch expected;
      const auto holds = [&](const Ball& ball, Vec3d point) {
        return length(Metric(period).between(ball.center, point)) <= ball.radius;
      };
      for (Index id = 0; id < points.size(); ++id) {
        if (std::any_of(balls.begin(), balls.end(),
                        [&](const Ball& ball) { return holds(ball, points[id]); })) {
          expected.ids.push_back(id);
        }
      }
      for (Index i = 0; i < balls.size(); ++i) {
        if (std::any_of(points.begin(), points.end(),
                        [&](Vec3d point) { return holds(balls[i], point); })) {
          expected.balls.push_back(i);
        }
      }
      Catch caught = pointsWithin(tree, period, balls);
      std::sort(caught.ids.begin(), caught.ids.end());
      EXPECT_EQ(caught.ids, expected.ids) << period;
      EXPECT_EQ(caught.balls, expected.balls) << period;
    }
  }
}

TEST_P(PartsOfClouds, OnlyTheFirstCopiesOfAHeapAreCaught) {
  const PointTree tree = treeOf(concatenated({Points(80, {2, 2, 2}), uniformCloud(100)}));
  std::vector<Index> ids = pointsWithin(tree, {}, {{placed(Vec3d{2, 2, 2}), 0}}, 3).ids;
  std::sort(ids.begin(), ids.end());
  EXPECT_EQ(ids, (std::vector<Index>{0, 1, 2}));
}

TEST_P(PartsOfClouds, SummariesOfContactsAddUp) {
  const PointTree tree = treeOf(uniformCloud(700));
  ContactResults<Buffer> results{{device(), 700}, {device(), 700}, {device(), 700}};
  const auto summaryOf = [&](std::size_t begin, std::size_t end) {
    const auto mark = [=](std::size_t first, std::size_t count, bool* chunk) {
      for (std::size_t i = 0; i < count; ++i) {
        chunk[i] = first + i >= begin && first + i < end;
      }
    };
    const Buffer<bool> flags = upload(device(), Source<bool>{begin < end ? 700U : 0U, mark});
    ContactSearch search;
    search.radius = scaled(0.06);
    search.summarized = flags.view();
    return findContacts(
        tree, search,
        {results.coordination.span(), results.candidateCount.span(), results.maxOverlap.span()});
  };
  const ContactSummary whole = summaryOf(0, 0);
  const ContactSummary first = summaryOf(0, 250);
  const ContactSummary both = first + summaryOf(250, 700);
  const std::vector<std::int32_t> counts = download(results.coordination);
  EXPECT_EQ(first.sphereCount, 250U);
  EXPECT_EQ(static_cast<int>(first.endCount),
            std::accumulate(counts.begin(), counts.begin() + 250, 0));
  EXPECT_EQ(both.endCount, whole.endCount);
  EXPECT_LT(length(both.diagonalSum - whole.diagonalSum) + length(both.mixedSum - whole.mixedSum),
            1e-12 * static_cast<double>(whole.endCount));
}

TEST_P(PartsOfClouds, CorePointsAreMarked) {
  const Points points = uniformCloud(500);
  ClusterSearch search;
  search.radius = 0.13;
  search.minPoints = 5;
  std::vector<std::int8_t> cores;
  findClusters(treeOf(points), placed(search),
               ClusterResults<Sink>{{}, {}, collectInto(cores, points.size())});
  for (std::size_t id = 0; id < points.size(); ++id) {
    EXPECT_EQ(cores[id], sortedDistances(points, points[id], {})[4] <= search.radius ? 1 : 0) << id;
  }
}

TEST_P(PartsOfClouds, OutliersTakeTheSamplesThatTheyAreGiven) {
  const PointTree tree = treeOf(concatenated({clusteredCloud(900, 6), {{0.3, 40, 0.2}}}));
  WholeCloud whole{tree.size(), tree.size(), std::vector<Index>(tree.size()),
                   [](std::vector<SpacingSample> samples) { return samples; }};
  std::iota(whole.sampledIds.begin(), whole.sampledIds.end(), 0);
  EXPECT_TRUE(
      identical(download(scoreOutliers(tree, 8, {}, &whole)), download(scoreOutliers(tree, 8))));
}

} // namespace
} // namespace octant::test
