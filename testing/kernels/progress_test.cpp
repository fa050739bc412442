// Long work reports its progress, and can be abandoned at any report.
#include <thread>

#include "inspection/thickness.h"
#include "mesh/classify.h"
#include "mesh/distance_field.h"
#include "neighbor_fixture.h"
#include "particle_fixture.h"
#include "ray_fixture.h"
#include "rays/exposure.h"

namespace octant::test {
namespace {

struct Aborted : std::exception {};

class LongWork : public Fixture {
protected:
  using Work = std::function<void(const Progress&)>;

  /// Enough for more than one report.
  Points manyPoints() const { return uniformCloud(isOnGpu() ? 300'000 : 10'000); }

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

  /// For work that gives this many values to a sink.
  template <class T>
  void expectInterruptible(
      std::size_t size, const std::function<void(const Sink<T>&, const Progress&)>& query) const {
    std::vector<T> sliced;
    const Work work = [&](const Progress& progress) { query(collectInto(sliced, size), progress); };
    expectCleanAborts(work);
    expectOrderlyReports(work);
    std::vector<T> whole;
    query(collectInto(whole, size), {});
    EXPECT_TRUE(identical(sliced, whole));
  }

  Scene twoBodies() const {
    return {device(), labelled({sphere({0.5, 0.5, 0.5}, 0.4, 3), cube(0.4, 0.9)})};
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

TEST_P(LongWork, ClassificationAndField) {
  const Scene scene = twoBodies();
  const Points points = manyPoints();
  expectInterruptible<std::int32_t>(points.size(), [&](const auto& sink, const Progress& progress) {
    classifyPoints(scene.tree, scene.solids, sourceOf(points), {sink, {}, {}}, progress);
  });
  const Index side = isOnGpu() ? 70 : 22;
  const Grid grid{{0, 0, 0}, Vec3d{1, 1, 1} * (1.0 / side), {side, side, side}};
  expectInterruptible<double>(grid.pointCount(), [&](const auto& sink, const Progress& progress) {
    distanceField(scene.tree, {Sign::Automatic, &scene.solids}, grid, false, {sink, {}}, progress);
  });
}

TEST_P(LongWork, HitsAndPaths) {
  const Scene scene = twoBodies();
  const RaySet rays = randomRays(manyPoints().size(), {});
  expectInterruptible<double>(rays.size(), [&](const auto& sink, const Progress& progress) {
    castRays(scene.tree, scene.solids, sourceOf(rays), {sink, {}, {}, {}, {}}, progress);
  });
  expectInterruptible<double>(rays.size(), [&](const auto& sink, const Progress& progress) {
    measurePaths(scene.tree, scene.solids, {}, sourceOf(rays), {sink, {}, {}, {}}, progress);
  });
  const Work list = [&](const Progress& progress) {
    const Sink<Stretch> discard = [](std::size_t, std::size_t, const Stretch*) {};
    listStretches(scene.tree, scene.solids, sourceOf(rays), discard, progress);
  };
  expectCleanAborts(list);
  expectOrderlyReports(list);
}

TEST_P(LongWork, Radiograph) {
  const Scene scene = twoBodies();
  const Index side = isOnGpu() ? 600 : 100;
  const Detector detector{{0, 0, 2}, {1.0 / side, 0, 0}, {0, 1.0 / side, 0}, side, side};
  const Media media{{0, 1}, 2, {1}, {0.5, 2}};
  expectInterruptible<double>(side * side, [&](const auto& sink, const Progress& progress) {
    takeRadiograph(scene.tree, scene.solids, media, {}, detector, {{}, {}, sink, {}}, progress);
  });
}

TEST_P(LongWork, Exposure) {
  const Scene scene = twoBodies();
  const Points points = manyPoints();
  ExposureQuery query;
  query.rayCount = 4;
  expectInterruptible<double>(points.size(), [&](const auto& sink, const Progress& progress) {
    measureExposure(scene.tree, scene.solids, query, sourceOf(points), {}, sink, progress);
  });
}

TEST_P(LongWork, Thickness) {
  const Mesh mesh = torus(0.1, isOnGpu() ? 280 : 36);
  const Scene scene(device(), mesh);
  expectInterruptible<double>(
      mesh.triangles.size(), [&](const auto& sink, const Progress& progress) {
        measureThickness(scene.tree, scene.solids, ThicknessMethod::Sphere, {sink, {}}, progress);
      });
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

TEST_P(LongWork, ContactsAndClusters) {
  const Points points = manyPoints();
  const PointTree tree(device(), sourceOf(points));
  expectInterruptible<std::int32_t>(points.size(), [&](const auto& sink, const Progress& progress) {
    const auto discard = [](std::size_t, std::size_t, const void*) {};
    findContacts(tree, spheres(0.01).search, ContactResults<Sink>{sink, discard, discard},
                 progress);
  });
  const Work network = [&](const Progress& progress) { networkOf(tree, spheres(0.005), progress); };
  expectCleanAborts(network);
  expectOrderlyReports(network);
  for (const int minPoints : {1, 3}) {
    expectInterruptible<std::int32_t>(
        points.size(), [&](const auto& sink, const Progress& progress) {
          findClusters(tree, linked(0.02, minPoints), ClusterResults<Sink>{sink, {}}, progress);
        });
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
