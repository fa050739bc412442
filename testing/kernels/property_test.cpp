// What holds for any input, tried on seeded random ones. A failure names its seed.
#include "mesh_fixture.h"
#include "neighbor_fixture.h"
#include "random_inputs.h"

namespace octant::test {
namespace {

constexpr std::uint64_t seeds = 25;

Mesh randomSolid(Random& random) {
  const Index steps = 1 + random.below(3);
  const std::array<Mesh, 4> shapes{box({}, steps), sphere({0, 0, 0}, 1, steps),
                                   torus(0.4, 3 + steps), cylinder(4, 5 * steps, steps, 1)};
  return shapes[random.below(shapes.size())];
}

class MeshProperty : public MeshFixture {};
OCTANT_INSTANTIATE(MeshProperty, asGiven);

TEST_P(MeshProperty, AnySoupHasTheDistancesOfBruteForce) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    Mesh mesh;
    for (Index left = 1 + random.below(150); left > 0; --left) {
      const Vec3d corner = random.gaussianVector();
      mesh.add(corner, corner + random.direction() * random.logUniform(1e-4, 3),
               corner + random.direction() * random.logUniform(1e-4, 3));
    }
    mesh = mapped(mesh, randomPose(random));
    const Points points = probesAround(mesh);
    const MeshOptions options{Sign::Automatic, Bodies::From::Labels, infinity,
                              1 + static_cast<int>(random.below(16))};
    EXPECT_TRUE(agreeWithBruteForce(measure(device(), mesh, points, options), mesh, points))
        << "seed " << seed;
  }
}

TEST_P(MeshProperty, DamageDoesNotChangeTheInside) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    const Mesh clean = mapped(randomSolid(random), randomPose(random));
    const double diagonal = boundsOf(clean.vertices).diagonal();
    const double jitter = random.below(2) == 0 ? 0 : diagonal * random.logUniform(1e-9, 1e-6);
    const Mesh flipped = reversed(clean, [&](std::size_t, Vec3d) { return random.below(2) == 0; });
    EXPECT_TRUE(behavesAs(shuffled(soup(flipped, jitter), seed),
                          {{clean}, {}, 1e-9 * diagonal + 4 * jitter}, probesAround(clean)))
        << "seed " << seed;
  }
}

TEST_P(MeshProperty, HolesLeaveTheInsideToTheWindingNumber) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    const Mesh whole = mapped(subdivided(randomSolid(random)), randomPose(random));
    const Index period = 17 + random.below(20);
    const Mesh mesh = without(whole, every(period));
    const Mesh holes = without(whole, [&](std::size_t id, Vec3d) { return id % period != 0; });
    const double diagonal = boundsOf(whole.vertices).diagonal();
    EXPECT_TRUE(behavesAs(mesh, {{mesh}, {}}, sampleSurface(holes, 150, 0.005 * diagonal)))
        << "seed " << seed;
  }
}

TEST_P(MeshProperty, AnswersAreTheSameOnEveryDeviceAndThreadCount) {
  const Mesh mesh = soup(without(joined({box({}, 16), sphere({1, 1, 1}, 0.5, 16)}), every(97)));
  const Points points = concatenated({gridOver(Bounds{}.padded(0.5), 17), uniformCloud(5000)});
  const Distances answers = measure(device(), mesh, points);
  for (const int threads : {1, 5}) {
    const Distances other = onThreads(threads, [&] { return measure(cpuDevice(), mesh, points); });
    EXPECT_TRUE(identical(other.closestTriangle, answers.closestTriangle)) << threads;
    EXPECT_TRUE(identical(other.distance, answers.distance)) << threads;
  }
}

class NeighborProperty : public NeighborFixture {};
OCTANT_INSTANTIATE(NeighborProperty, asGiven);

TEST_P(NeighborProperty, AnyCloudHasTheNeighborsOfBruteForce) {
  for (std::uint64_t seed = 0; seed < 2 * seeds; ++seed) {
    Random random(seed);
    const Points shape = randomCloud(random);
    const Points points = mapped(shape, randomPose(random));
    const int count = static_cast<int>(random.logUniform(1, 80));
    const double radius = boundsOf(points).diagonal() * random.logUniform(0.01, 0.3);
    const int leafSize = 1 + static_cast<int>(random.below(64));
    EXPECT_TRUE(isExact(points, nearest(count), leafSize)) << "seed " << seed;
    EXPECT_TRUE(isExact(points, within(radius), leafSize)) << "seed " << seed;
  }
}

TEST_P(NeighborProperty, AnyPeriodicCloudHasTheNeighborsOfBruteForce) {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    const Points points = clusteredCloud(1 + random.below(400), 1 + random.below(40), seed);
    const Vec3d period = randomPeriod(random);
    const int count = static_cast<int>(random.logUniform(1, 80));
    EXPECT_TRUE(isExact(points, nearest(count, period))) << "seed " << seed;
    EXPECT_TRUE(isExact(points, within(random.uniform(0, 0.1), period))) << "seed " << seed;
  }
}

TEST_P(NeighborProperty, AnswersAreTheSameOnEveryDeviceAndThreadCount) {
  const Points points = shuffled(concatenated(
      {lattice({20, 20, 20}, 0.05), clusteredCloud(6000, 40), Points(100, {0.5, 0.5, 0.5})}));
  const PointTree tree = treeOf(points);
  for (const NeighborQuestion& question : {nearest(16), nearest(8, {1, 1, 1}), within(0.05)}) {
    const NeighborAnswers answers = answer(tree, question);
    for (const int threads : {1, 5}) {
      const NeighborAnswers other = onThreads(
          threads, [&] { return answer(PointTree(cpuDevice(), sourceOf(points)), question); });
      EXPECT_TRUE(identical(other.ids, answers.ids)) << threads;
      EXPECT_TRUE(identical(other.count, answers.count)) << threads;
    }
  }
}

} // namespace
} // namespace octant::test
