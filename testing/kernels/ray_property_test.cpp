// What holds for any ray, tried on seeded random ones.
#include <numeric>

#include "ray_fixture.h"
#include "support/random.h"

namespace octant::test {
namespace {

/// Equal to whatever is within the tolerance.
struct Roughly {
  double value, tolerance;

  friend bool operator==(double given, Roughly expected) {
    return std::abs(given - expected.value) <= expected.tolerance;
  }
};

class Watertight : public RayFixture {
protected:
  /// All of the intent must be in sight of the cube of side 1/2 about the origin. Then a ray from
  /// there first meets the mesh, and leaves it for good, at the edge that it is aimed at.
  void expectNoLeaks(const Mesh& mesh, const Mesh& intent, std::size_t count, double slack) const {
    const Scene scene(deviceForLargeData(), placed(mesh));
    const Mesh targets = placed(intent);
    const Bounds core{placed(Vec3d{-0.25, -0.25, -0.25}), placed(Vec3d{0.25, 0.25, 0.25})};
    const auto rayAt = [&](std::size_t id) { return rayAtAnEdge(targets, core, id); };
    const double tolerance = 2 * toleranceFor(1) + scaled(slack);
    const auto distanceAt = [&](std::size_t id) {
      return Roughly{length(rayAt(id).direction), tolerance};
    };

    std::atomic<std::size_t> hits{0};
    castRays(scene.tree, scene.solids, streamOf(count, rayAt),
             {countMatches<double>(hits, distanceAt), {}, {}, {}, {}});
    EXPECT_EQ(count - hits, 0U) << "rays leaked";

    std::atomic<std::size_t> lengths{0};
    const PathTotals totals = measurePaths(scene.tree, scene.solids, {}, streamOf(count, rayAt),
                                           {countMatches<double>(lengths, distanceAt), {}, {}, {}});
    EXPECT_EQ(count - lengths, 0U) << "lengths are wrong";
    if (slack == 0) {
      EXPECT_EQ(totals.stretchCount, count);
    }
  }

  std::size_t manyRays() const { return isOnGpu() ? 3'000'000 : 8'000; }
};
OCTANT_INSTANTIATE(Watertight, inEveryPlace);

Mesh ballOfFloats(Index steps) {
  Mesh ball = mapped(sphere({0, 0, 0}, 1, steps), tilt);
  ball.vertices = widened(narrowed(ball.vertices));
  return ball;
}

TEST_P(Watertight, Ball) {
  const Mesh ball = ballOfFloats(isOnGpu() ? 64 : 16);
  expectNoLeaks(ball, ball, isOnGpu() && scaled(1) == 1 ? 100'000'000 : 2 * manyRays(), 0);
}

TEST_P(Watertight, FlatFacesAlongTheAxes) {
  const Mesh block = box({{-1, -1, -1}, {1, 1, 1}}, 16);
  expectNoLeaks(block, block, manyRays(), 0);
}

TEST_P(Watertight, SliversAndFans) {
  const Mesh drum = mapped(moved(cylinder(2, 200, 1, 1), {0, 0, -1}), tilt);
  expectNoLeaks(drum, drum, manyRays() / 4, 0);
}

TEST_P(Watertight, CrackedSoup) {
  const Mesh ball = ballOfFloats(8);
  expectNoLeaks(soup(reversed(ball, every(3)), 1e-6), ball, manyRays(), 1e-5);
}

TEST_P(Watertight, TJunctions) {
  const Mesh upright = unevenBox({{-1, -1, -1}, {1, 1, 1}}, 6);
  const Mesh block = mapped(upright, tilt);
  expectNoLeaks(upright, upright, manyRays(), 1e-9);
  expectNoLeaks(block, block, manyRays(), 1e-9);
  expectNoLeaks(soup(block, 1e-6), block, manyRays(), 1e-5);
}

class RayProperty : public RayFixture {};
OCTANT_INSTANTIATE(RayProperty, inEveryPlace);

/// Tilted bodies that overlap near the origin, some with cavities.
std::vector<Mesh> randomBodies(std::uint64_t seed) {
  Random random(seed);
  const std::array<Mesh, 4> shapes{hollowCube(), sphere({0, 0, 0}, 1, 3), torus(0.4, 5),
                                   tetrahedron(1.5)};
  std::vector<Mesh> bodies(2 + random.below(10));
  for (Mesh& body : bodies) {
    const Vec3d offset = random.inBox({-1, -1, -1}, {1, 1, 1});
    const double size = random.uniform(0.3, 1);
    body = mapped(shapes[random.below(shapes.size())],
                  [&](Vec3d p) { return tilt(p * size) + offset; });
  }
  return bodies;
}

TEST_P(RayProperty, AnyBodiesHaveTheAnswersOfBruteForce) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Mesh mesh = labelled(randomBodies(seed));
    EXPECT_TRUE(tracesAs(reversed(mesh), mesh)) << "seed " << seed;
  }
}

/// Open and holed bodies have no oracle, but must not break the sums.
Mesh holedBodiesInABox(std::uint64_t seed) {
  std::vector<Mesh> bodies = randomBodies(seed);
  bodies.push_back(without(sphere({0, 0, 0}, 1.5, 5), every(17)));
  bodies.push_back(soup(mapped(torus(0.3, 6), tilt), 1e-7));
  bodies.push_back(cube(-20, 20));
  return labelled(bodies);
}

TEST_P(RayProperty, LengthsSumToTheRaysLengthAndAgreeWithItsReverse) {
  constexpr double span = 8;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const Mesh mesh = holedBodiesInABox(seed);
    const Scene scene = sceneOf(mesh);
    const Media media = materialPerBody(mesh.bodyCount());
    // Each passes through a vertex, but for rounding.
    const auto endsAt = [&](double offset) {
      return placed(generatePoints(1000, [&](std::size_t i) {
        Random random(seed, i);
        const Vec3d vertex = mesh.vertices[random.below(mesh.vertices.size() - 8)];
        return vertex + random.direction() * offset;
      }));
    };
    const auto pathsBetween = [&](const Points& from, const Points& to) {
      const RaySet rays = generateRays(from.size(), [&](std::size_t i) {
        return Ray{from[i], to[i] - from[i]};
      });
      return pathsOf(scene, media, sourceOf(rays, {0, scaled(span)}));
    };
    const Paths there = pathsBetween(endsAt(-span / 2), endsAt(span / 2));
    const Paths back = pathsBetween(endsAt(span / 2), endsAt(-span / 2));

    const std::vector<double> whole(there.length.size(), scaled(span));
    std::vector<double> sums(whole.size(), 0);
    for (Index body = 0; body < mesh.bodyCount(); ++body) {
      const std::vector<double>& lengths = there.byMaterial[body];
      std::transform(sums.begin(), sums.end(), lengths.begin(), sums.begin(), std::plus());
      EXPECT_TRUE(allClose(back.byMaterial[body], lengths, 4 * toleranceFor(span)))
          << "seed " << seed << ", body " << body;
    }
    EXPECT_TRUE(allClose(there.length, whole, toleranceFor(span))) << "seed " << seed;
    EXPECT_TRUE(allClose(sums, whole, toleranceFor(span))) << "seed " << seed;
  }
}

TEST_P(RayProperty, LengthsIntegrateToEachBodysVolume) {
  const Mesh mesh = labelled(phantom(4));
  std::vector<double> owned = volumesOf(mesh);
  owned[0] -= std::accumulate(owned.begin() + 4, owned.end(), owned[1]);
  owned[1] -= owned[2];
  owned[2] -= owned[3];

  constexpr Index side = 200;
  constexpr double pitch = 2.1 / side;
  const Detector detector{placed(tilt({-1.05, -1.05, 2})), tilt({scaled(pitch), 0, 0}),
                          tilt({0, scaled(pitch), 0}), side, side};
  const Paths paths = radiographOf({deviceForLargeData(), placed(mesh)}, materialPerBody(20),
                                   {false, {}, tilt({0, 0, 1})}, detector);
  for (Index body = 0; body < 20; ++body) {
    const std::vector<double>& lengths = paths.byMaterial[body];
    const double volume = std::accumulate(lengths.begin(), lengths.end(), 0.0) * pitch * pitch;
    EXPECT_NEAR(volume / scaled(owned[body]), 1, 2e-3) << body;
  }
}

class RayStreams : public RayFixture {};
OCTANT_INSTANTIATE(RayStreams, asGiven);

TEST_P(RayStreams, ManyBatchesGiveTheAnswersOfOne) {
  const Mesh mesh = labelled({cube(0, 4), cube(1, 2)});
  const Scene scene(deviceForLargeData(), mesh);
  const RaySet few = generateRays(1009, [](std::size_t i) {
    Random random(1, i);
    return Ray{random.inBox({0, 0, 0}, {4, 4, 4}), random.direction()};
  });
  const FirstHits hits = hitsOf(scene, sourceOf(few));
  const Paths paths = pathsOf(scene, materialPerBody(2), sourceOf(few));
  const std::vector<Stretch> stretches = stretchesOf(scene, sourceOf(few));

  const std::size_t repeats = isOnGpu() ? 4500 : 150;
  const Rays<PointSource> rays =
      streamOf(repeats * few.size(), [&](std::size_t id) { return few[id % few.size()]; });
  std::atomic<std::size_t> matches{0};
  const auto repeating = [&](const auto& values) {
    using Value = std::decay_t<decltype(values[0])>;
    return countMatches<Value>(matches, [&](std::size_t id) { return values[id % values.size()]; });
  };
  castRays(scene.tree, scene.solids, rays,
           {repeating(hits.distance), repeating(hits.point), {}, repeating(hits.triangle), {}});
  EXPECT_EQ(matches.exchange(0), 3 * repeats * few.size());

  const PathResults results{repeating(paths.length),
                            {repeating(paths.byMaterial[0]), repeating(paths.byMaterial[1])},
                            {},
                            {}};
  const PathTotals totals =
      measurePaths(scene.tree, scene.solids, materialPerBody(2), rays, results);
  EXPECT_EQ(matches.exchange(0), 3 * repeats * few.size());
  EXPECT_EQ(totals.stretchCount, repeats * stretches.size());

  const Sink<Stretch> check = [&](std::size_t first, std::size_t count, const Stretch* chunk) {
    std::size_t right = 0;
    for (std::size_t id = first; id < first + count; ++id) {
      const Stretch& expected = stretches[id % stretches.size()];
      const Stretch& given = chunk[id - first];
      right += given.length == expected.length &&
               given.ray == expected.ray + id / stretches.size() * few.size();
    }
    matches += right;
  };
  listStretches(scene.tree, scene.solids, rays, check);
  EXPECT_EQ(matches, repeats * stretches.size());
}

TEST_P(RayStreams, RaysOnTheDeviceGiveTheSameHits) {
  const Mesh mesh = labelled(randomBodies(1));
  const Scene scene = sceneOf(mesh);
  const RaySet rays = raysAt(mesh, 2000);
  const Buffer<Vec3d> origins = upload(device(), sourceOf(rays.origins));
  const Buffer<Vec3d> directions = upload(device(), sourceOf(rays.directions));
  Buffer<double> distances(device(), rays.size());
  Buffer<std::int32_t> triangles(device(), rays.size());
  castRays(scene.tree, scene.solids, {origins.view(), directions.view()},
           {distances.span(), {}, {}, triangles.span(), {}});
  const FirstHits streamed = hitsOf(scene, sourceOf(rays));
  EXPECT_TRUE(identical(download(distances), streamed.distance));
  EXPECT_TRUE(identical(download(triangles), streamed.triangle));
}

TEST_P(RayStreams, EveryDeviceGivesTheSameIds) {
  const Mesh mesh = holedBodiesInABox(1);
  const RaySet rays =
      generateRays(10'000, [&](std::size_t id) { return rayAtAnEdge(mesh, Bounds{}, id); });
  const Scene scene = sceneOf(mesh);
  const Scene onCpu(cpuDevice(), mesh);
  EXPECT_TRUE(
      identical(hitsOf(scene, sourceOf(rays)).triangle, hitsOf(onCpu, sourceOf(rays)).triangle));
  const auto ownersIn = [&](const Scene& each) {
    std::vector<Index> owners;
    for (const Stretch& stretch : stretchesOf(each, sourceOf(rays))) {
      owners.push_back(stretch.body);
    }
    return owners;
  };
  EXPECT_TRUE(identical(ownersIn(scene), ownersIn(onCpu)));
}

} // namespace
} // namespace octant::test
