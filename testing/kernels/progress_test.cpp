// Long work reports its progress, and can be abandoned at any report.
#include <thread>

#include "mesh_fixture.h"
#include "neighbor_fixture.h"

namespace octant::test {
namespace {

struct Aborted : std::exception {};

class LongWork : public Fixture {
protected:
  using Work = std::function<void(const Progress&)>;

  /// Enough for more than one report.
  Points manyPoints() const {
    return uniformCloud(device().backend() == Backend::Cuda ? 300'000 : 10'000);
  }

  static void expectOrderlyReports(const Work& work) {
    std::vector<double> fractions;
    const std::thread::id caller = std::this_thread::get_id();
    work([&](double fraction) {
      EXPECT_EQ(std::this_thread::get_id(), caller);
      fractions.push_back(fraction);
    });
    ASSERT_GT(fractions.size(), 1U);
    EXPECT_TRUE(std::is_sorted(fractions.begin(), fractions.end()));
    EXPECT_GE(fractions.front(), 0);
    EXPECT_LE(fractions.back(), 1);
    EXPECT_GE(fractions.back(), 0.8);
  }

  void expectCleanAborts(const Work& work) const {
    const std::size_t before = device().bytesInUse();
    for (const double threshold : {0.0, 0.8}) {
      const Progress abort = [threshold](double fraction) {
        if (fraction >= threshold) {
          throw Aborted();
        }
      };
      EXPECT_THROW(work(abort), Aborted) << threshold;
      EXPECT_EQ(device().bytesInUse(), before) << threshold;
    }
  }
};
OCTANT_INSTANTIATE(LongWork, asGiven);

TEST_P(LongWork, SurfaceDistance) {
  const TriangleTree tree = treeOf(device(), sphere({0.5, 0.5, 0.5}, 0.4, 3));
  const Solids solids = findSolids(tree);
  const DistanceQuery query{Sign::Automatic, &solids};
  const Points points = manyPoints();
  Distances sliced;
  const Work work = [&](const Progress& progress) {
    sliced = measure(tree, query, sourceOf(points), progress);
  };
  expectCleanAborts(work);
  expectOrderlyReports(work);
  EXPECT_TRUE(identical(sliced.distance, measure(tree, query, sourceOf(points)).distance));
}

TEST_P(LongWork, Neighbors) {
  const Points points = manyPoints();
  const PointTree tree(device(), sourceOf(points));
  for (const NeighborQuestion& question : {nearest(4), within(0.02)}) {
    NeighborAnswers sliced;
    const Work work = [&](const Progress& progress) { sliced = answer(tree, question, progress); };
    expectCleanAborts(work);
    expectOrderlyReports(work);
    EXPECT_TRUE(identical(sliced.ids, answer(tree, question).ids));
  }
}

TEST_P(LongWork, NeighborGraph) {
  const Points points = manyPoints();
  const PointTree tree(device(), sourceOf(points));
  for (const NeighborQuestion& question : {nearest(2), within(0.01)}) {
    Pairs sliced;
    const Work work = [&](const Progress& progress) { sliced = graphOf(tree, question, progress); };
    expectCleanAborts(work);
    expectOrderlyReports(work);
    EXPECT_EQ(sliced, graphOf(tree, question));
  }
}

TEST_P(LongWork, ExceptionFromASourceOrASinkPassesThrough) {
  const TriangleTree tree = treeOf(device(), cube());
  const Points points = manyPoints();
  const auto refuse = [](std::size_t, std::size_t, const void*) { throw Aborted(); };
  EXPECT_THROW(measure(tree, {}, Source<Vec3d>{points.size(), refuse}), Aborted);
  EXPECT_THROW(surfaceDistance(tree, {}, sourceOf(points), {refuse, {}, {}}), Aborted);

  const Points few = uniformCloud(100);
  EXPECT_TRUE(agreeWithBruteForce(measure(tree, {}, sourceOf(few)), cube(), few));
}

} // namespace
} // namespace octant::test
