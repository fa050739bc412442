// Distances, closest points and ids.
#include "mesh_fixture.h"
#include "support/random.h"

namespace octant::test {
namespace {

using Ids = std::vector<std::int32_t>;
constexpr MeshOptions withoutSign{Sign::None};

class DistanceFixture : public MeshFixture {
protected:
  testing::AssertionResult isExact(const Mesh& given, const Points& probes,
                                   const MeshOptions& options = withoutSign) const {
    const Mesh mesh = placed(given);
    const Points points = placed(probes);
    return agreeWithBruteForce(measure(device(), mesh, points, options), mesh, points,
                               options.maxDistance);
  }

  Ids closestTriangles(const Mesh& mesh, const Points& points) const {
    return measure(device(), placed(mesh), placed(points), withoutSign).closestTriangle;
  }
};

class Distance : public DistanceFixture {};
OCTANT_INSTANTIATE(Distance, inEveryPlace);

TEST_P(Distance, ToAFaceAnEdgeAndACornerOfABox) {
  const Mesh mesh = box({{0, 0, 0}, {2, 4, 6}});
  const Points points{{-2, 2, 1}, {-3, -4, 0}, {-1, -2, -2}, {1, 2, 3}};
  for (const Sign sign : {Sign::Automatic, Sign::Inside, Sign::Normal}) {
    EXPECT_TRUE(hasDistances(mesh, points, {2, 5, 3, -1}, sign));
  }
  EXPECT_TRUE(hasDistances(mesh, points, {2, 5, 3, 1}, Sign::None));
}

TEST_P(Distance, IsExactlyZeroOnAFaceAnEdgeAndACorner) {
  const Mesh mesh = placed(box({{0, 0, 0}, {2, 4, 6}}));
  const Points points = placed(Points{{0, 1, 1}, {0, 0, 3}, {2, 4, 6}});
  EXPECT_TRUE(identical(measure(device(), mesh, points).distance, {0, 0, 0}));
}

TEST_P(Distance, IsToTheFaceAndNotToItsVertices) {
  EXPECT_TRUE(hasDistances(cube(0, 100), {{50, 50, 100.1}}, {0.1}));
}

TEST_P(Distance, ToASmallBallOverAWideSlab) {
  const Mesh ball = sphere({0, 0, 0.02}, 0.01, 6);
  const Mesh scene = joined({box({{-1000, -1000, -1}, {1000, 1000, 0}}), ball});
  EXPECT_TRUE(
      behavesAs(scene, {{scene}, {}}, uniformCloud(300, boundsOf(ball.vertices).padded(1))));
}

TEST_P(Distance, ToLongThinTriangles) {
  const Mesh mesh = mapped(cylinder(30, 100, 1, 1), tilt);
  EXPECT_TRUE(isExact(mesh, sampleSurface(mesh, 300, 0.05)));
}

TEST_P(Distance, ToPartsThatFloatCouldNotTellApart) {
  const Mesh near = sphere({0.1, 0.2, 0.3}, 1, 6);
  const Mesh far = sphere({3e6 + 0.1, -5e6 + 0.2, 7e6 + 0.3}, 1, 6);
  EXPECT_TRUE(isExact(joined({near, far}),
                      concatenated({sampleSurface(near, 150, 0.2), sampleSurface(far, 150, 0.2)})));
}

TEST_P(Distance, ToSliversAndNeedles) {
  // A triangle that is no wider than the rounding of its coordinates has no area.
  const double rounding = doubleRoundoff * largestMagnitude(placed(Vec3d{})) / scaled(1);
  const double thinnest = 1e-13 + 64 * rounding;
  Random random(1);
  Mesh mesh;
  for (int i = 0; i < 40; ++i) {
    const Vec3d from = random.gaussianVector();
    const Vec3d to = random.gaussianVector();
    const Vec3d foot = from + (to - from) * (i % 2 == 0 ? 1 : random.uniform());
    mesh.add(from, to, foot + random.direction() * random.logUniform(thinnest, 1e-3));
  }
  EXPECT_TRUE(isExact(mesh, concatenated({probesAround(mesh), sampleSurface(mesh, 100, 1e-9)})));
}

TEST_P(Distance, BeyondTheLimitHasNoAnswer) {
  const Mesh mesh = torus(0.4, 8);
  for (const double limit : {1e-4, 0.1, 0.5}) {
    const MeshOptions options{Sign::Automatic, Bodies::From::Labels, scaled(limit)};
    EXPECT_TRUE(isExact(mesh, probesAround(mesh), options)) << limit;
  }
}

TEST_P(Distance, TieAtTheApexOfAFanGoesToTheLowestId) {
  const auto rim = [](int i) { return Vec3d{std::cos(pi * i / 250), std::sin(pi * i / 250), 0}; };
  Mesh cone;
  for (int i = 0; i < 500; ++i) {
    cone.add(rim(i), rim(i + 1), {0, 0, 1});
  }
  const Points above = uniformCloud(50, {{-0.2, -0.2, 1.5}, {0.2, 0.2, 3}});
  EXPECT_TRUE(identical(closestTriangles(shuffled(cone), above), Ids(above.size(), 0)));
}

TEST_P(Distance, TieAtASharedEdgeGoesToTheLowestId) {
  Mesh roof;
  roof.add({0, 0, 0}, {0, 1, 0}, {-1, 0.3, -2});
  roof.add({0, 1, 0}, {0, 0, 0}, {1, 0.6, -2});
  const Points above = mapped(uniformCloud(100, {{-0.1, 0, 0.2}, {0.1, 1, 1}}), tilt);
  EXPECT_TRUE(identical(closestTriangles(mapped(roof, tilt), above), Ids(above.size(), 0)));
  std::swap(roof.triangles[0], roof.triangles[1]);
  EXPECT_TRUE(identical(closestTriangles(mapped(roof, tilt), above), Ids(above.size(), 0)));
}

TEST_P(Distance, TieBetweenCopiesGoesToTheLowestId) {
  const Mesh mesh = mapped(tetrahedron(1), tilt);
  const Mesh copies = joined(std::vector<Mesh>(40, joined({mesh, reversed(mesh)})));
  const Points probes = probesAround(mesh);
  EXPECT_TRUE(identical(closestTriangles(copies, probes), closestTriangles(mesh, probes)));
}

TEST_P(Distance, AtTheCentreOfASphereDoesNotDependOnTheTree) {
  const Mesh mesh = shuffled(sphere({0, 0, 0}, 1, 12));
  const Points centre{{0, 0, 0}, {1e-15, 0, 0}, {0, 1e-9, -1e-9}};
  EXPECT_TRUE(isExact(mesh, centre));
  for (const int leafSize : {1, maxLeafSize}) {
    const TriangleTree tree = treeOf(device(), placed(mesh), leafSize);
    const Points points = placed(centre);
    EXPECT_TRUE(identical(measure(tree, {}, sourceOf(points)).closestTriangle,
                          closestTriangles(mesh, centre)));
  }
}

TEST_P(Distance, FromFarAway) {
  const Mesh mesh = sphere({0, 0, 0}, 1, 3);
  Random random(2);
  Points points = uniformCloud(100, boundsOf(mesh.vertices));
  for (const double range : {1e3, 1e6, 1e9, 1e15, 1e30, 1e50}) {
    points.insert(points.end(), {random.direction() * range, {0, 0, -range}});
  }
  EXPECT_TRUE(behavesAs(mesh, {{mesh}, {}}, shuffled(points)));
}

TEST_P(Distance, KeepsItsPrecisionBesideAFarStrayTriangle) {
  const Mesh ball = sphere({0, 0, 0}, 1, 4);
  for (const double range : {1e9, 1e30}) {
    Mesh mesh = ball;
    mesh.add({range, 0, 0}, {range, range * 1e-6, 0}, {range, 0, range * 1e-6});
    EXPECT_TRUE(isExact(mesh, concatenated({probesAround(ball), {{1.5 * range, 0, 0}}}))) << range;
  }
}

class DistanceInput : public DistanceFixture {};
OCTANT_INSTANTIATE(DistanceInput, asGiven);

TEST_P(DistanceInput, ExactTieBetweenFacesGoesToTheLowestId) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    EXPECT_EQ(closestTriangles(shuffled(cube(), seed), {{0.5, 0.5, 0.5}}), Ids{0});
  }
}

TEST_P(DistanceInput, LimitIsInclusive) {
  const Points points{{0.5, 0.25, 1.25}, {0.5, 0.25, 0.75}, {0.5, 0.25, 1.25 + 1e-15}};
  const MeshOptions options{Sign::Inside, Bodies::From::Labels, 0.25};
  EXPECT_TRUE(
      identical(measure(device(), cube(), points, options).distance, {0.25, -0.25, notANumber}));
}

TEST_P(DistanceInput, UnusablePointsHaveNoAnswer) {
  const Points bad{{notANumber, 0, 0}, {0, infinity, 0}, {0, 0, -infinity}, {1e300, 0, 0}};
  EXPECT_TRUE(isExact(cube(), shuffled(concatenated({uniformCloud(100), bad})), {}));
  EXPECT_TRUE(isExact(cube(), Points(70, bad[0]), {}));
}

TEST_P(DistanceInput, AnyNumberOfPoints) {
  for (const std::size_t count : {0, 1, 31, 32, 33, 1025}) {
    EXPECT_TRUE(isExact(tetrahedron(1), uniformCloud(count), {})) << count;
  }
}

TEST_P(DistanceInput, AnyLeafSize) {
  const Mesh mesh = torus(0.3, 18);
  for (const int leafSize : {1, 3, 33, maxLeafSize}) {
    const MeshOptions options{Sign::Inside, Bodies::From::Labels, infinity, leafSize};
    EXPECT_TRUE(behavesAs(mesh, {{mesh}, {}}, sampleSurface(mesh, 100, 0.2), options)) << leafSize;
  }
}

TEST_P(DistanceInput, FloatCoordinatesAreTakenExactly) {
  Mesh mesh = torus(0.3, 8);
  const std::vector<Vec3f> vertices = narrowed(mesh.vertices);
  const std::vector<Vec3f> points = narrowed(probesAround(mesh));
  mesh.vertices = widened(vertices);
  const TriangleTree tree(device(), sourceOf(vertices), sourceOf(mesh.triangles));
  EXPECT_TRUE(agreeWithBruteForce(measure(tree, {}, sourceOf(points)), mesh, widened(points)));
}

TEST_P(DistanceInput, PointsOnTheDeviceNeedOnlyTheDistances) {
  const Mesh mesh = torus(0.3, 8);
  const Points points = probesAround(mesh);
  const Buffer<Vec3d> vertices = upload(device(), sourceOf(mesh.vertices));
  const Buffer<Triangle> triangles = upload(device(), sourceOf(mesh.triangles));
  const Buffer<Vec3d> queries = upload(device(), sourceOf(points));
  const TriangleTree tree(device(), vertices.view(), triangles.view());
  const Solids solids = findSolids(tree);
  Buffer<double> distances(device(), points.size());
  surfaceDistance(tree, {Sign::Automatic, &solids}, queries.view(), {distances.span(), {}, {}});
  EXPECT_TRUE(identical(download(distances), measure(device(), mesh, points).distance));
}

TEST_P(DistanceInput, StreamsManyBatchesInOrder) {
  // Three batches, so that the first one's buffers are used again. No two points have the same
  // distance or foot, and the arithmetic on them is exact.
  const std::size_t size = 8'400'001;
  const auto footAt = [](std::size_t i) {
    return convert<double>(Vec3<std::size_t>{1 + i % 4096, 1 + i / 4096, 0});
  };
  const auto heightAt = [](std::size_t i) { return static_cast<double>(i) / 4096; };
  const auto read = [&](std::size_t first, std::size_t count, Vec3d* chunk) {
    for (std::size_t i = 0; i < count; ++i) {
      chunk[i] = footAt(first + i);
      chunk[i].z = heightAt(first + i);
    }
  };
  Mesh floor;
  floor.add({0, 0, 0}, {8192, 0, 0}, {0, 8192, 0});
  std::atomic<std::size_t> distances{0};
  std::atomic<std::size_t> feet{0};
  surfaceDistance(
      treeOf(deviceForLargeData(), floor), {}, Source<Vec3d>{size, read},
      {countMatches<double>(distances, heightAt), countMatches<Vec3d>(feet, footAt), {}});
  EXPECT_EQ(distances, size);
  EXPECT_EQ(feet, size);
}

TEST_P(DistanceInput, ImpossibleRequestsAreErrors) {
  Mesh mesh = cube();
  const TriangleTree tree = treeOf(device(), mesh);
  const Points points = uniformCloud(3);
  EXPECT_THROW(measure(tree, {Sign::Inside, nullptr}, sourceOf(points)), Error);
  EXPECT_THROW(measure(tree, {Sign::None, nullptr, -1}, sourceOf(points)), Error);
  EXPECT_THROW(treeOf(device(), mesh, 0), Error);
  mesh.triangles.push_back({0, 1, 8});
  EXPECT_THROW(treeOf(device(), mesh), Error);
}

TEST_P(DistanceInput, SurfaceWithoutAreaIsAnError) {
  Mesh mesh;
  EXPECT_THROW(treeOf(device(), mesh), Error);
  mesh.add({notANumber, 0, 0}, {1, 0, 0}, {0, 1, 0});
  EXPECT_THROW(treeOf(device(), mesh), Error);
  mesh.add({0, 0, 0}, {0, 0, 0}, {0, 1, 0});
  EXPECT_THROW(treeOf(device(), mesh), Error);
  mesh.add({0, 0, 0}, {1, 1, 1}, {2, 2, 2});
  EXPECT_THROW(treeOf(device(), mesh), Error);
}

} // namespace
} // namespace octant::test
