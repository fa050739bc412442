// The device memory that each job takes for each item, its tree included.
#include <map>

#include "execution/lease.h"
#include "inspection/clash.h"
#include "inspection/mesh_check.h"
#include "inspection/thickness.h"
#include "mesh_fixture.h"
#include "particle_fixture.h"
#include "points/interpolate.h"
#include "points/nearest_point.h"
#include "points/normals.h"
#include "points/outliers.h"
#include "points/pair_measures.h"
#include "points/spacing.h"
#include "points/subsample.h"

namespace octant::test {
namespace {

constexpr double pointBudget = 80;
constexpr double triangleBudget = 250;

/// The CPU too has to copy it, as a GPU does.
template <class T>
Source<T> copied(const std::vector<T>& values) {
  return {values.size(), sourceOf(values).read};
}

/// A little under the distance between neighbours, if they fill the unit cube.
double spacingOf(const PointTree& tree) { return 0.9 / std::cbrt(tree.size()); }

using PointJob = std::function<void(const PointTree&, const Points&)>;
using MeshJob = std::function<void(const Scene&)>;

class MemoryBudget : public Fixture {
protected:
  /// The growth of the peak from one size to another, so what is fixed, as a batch is, drops out.
  double slopeOf(std::size_t fewer, std::size_t more,
                 const std::function<void(bool isLarger)>& job) const {
    const auto peakOf = [&](bool isLarger) {
      const Lease lease(deviceForLargeData(), {Terms::unlimited, 512, {}, 0});
      job(isLarger);
      return static_cast<double>(lease.peakBytes());
    };
    const double slope = (peakOf(true) - peakOf(false)) / static_cast<double>(more - fewer);
    RecordProperty(testing::PrintToString(slopeCount_++), testing::PrintToString(slope));
    return slope;
  }

  /// By default most cells of one level hold just too many points for a leaf, as at 10 million,
  /// which makes the most nodes.
  double bytesPerPoint(const PointJob& job, const Points& few = uniformCloud(2'560),
                       const Points& many = uniformCloud(20'480)) const {
    return slopeOf(few.size(), many.size(), [&](bool isLarger) {
      const Points& points = isLarger ? many : few;
      job(PointTree(deviceForLargeData(), copied(points)), points);
    });
  }

  double bytesPerTriangle(const std::function<Mesh(Index steps)>& make, const MeshJob& job) const {
    const Mesh few = make(1);
    const Mesh many = make(2);
    return slopeOf(few.triangles.size(), many.triangles.size(),
                   [&](bool isLarger) { job(Scene(deviceForLargeData(), isLarger ? many : few)); });
  }

private:
  mutable int slopeCount_ = 0;
};
OCTANT_INSTANTIATE(MemoryBudget, asGiven);

TEST_P(MemoryBudget, PointTree) {
  const auto nothing = [](const PointTree&, const Points&) {};
  const auto withStray = [](std::size_t count) {
    return concatenated({uniformCloud(count), {{1e9, 0, 0}}});
  };
  EXPECT_LE(bytesPerPoint(nothing), pointBudget);
  EXPECT_LE(bytesPerPoint(nothing, lattice({13, 13, 13}, 1), lattice({26, 26, 26}, 1)),
            pointBudget);
  EXPECT_LE(bytesPerPoint(nothing, withStray(2'560), withStray(20'480)), pointBudget);
}

TEST_P(MemoryBudget, PointQueries) {
  std::map<std::string, PointJob> jobs;
  jobs["cloud distance"] = [](const PointTree& tree, const Points& points) {
    nearestPoints(tree, infinity, copied(points),
                  {discard<double>(), discard<std::int32_t>(), discard<Vec3d>()});
  };
  jobs["clusters"] = [](const PointTree& tree, const Points&) {
    answer(tree, linked(spacingOf(tree), 3));
  };
  jobs["contacts"] = [](const PointTree& tree, const Points&) {
    answer(tree, spheresOf(std::vector<double>(tree.size(), spacingOf(tree) / 2)));
  };
  jobs["interpolation of a vector"] = [](const PointTree& tree, const Points& points) {
    const std::vector<double> values(points.size());
    interpolate(tree, nearest(4).search, {}, copied(points),
                std::vector<Channel>(3, {copied(values), discard<double>()}),
                discard<std::int32_t>());
  };
  jobs["neighbors"] = [](const PointTree& tree, const Points&) {
    const auto reals = discard<double>();
    const auto integers = discard<std::int32_t>();
    findNeighbors(tree, {}, NeighborResults<Sink>{reals, integers, integers, reals, reals, {}});
  };
  jobs["subsample"] = [](const PointTree& tree, const Points&) {
    subsample(tree, typicalRadius(tree, 8));
  };
  for (const auto& [name, job] : jobs) {
    EXPECT_LE(bytesPerPoint(job), pointBudget) << name;
  }
  // Its sample must have stopped growing.
  const auto outliers = [](const PointTree& tree, const Points&) { scoreOutliers(tree, 4); };
  EXPECT_LE(bytesPerPoint(outliers, uniformCloud(20'480), uniformCloud(163'840)), pointBudget);
}

// These are over the budget, as docs/memory.md says. They must not grow further.
TEST_P(MemoryBudget, PointQueriesThatTakeMore) {
  const auto normals = [](Orientation::Kind kind) {
    return [kind](const PointTree& tree, const Points&) {
      estimateNormals(tree, {}, {kind}, NormalResults<Sink>{discard<Vec3d>(), {}, {}, {}});
    };
  };
  const auto network = [](const PointTree& tree, const Points&) {
    const auto radii =
        upload(tree.device(), sourceOf(std::vector<double>(tree.size(), 0.63 * spacingOf(tree))));
    ContactSearch search;
    search.radii = radii.view();
    measurePairs(tree, {}, contactNetwork(tree, search, {}).view(),
                 {discard<double>(), {}, {}, {}});
  };
  const auto consistent = normals(Orientation::Kind::Consistent);
  EXPECT_LE(bytesPerPoint(normals(Orientation::Kind::None)), 100);
  EXPECT_LE(bytesPerPoint(consistent, onSphere(5'000), onSphere(20'000)), 155);
  EXPECT_LE(bytesPerPoint(consistent), 190);
  EXPECT_LE(bytesPerPoint(network), 110);
}

Mesh ball(Index scale) { return sphere({0, 0, 0}, 1, 16 * scale); }

TEST_P(MemoryBudget, Repair) {
  const auto nothing = [](const Scene&) {};
  EXPECT_LE(bytesPerTriangle(ball, nothing), triangleBudget);
  EXPECT_LE(bytesPerTriangle([](Index scale) { return soup(ball(scale)); }, nothing),
            triangleBudget);
  // It keeps six times the vertices, with which its finished trees alone take 260.
  EXPECT_LE(bytesPerTriangle([](Index scale) { return soup(ball(scale), 1e-7); }, nothing), 275);
}

TEST_P(MemoryBudget, Inspection) {
  const auto thickness = [](const Scene& scene) {
    measureThickness(scene.tree, scene.solids, ThicknessMethod::Sphere,
                     {discard<double>(), discard<double>()});
  };
  const auto check = [](const Scene& scene) {
    checkMesh(scene.tree, scene.solids, {discard<Flaws>(), discard<std::int32_t>()});
  };
  const auto clash = [](const Scene& scene) {
    findClashes({scene.tree, scene.solids}, {}, {discard<ClashState>(), discard<double>()});
  };
  const auto assembly = [](Index scale) { return labelled(phantom(4 * scale)); };
  EXPECT_LE(bytesPerTriangle(ball, thickness), triangleBudget);
  EXPECT_LE(bytesPerTriangle(ball, check), triangleBudget);
  EXPECT_LE(bytesPerTriangle(assembly, clash), triangleBudget);
}

} // namespace
} // namespace octant::test
