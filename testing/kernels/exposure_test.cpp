// Ambient occlusion, sunlight and sight, against closed forms and brute force.
#include "rays/exposure.h"

#include "ray_fixture.h"

namespace octant::test {
namespace {

constexpr Vec3d up{0, 0, 1};
/// What 1,024 well spread directions can miss a share by.
constexpr double sampling = 0.015;

/// A square about the z axis, facing up.
Mesh level(double halfWidth, double height) {
  return boxFace({{-halfWidth, -halfWidth, height}, {halfWidth, halfWidth, height}}, 5);
}

ExposureQuery ambient(double maxDistance = infinity) {
  return {ExposureQuery::Light::Ambient, 1024, {}, {}, {}, maxDistance};
}

ExposureQuery sunlight(const Points& suns, const std::vector<double>& weights = {}) {
  return {ExposureQuery::Light::Suns, 0, suns, weights, {}, infinity};
}

ExposureQuery sightFrom(Vec3d viewpoint) {
  return {ExposureQuery::Light::Viewpoint, 0, {}, {}, viewpoint, infinity};
}

std::vector<double> exposuresOf(const Scene& scene, const ExposureQuery& query,
                                const PointSource& points, const Points& normals = {}) {
  std::vector<double> exposures;
  measureExposure(scene.tree, scene.solids, query, points, sourceOf(normals),
                  collectInto(exposures, sizeOf(points)));
  return exposures;
}

Points verticesAndCentroids(const Mesh& mesh) {
  return concatenated({mesh.vertices, generatePoints(mesh.triangles.size(), [&](std::size_t id) {
                         return mesh.centroid(id);
                       })});
}

class Exposure : public RayFixture {
protected:
  std::vector<double> exposures(const Mesh& mesh, ExposureQuery query, const Points& points,
                                const Points& normals = {}) const {
    query.viewpoint = placed(query.viewpoint);
    query.maxDistance = scaled(query.maxDistance);
    return exposuresOf(sceneOf(mesh), query, sourceOf(placed(points)), normals);
  }
};
OCTANT_INSTANTIATE(Exposure, inEveryPlace);

TEST_P(Exposure, NoLightLeaksIntoAClosedRoom) {
  const Points points{{0.5, 0.5, 0.5}, {0.25, 0.25, 0.25}, {0.1, 0.7, 0.999}, {notANumber, 0, 0}};
  const std::vector<double> dark{0, 0, 0, notANumber};
  EXPECT_TRUE(identical(exposures(box({}, 4), ambient(), points), dark));
  const Points suns = latticeRays(cube(), 100).directions;
  EXPECT_TRUE(identical(exposures(box({}, 4), sunlight(suns), points), dark));
  EXPECT_TRUE(identical(exposures(soup(box({}, 4), 1e-6), sunlight(suns), points), dark));
}

TEST_P(Exposure, ConvexBodyDoesNotShadeItself) {
  for (const Mesh& mesh : {box({}, 2), mapped(box({}, 2), tilt), mapped(tetrahedron(1), tilt)}) {
    const Points points = verticesAndCentroids(mesh);
    EXPECT_TRUE(
        identical(exposures(reversed(mesh), ambient(), points), std::vector(points.size(), 1.0)));
  }
}

TEST_P(Exposure, PointWithoutANormalSeesTheWholeSphere) {
  const Points points(4, {0.3, 0.1, 0.01});
  const Points normals{{0, 0, 0}, {notANumber, 0, 1}, up * 7.0, up * -1e-3};
  EXPECT_TRUE(
      allClose(exposures(level(100, 0), ambient(), points, normals), {0.5, 0.5, 1, 0}, sampling));
}

TEST_P(Exposure, SquareRoofTakesItsViewFactor) {
  for (const double halfWidth : {0.3, 1.0, 3.0}) {
    const double sine = halfWidth / std::hypot(halfWidth, 1);
    const double viewFactor = 4 / pi * sine * std::atan(sine);
    EXPECT_NEAR(exposures(level(halfWidth, 1), ambient(), {{0, 0, 0}}, {up})[0], 1 - viewFactor,
                sampling);
  }
}

TEST_P(Exposure, HighWallTakesHalfTheSky) {
  const Mesh wall = boxFace({{0, -100, 0}, {0, 100, 100}}, 1);
  EXPECT_NEAR(exposures(labelled({level(100, 0), wall}), ambient(), {{0.01, 0.3, 0}})[0], 0.5,
              sampling);
}

TEST_P(Exposure, CeilingBlocksOnlyWithinReach) {
  for (const double reach : {0.9, 1.5, 3.0}) {
    EXPECT_NEAR(exposures(level(100, 1), ambient(reach), {{0, 0, 0}}, {up})[0],
                std::min(1.0, 1 / (reach * reach)), sampling);
  }
}

TEST_P(Exposure, RingShadesItselfAsBruteForceSays) {
  const Mesh ring = mapped(torus(0.6, 5), tilt);
  Points points;
  std::vector<double> expected;
  for (std::size_t id = 0; id < ring.triangles.size(); id += 7) {
    points.push_back(ring.centroid(id));
    expected.push_back(ambientExposureAt(ring, points.back(), ring.normal(id), 1024));
  }
  EXPECT_TRUE(allClose(exposures(ring, ambient(), points), expected, 2 * sampling));
}

TEST_P(Exposure, SunsCountByTheirWeights) {
  const Points suns{up, {5, 0, 5}, {0, -1, 0.1}};
  const Points points{{0, 0, 0}, {-2, 0, 0}, {0, 20, 0}, {9, 9, 0}};
  const Mesh mesh = labelled({level(50, 0), level(0.5, 2)});
  EXPECT_TRUE(
      allClose(exposures(mesh, sunlight(suns, {1, 2, 5}), points), {0.875, 0.75, 0.375, 1}, 1e-12));
  EXPECT_TRUE(
      allClose(exposures(mesh, sunlight(suns), points), {2. / 3, 2. / 3, 2. / 3, 1}, 1e-12));
}

TEST_P(Exposure, SunLightsTheFacesThatLookAtIt) {
  const Mesh mesh = mapped(box({}, 3), tilt);
  const Vec3d sun{0.3, -0.5, 0.8};
  Points points;
  std::vector<double> expected;
  for (std::size_t id = 0; id < mesh.triangles.size(); ++id) {
    points.push_back(mesh.centroid(id));
    expected.push_back(dot(mesh.normal(id), sun) > 0 ? 1 : 0);
  }
  EXPECT_TRUE(identical(exposures(mesh, sunlight({sun}), points), expected));
}

TEST_P(Exposure, SunShinesThroughAHole) {
  const Mesh open = without(cube(), [](std::size_t, Vec3d at) { return at.z > 0.999; });
  EXPECT_TRUE(identical(exposures(open, sunlight({up, {1, 0, 0.2}}), {{0.5, 0.4, 0.5}}), {0.5}));
}

TEST_P(Exposure, SightEndsAtTheViewpoint) {
  const Mesh ring = mapped(torus(0.4, 6), tilt);
  const Vec3d eye{0.1, 0.05, -0.08};
  const Points points = uniformCloud(400, boundsOf(ring.vertices).padded(0.2));
  std::vector<double> expected;
  for (const Vec3d& point : points) {
    const Crossings crossings = crossingsOf(ring, {point, eye - point});
    expected.push_back(firstOf(crossings, 0, length(eye - point)) == nullptr ? 1 : 0);
  }
  EXPECT_TRUE(identical(exposures(ring, sightFrom(eye), points), expected));
  EXPECT_TRUE(identical(exposures(ring, sightFrom(eye), {eye}), {1}));
}

TEST_P(Exposure, CreaseIsShadedByBothItsSides) {
  const Mesh town = labelled({level(100, 0), box({{0, -50, 0}, {10, 50, 100}})});
  const Points foot{{0, 0.3, 0}};
  EXPECT_NEAR(exposures(town, ambient(), foot, {{-1, 0, 0}})[0], 0.5, sampling);
  EXPECT_NEAR(exposures(town, ambient(), foot, {up})[0], 0.5, sampling);
  EXPECT_NEAR(exposures(town, ambient(), foot)[0], std::sqrt(0.5), sampling);
}

TEST_P(Exposure, SunBelowTheHorizonDoesNotLightTheGround) {
  const Points ground{{0, 0, 0}, {0.3, 0.1, 0}};
  const ExposureQuery dayAndNight = sunlight({{1, 0, 0.1}, {1, 0, -0.1}}, {3, 1});
  EXPECT_TRUE(allClose(exposures(level(9, 0), dayAndNight, ground), {0.75, 0.75}, 1e-12));
  EXPECT_TRUE(
      allClose(exposures(level(9, 0), dayAndNight, ground, {up, up * -1.0}), {0.75, 0.25}, 1e-12));
}

TEST_P(Exposure, RoomIsDarkFromWithinEvenInItsCorners) {
  const Points points = verticesAndCentroids(box({}, 2));
  const Points inward = generatePoints(points.size(), [&](std::size_t id) {
    return Vec3d{0.5, 0.5, 0.5} - points[id];
  });
  EXPECT_TRUE(
      identical(exposures(box({}, 2), ambient(), points, inward), std::vector(points.size(), 0.0)));
}

class FloatExposure : public RayFixture {};
OCTANT_INSTANTIATE(FloatExposure, asGiven);

TEST_P(FloatExposure, PointsRoundedToFloatAreStillOnTheSurface) {
  const Mesh mesh = moved(mapped(box({}, 3), tilt), {10, -20, 5});
  const std::vector<Vec3f> points = narrowed(verticesAndCentroids(mesh));
  EXPECT_TRUE(allClose(exposuresOf(sceneOf(mesh), ambient(), sourceOf(points)),
                       std::vector(points.size(), 1.0), 0));
}

TEST_P(FloatExposure, CoarseMapCoordinatesDoNotBlurHeights) {
  const Vec3d site{5e5, 5e6, 100};
  const Scene roof = sceneOf(moved(level(20, 0), site));
  const std::vector<Vec3f> points = narrowed({site - up, site + up});
  EXPECT_TRUE(identical(exposuresOf(roof, sunlight({up}), sourceOf(points)), {0, 1}));
  EXPECT_TRUE(allClose(exposuresOf(roof, ambient(), sourceOf(points)), {0.52, 0.52}, sampling));
}

} // namespace
} // namespace octant::test
