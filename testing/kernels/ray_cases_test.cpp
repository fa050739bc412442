// Rays with known answers, and rays in general position through damaged and awkward meshes.
#include "ray_fixture.h"

namespace octant::test {
namespace {

constexpr Vec3d alongX{1, 0, 0};
constexpr Vec3d againstX{-1, 0, 0};
constexpr double miss = notANumber;

class KnownRays : public RayFixture {};
OCTANT_INSTANTIATE(KnownRays, inEveryPlace);

TEST_P(KnownRays, ThroughFaceDiagonals) {
  const std::vector<Ray> ray{{{-1, 1, 1}, alongX}};
  EXPECT_TRUE(hitsAt(cube(0, 2), ray, {1}));
  EXPECT_TRUE(hitsAt(cube(0, 2), ray, {3}, {1.5}));
  EXPECT_TRUE(hitsAt(cube(0, 2), ray, {miss}, {3.5}));
  EXPECT_TRUE(hasLengths(cube(0, 2), ray, {2}));
  EXPECT_EQ(stretchesOf(sceneOf(cube(0, 2)), sourceOf(placed(listOf(ray)))).size(), 1U);
}

TEST_P(KnownRays, ThroughTwoCorners) {
  const std::vector<Ray> rays{{{-1, -1, -1}, {1, 1, 1}}, {{2, -1, 2}, {-1, 1, -1}}};
  EXPECT_TRUE(hasLengths(cube(), rays, {std::sqrt(3), std::sqrt(3)}));
  EXPECT_TRUE(hitsAt(cube(), rays, {std::sqrt(3), std::sqrt(3)}));
}

TEST_P(KnownRays, GrazingAnEdgeOrACorner) {
  const std::vector<Ray> rays{
      {{-1, 1, 0.5}, {2, -2, 0}}, {{0, 2, 0.5}, {1, -1, 0}}, {{-1, -1, 2}, {1, 1, -2}}};
  EXPECT_TRUE(hasLengths(cube(), rays, {0, 0, 0}));
}

TEST_P(KnownRays, LyingInAFace) {
  const std::vector<Ray> rays{{{-1, 0, 0.3}, alongX},
                              {{2, 0, 0.3}, againstX},
                              {{-1, 1, 0.3}, alongX},
                              {{2, 1, 0.3}, againstX}};
  EXPECT_TRUE(hasLengths(cube(), rays, {1, 1, 0, 0}));
  EXPECT_TRUE(hitsAt(cube(), rays, {1, 1, miss, miss}));
}

TEST_P(KnownRays, LyingInAnEdge) {
  const std::vector<Ray> rays{
      {{-1, 0, 0}, alongX}, {{2, 0, 0}, againstX}, {{-1, 0, 1}, alongX}, {{-1, 1, 0}, alongX}};
  EXPECT_TRUE(hasLengths(cube(), rays, {1, 1, 0, 0}));
}

TEST_P(KnownRays, LeavingAFaceAtATinyAngle) {
  for (const double slope : {1e-12, 1e-30, 1e-100}) {
    const std::vector<Ray> rays{{{-1, 0, 0.3}, {1, slope, 0}},
                                {{-1, 0, 0.3}, {1, -slope, 0}},
                                {{-1, 1, 0.3}, {1, -slope, 0}},
                                {{-1, 0, 0.3}, {1, -0.0, 0}}};
    EXPECT_TRUE(hasLengths(cube(), rays, {1, 0, 1, 1})) << slope;
    EXPECT_TRUE(hitsAt(cube(), rays, {1, miss, 1, 1})) << slope;
  }
}

TEST_P(KnownRays, ThroughEachVertexOfABallAndItsCentre) {
  const Mesh ball = sphere({0, 0, 0}, 1, 8);
  std::vector<Ray> rays;
  for (const Vec3d& vertex : ball.vertices) {
    rays.push_back({vertex * 2.0, vertex * -1.0});
  }
  EXPECT_TRUE(hitsAt(ball, rays, std::vector(rays.size(), 1.0)));
  EXPECT_TRUE(hitsAt(ball, rays, std::vector(rays.size(), 3.0), {2}));
  EXPECT_TRUE(hasLengths(ball, rays, std::vector(rays.size(), 2.0)));
  EXPECT_EQ(stretchesOf(sceneOf(ball), sourceOf(placed(listOf(rays)))).size(), rays.size());
}

TEST_P(KnownRays, ThroughASharedFaceOneBodyIsLeftFirst) {
  const Scene scene = sceneOf(labelled({cube(), box({{1, 0, 0}, {3, 1, 1}})}));
  const RaySet rays = placed(listOf({{{0.5, 0.3, 0.6}, alongX}, {{2, 0.3, 0.6}, againstX}}));
  const FirstHits hits = hitsOf(scene, sourceOf(rays));
  EXPECT_TRUE(identical(hits.body, {0, 1}));
  EXPECT_TRUE(allClose({hits.normal[0].x, hits.normal[1].x}, {1, -1}, 1e-15));
}

TEST_P(KnownRays, InnerBodyTakesItsLengthFromTheOuter) {
  const RaySet ray = placed(listOf({{{-1, 5, 5}, alongX}}));
  const Scene scene = sceneOf(labelled({cube(0, 10), cube(4, 6)}));
  const Paths paths = pathsOf(scene, materialPerBody(2), sourceOf(ray));
  EXPECT_TRUE(allClose({paths.byMaterial[0][0], paths.byMaterial[1][0], paths.length[0]},
                       scaled({8, 2, 10}), toleranceFor(10)));
  EXPECT_EQ(paths.totals.stretchCount, 3U);
}

TEST_P(KnownRays, OriginsInsideAndOnTheSurface) {
  const std::vector<Ray> rays{{{0.25, 0.3, 0.6}, alongX}, {{0, 0.3, 0.6}, alongX},
                              {{0, 0.3, 0.6}, againstX},  {{1, 0.3, 0.6}, alongX},
                              {{1, 0.3, 0.6}, againstX},  {{2, 0.3, 0.6}, alongX}};
  EXPECT_TRUE(hasLengths(cube(), rays, {0.75, 1, 0, 0, 1, 0}));
  EXPECT_TRUE(hitsAt(cube(), rays, {0.75, 0, 0, 0, 0, miss}));
}

TEST_P(KnownRays, OnlyThePartInReachCounts) {
  const std::vector<Ray> rays{{{-1, 0.3, 0.6}, {7, 0, 0}}, {{0.25, 0.3, 0.6}, {0.1, 0, 0}}};
  EXPECT_TRUE(hasLengths(cube(), rays, {0, 0.5}, {0, 0.5}));
  EXPECT_TRUE(hasLengths(cube(), rays, {0.25, 0.25}, {0.5, 1.25}));
  EXPECT_TRUE(hitsAt(cube(), rays, {miss, 0.75}, {0, 0.9}));
}

TEST_P(KnownRays, RayWithoutAUsableOriginOrDirectionHasNoAnswer) {
  const Vec3d inside{0.5, 0.3, 0.6};
  const std::vector<Ray> rays{{inside, {0, 0, 0}},
                              {inside, {notANumber, 0, 1}},
                              {inside, {infinity, 0, 0}},
                              {{notANumber, 0.3, 0.6}, alongX},
                              {{-infinity, 0.3, 0.6}, alongX},
                              {inside, alongX}};
  EXPECT_TRUE(hasLengths(cube(), rays, {miss, miss, miss, miss, miss, 0.5}));
  EXPECT_TRUE(hitsAt(cube(), rays, {miss, miss, miss, miss, miss, 0.5}));
  const std::vector<Stretch> stretches =
      stretchesOf(sceneOf(cube()), sourceOf(placed(listOf(rays))));
  ASSERT_EQ(stretches.size(), 1U);
  EXPECT_EQ(stretches[0].ray, 5U);
}

TEST_P(KnownRays, NoRaysGiveNoResults) {
  const Scene scene = sceneOf(cube());
  EXPECT_TRUE(hitsOf(scene, sourceOf(RaySet{})).distance.empty());
  EXPECT_TRUE(stretchesOf(scene, sourceOf(RaySet{})).empty());
}

class GeneralRays : public RayFixture {};
OCTANT_INSTANTIATE(GeneralRays, inEveryPlace);

Mesh ring() { return mapped(torus(0.4, 8), tilt); }

TEST_P(GeneralRays, CleanShapes) {
  for (const Mesh& mesh : {cube(), box({}, 6), ring(), tetrahedron(1), sphere({0, 0, 0}, 1, 9)}) {
    EXPECT_TRUE(tracesAs(mesh, mesh)) << mesh.triangles.size();
  }
}

TEST_P(GeneralRays, LongSlivers) {
  const Mesh rod = mapped(cylinder(20, 400, 1, 1), tilt);
  EXPECT_TRUE(tracesAs(rod, rod));
}

TEST_P(GeneralRays, FlippedAndUnweldedMeshes) {
  EXPECT_TRUE(tracesAs(reversed(ring()), ring()));
  EXPECT_TRUE(tracesAs(soup(reversed(ring(), every(3))), ring()));
}

TEST_P(GeneralRays, TrianglesWithoutAreaOrUsableVertices) {
  Mesh mesh = cube();
  mesh.add({0, 0, 0}, {0, 0, 0}, {1, 1, 1});
  mesh.add({0, 0, 0}, {0.5, 0, 0}, {1, 0, 0});
  mesh.add({-0.25, 0.5, 0.25}, {0.5, 0.5, 0.25}, {1.25, 0.5, 0.25});
  mesh.add({0, 0, 0}, {1, 0, 0}, {0.5, notANumber, 0.5});
  mesh.add({0, 0, 0}, {1, 0, 0}, {0.5, infinity, 0.5});
  EXPECT_TRUE(tracesAs(mesh, cube()));
  EXPECT_TRUE(hitsAt(mesh, {{{0.5, 0.25, 0.25}, {0, 1, 0}}}, {0.75}));
}

TEST_P(GeneralRays, CavitiesAndIslands) {
  const Mesh mesh = joined({hollowCube(), cube(0.4, 0.6)});
  EXPECT_TRUE(tracesAs(mesh, mesh));
  EXPECT_TRUE(tracesAs(reversed(mesh), mesh));
  const Mesh porous = joined({cube(), reversed(cube(0.1, 0.7)), reversed(cube(0.3, 0.9))});
  const Mesh filled = labelled({porous, cube(0.4, 0.6)});
  EXPECT_TRUE(tracesAs(filled, filled));
}

TEST_P(GeneralRays, ShellsOfOneBodyAreAUnion) {
  const Mesh mesh = joined({cube(), cube(0.2, 0.4), cubeAt({0.5, 0.3, 0.6})});
  EXPECT_TRUE(tracesAs(mesh, mesh));
}

TEST_P(GeneralRays, WallBetweenCellsIsHitButBoundsNothing) {
  const Mesh mesh = voxels({{0, 0, 0}, {1, 0, 0}}, InnerFaces::Once);
  const Mesh both = box({{0, 0, 0}, {2, 1, 1}});
  EXPECT_TRUE(truthOf(both, raysAt(mesh, 300)).hasPaths(sceneOf(mesh)));
  EXPECT_TRUE(hitsAt(mesh, {{{0.5, 0.3, 0.6}, alongX}, {{1.5, 0.5, 0.5}, againstX}}, {0.5, 0.5}));
}

TEST_P(GeneralRays, SharedFacesLeaveNoSliverToTheBodyAround) {
  const Mesh mesh = labelled({cube(-1, 3), box({}, 3), box({{1, 0, 0}, {2.1, 1, 1}}, 2),
                              box({{0.3, 1, 0.2}, {1.7, 1.4, 0.9}})});
  EXPECT_TRUE(tracesAs(mesh, mesh));
}

TEST_P(GeneralRays, SmallestBodyOwnsAndThenTheLowest) {
  const Mesh mesh = labelled({cube(-0.5, 1.2), cubeAt({0.5, 0.3, 0.6}), cube(), cube(0.8, 1.4)});
  EXPECT_TRUE(tracesAs(mesh, mesh));
  // The hollow cube has the larger box, and the smaller volume.
  const Mesh thin = joined({cube(), reversed(cube(0.05, 0.95))});
  const Mesh byVolume = labelled({moved(cube(0, 0.8), {0.4, 0.3, 0.35}), thin});
  EXPECT_TRUE(tracesAs(byVolume, byVolume));
}

TEST_P(GeneralRays, SheetIsHitButHasNoInside) {
  const Mesh sheet =
      moved(terrain(6, [](double x, double y) { return 0.2 * std::sin(5 * x + 3 * y); }),
            {0.3, 0.2, 0.5});
  const Mesh mesh = labelled({cube(), sheet});
  const RaySet rays = raysAt(mesh, 300);
  EXPECT_TRUE(truthOf(mesh, rays).hasHits(sceneOf(mesh)));
  EXPECT_TRUE(truthOf(cube(), rays).hasPaths(sceneOf(mesh)));
  EXPECT_TRUE(
      hasLengths(sheet, {{{0.7, 0.7, 2}, {0, 0, -1}}, {{0.7, 0.7, -2}, {0, 0, 1}}}, {0, 0}));
}

TEST_P(GeneralRays, HolesAreCappedForLengthsAndNeverHit) {
  const auto isLid = [](std::size_t, Vec3d centroid) { return centroid.z > 0.999; };
  const auto isEnd = [](std::size_t, Vec3d centroid) { return std::abs(centroid.z - 4) > 3.999; };
  const std::vector<std::pair<Mesh, Selection>> cases{{cube(), every(12)},
                                                      {box({}, 3), isLid},
                                                      {box({}, 6), every(53)},
                                                      {cylinder(8, 12, 2, 1), isEnd}};
  for (const auto& [whole, holes] : cases) {
    const Mesh mesh = without(whole, holes);
    const RaySet rays = raysAt(whole, 400);
    const Scene scene = sceneOf(reversed(mesh));
    EXPECT_TRUE(truthOf(mesh, rays).hasHits(scene)) << whole.triangles.size();
    EXPECT_TRUE(truthOf(whole, rays).hasPaths(scene)) << whole.triangles.size();
  }
}

TEST_P(GeneralRays, SmallBallOverAHugeSlab) {
  const Mesh ball = sphere({0, 0, 0.02}, 0.01, 6);
  const Mesh mesh = joined({ball, box({{-1000, -1000, -1}, {1000, 1000, 0}})});
  EXPECT_TRUE(truthOf(mesh, raysAt(ball, 300)).hasHitsAndPaths(sceneOf(mesh)));
}

class ExtremeRays : public RayFixture {};
OCTANT_INSTANTIATE(ExtremeRays, asGiven);

TEST_P(ExtremeRays, BothEndsOfTheReachAreIncluded) {
  const std::vector<Ray> rays{{{-1, 0.3, 0.6}, alongX}, {{0.5, 0.5, 2}, {0, 0, -3}}};
  EXPECT_TRUE(hitsAt(cube(), rays, {1, 1}, {0, 1}));
  EXPECT_TRUE(hitsAt(cube(), rays, {1, 1}, {1, 1}));
  EXPECT_TRUE(hitsAt(cube(), rays, {miss, miss}, {0, 1 - 1e-14}));
  EXPECT_TRUE(hitsAt(cube(), rays, {2, 2}, {1 + 1e-14, 2}));
}

double leastCosine(const Truth& truth) {
  double least = 1;
  for (std::size_t i = 0; i < truth.rays.size(); ++i) {
    for (const Crossing& crossing : truth.crossings[i]) {
      const Vec3d normal = truth.intent.normal(crossing.triangle);
      least = std::min(least, std::abs(dot(normal, normalized(truth.rays[i].direction))));
    }
  }
  return least;
}

TEST_P(ExtremeRays, FarOrigins) {
  const RaySet near = raysAt(ring(), 200);
  for (const double distance : {1e3, 1e6, 1e9}) {
    Truth truth = truthOf(
        ring(), generateRays(near.size(), [&](std::size_t i) {
          return Ray{near[i].origin - normalized(near[i].direction) * distance, near[i].direction};
        }));
    // The rounding of the origin moves a crossing by more, the more it grazes.
    truth.tolerance += 4 * doubleRoundoff * distance / leastCosine(truth);
    EXPECT_TRUE(truth.hasHitsAndPaths(sceneOf(ring()))) << distance;
  }
}

TEST_P(ExtremeRays, OriginBeyondTheRangeOfFloat) {
  const RaySet rays = listOf({{{-1e50, 0.3, 0.6}, alongX}, {{-1e50, 0.3, 1.1}, alongX}});
  EXPECT_TRUE(allClose(hitsOf(sceneOf(cube()), sourceOf(rays)).distance, {1e50, miss}, 1e35));
}

TEST_P(ExtremeRays, FarStrayChangesNothing) {
  for (const double far : {1e9, 3e38}) {
    Mesh unused = ring();
    unused.vertices.push_back({far, 0, 0});
    EXPECT_TRUE(tracesAs(unused, ring())) << far;

    Mesh stray;
    stray.add({far, 0, 0}, {far, 0.1, 0}, {far, 0, 0.1});
    EXPECT_TRUE(tracesAs(joined({ring(), stray}), ring())) << far;
    EXPECT_TRUE(tracesAs(labelled({ring(), stray}), ring())) << far;

    Mesh streamer;
    streamer.add({5, 0, 0}, {5, 1e-6, 0}, {far, 0, 0});
    EXPECT_TRUE(tracesAs(labelled({ring(), streamer}), ring())) << far;
  }
}

TEST_P(ExtremeRays, VertexOfASolidPulledFarAway) {
  for (const double far : {1e9, 3e38}) {
    const Mesh spike = mapped(box({}, 2), [=](Vec3d p) {
      return p == Vec3d{1, 0.5, 0.5} ? Vec3d{far, 0.5, 0.5} : p;
    });
    const std::vector<Ray> rays{{{0.4, 0.3, -1}, {0, 0, 1}},
                                {{0.7, 2, 0.6}, {0, -1, 0}},
                                {{3, 0.5, -1}, {0, 0, 1}},
                                {{3, 1.5, -1}, {0, 0, 1}}};
    const RaySet list = listOf(rays);
    const Scene scene = sceneOf(spike);
    EXPECT_TRUE(allClose(pathsOf(scene, {}, sourceOf(list)).length, {1, 1, 1, 0}, 1e-6)) << far;
    EXPECT_TRUE(allClose(hitsOf(scene, sourceOf(list)).distance, {1, 1, 1, miss}, 1e-6)) << far;
  }
}

TEST_P(ExtremeRays, RaysThatLeaveALargeFaceHaveNoStretch) {
  const Scene slab = sceneOf(mapped(box({{-100, -100, -1}, {100, 100, 0}}), tilt));
  const Points origins =
      mapped(Mesh{uniformCloud(300, {{-1, -1, 0}, {1, 1, 0}}), {}, {}}, tilt).vertices;
  const RaySet rays{origins, Points(origins.size(), tilt({0.3, 0.1, 1}))};
  EXPECT_EQ(pathsOf(slab, {}, sourceOf(rays)).totals.stretchCount, 0U);
}

TEST_P(ExtremeRays, FloatsAmongDoublesKeepTheirRoundoff) {
  const Mesh fine = mapped(cube(), tilt);
  Mesh coarse = fine;
  coarse.vertices = widened(narrowed(fine.vertices));
  EXPECT_EQ(treeOf(device(), joined({fine, coarse})).roundoff(), floatRoundoff);
  EXPECT_EQ(treeOf(device(), joined({fine, cube()})).roundoff(), doubleRoundoff);
  EXPECT_EQ(treeOf(device(), cubeAt({500001, 5000001, 0})).roundoff(), doubleRoundoff);
}

TEST_P(ExtremeRays, FloatRaysAndOneDirectionForAll) {
  const std::vector<Vec3f> origins = narrowed(uniformCloud(300, boundsOf(ring().vertices)));
  const std::vector<Vec3f> directions(origins.size(), {0.3F, -0.7F, 0.2F});
  const RaySet doubles{widened(origins), widened(directions)};
  const Scene scene = sceneOf(ring());
  const FirstHits hits = hitsOf(scene, sourceOf(doubles));
  const Paths paths = pathsOf(scene, {}, sourceOf(doubles));
  for (const Rays<PointSource>& rays :
       {Rays<PointSource>{sourceOf(origins), sourceOf(directions)},
        Rays<PointSource>{sourceOf(origins), {}, doubles.directions[0]}}) {
    EXPECT_TRUE(identical(hitsOf(scene, rays).distance, hits.distance));
    EXPECT_TRUE(identical(pathsOf(scene, {}, rays).length, paths.length));
  }
}

} // namespace
} // namespace octant::test
