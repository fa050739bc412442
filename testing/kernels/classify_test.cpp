// The body at given points, and at the points of a distance field.
#include "mesh/classify.h"

#include "mesh/distance_field.h"
#include "mesh_fixture.h"
#include "support/random.h"
#include "support/ray_oracle.h"

namespace octant::test {
namespace {

struct Owners {
  std::vector<std::int32_t> body, bodyCount;
  std::vector<double> windingNumber;
};

Owners ownersOf(const Scene& scene, const PointSource& points) {
  const std::size_t size = sizeOf(points);
  Owners owners;
  classifyPoints(scene.tree, scene.solids, points,
                 {collectInto(owners.body, size), collectInto(owners.bodyCount, size),
                  collectInto(owners.windingNumber, size)});
  return owners;
}

/// By brute force. What rounding may decide is left empty.
struct Membership {
  std::vector<std::optional<bool>> isIn;
  std::optional<double> windingNumber = 0;

  Membership(const std::vector<Mesh>& bodies, Vec3d point, double tolerance) {
    for (const Mesh& body : bodies) {
      const double distance = nearestOn(body, point).distance;
      const double winding = test::windingNumber(body, point);
      if (distance <= tolerance) {
        windingNumber.reset();
        isIn.push_back(distance < 1e-6 * tolerance ? std::optional(true) : std::nullopt);
      } else {
        windingNumber = windingNumber ? std::optional(*windingNumber + winding) : std::nullopt;
        isIn.push_back(std::abs(winding - 0.5) > 1e-6 ? std::optional(winding > 0.5)
                                                      : std::nullopt);
      }
    }
  }
};

class Classify : public MeshFixture {
protected:
  Owners ownersIn(const Mesh& mesh, const Points& points) const {
    return ownersOf({device(), placed(mesh)}, sourceOf(placed(points)));
  }

  /// `bodies` are the mesh's solids, clean but for holes too small to reorder their volumes.
  testing::AssertionResult classifiesAs(const Mesh& mesh, std::vector<Mesh> bodies,
                                        const Points& points) const {
    const Ownership ownership(labelled(bodies));
    for (Mesh& body : bodies) {
      body = placed(body);
    }
    const Owners owners = ownersIn(mesh, points);
    // Without winding numbers the library may take a shorter way.
    const Scene scene(device(), placed(mesh));
    std::vector<std::int32_t> alone;
    classifyPoints(scene.tree, scene.solids, sourceOf(placed(points)),
                   {collectInto(alone, points.size()), {}, {}});

    return allRight(points.size(), [&](std::size_t i) {
      const Membership truth(bodies, placed(points[i]), 4 * toleranceFor(1));
      std::string fault = mismatch("body alone", alone[i], owners.body[i], 0);
      if (truth.windingNumber) {
        fault += mismatch("winding number", owners.windingNumber[i], *truth.windingNumber, 1e-9);
      }
      if (std::count(truth.isIn.begin(), truth.isIn.end(), std::nullopt) == 0) {
        const Index owner = ownership.ownerAmong([&](Index body) { return *truth.isIn[body]; });
        fault += mismatch("body", owners.body[i], static_cast<std::int32_t>(owner), 0) +
                 mismatch("count", owners.bodyCount[i],
                          std::count(truth.isIn.begin(), truth.isIn.end(), true), 0);
      }
      return fault.empty() ? "" : describe("at ", points[i], ": ", fault);
    });
  }

  testing::AssertionResult classifies(const std::vector<Mesh>& bodies, const Points& points) const {
    return classifiesAs(labelled(bodies), bodies, points);
  }
};
OCTANT_INSTANTIATE(Classify, inEveryPlace);

/// In steps of a quarter, so on the faces, edges and corners of the unit cube.
Points quarters() { return gridOver(Bounds{}.padded(0.5), 9); }

TEST_P(Classify, InnerBodyOwnsItsPoints) {
  const Points points{{5, 5, 5}, {1, 5, 5},    {11, 5, 5},
                      {4, 5, 5}, {10, 10, 10}, {notANumber, 5, 5}};
  const Owners owners = ownersIn(labelled({cube(0, 10), cube(4, 6)}), points);
  EXPECT_TRUE(identical(owners.body, {1, 0, -1, 1, 0, -1}));
  EXPECT_TRUE(identical(owners.bodyCount, {2, 1, 0, 2, 1, -1}));
  EXPECT_NEAR(owners.windingNumber[0], 2, 1e-12);
  EXPECT_TRUE(std::isnan(owners.windingNumber[5]));
}

TEST_P(Classify, PointsOnFacesEdgesAndCorners) {
  EXPECT_TRUE(classifies({box({}, 4)}, quarters()));
  EXPECT_TRUE(classifies({tetrahedron(1)}, quarters()));
  EXPECT_TRUE(classifies({hollowCube()}, quarters()));
  EXPECT_TRUE(classifiesAs(soup(reversed(hollowCube(), every(3))), {hollowCube()}, quarters()));
}

TEST_P(Classify, PointsOnATiltedSurfaceAreInsideDespiteRounding) {
  const Mesh ring = placed(mapped(torus(0.4, 8), tilt));
  const Points points = concatenated(
      {ring.vertices,
       generatePoints(ring.triangles.size(), [&](std::size_t id) { return ring.centroid(id); })});
  EXPECT_TRUE(identical(ownersOf({device(), ring}, sourceOf(points)).body,
                        std::vector<std::int32_t>(points.size(), 0)));
}

TEST_P(Classify, SmallestBodyOwnsAndThenTheLowest) {
  EXPECT_TRUE(classifies({cube(-0.25, 1.25), cubeAt({0.5, 0, 0}), cube(), cubeAt({1, 0.5, 0}),
                          cube(0.75, 1.25), cube()},
                         quarters()));
}

TEST_P(Classify, VolumesWithinAMillionthTie) {
  const Points centre{{0.5, 0.5, 0.5}};
  const auto lower = [](double by) { return box({{0, 0, 0}, {1, 1, 1 - by}}); };
  EXPECT_EQ(ownersIn(labelled({cube(), lower(1e-7)}), centre).body[0], 0);
  EXPECT_EQ(ownersIn(labelled({cube(), lower(1e-5)}), centre).body[0], 1);
}

TEST_P(Classify, BodyOfManyShellsCountsOnce) {
  const Mesh many = joined({cube(), cube(0.25, 0.75), cubeAt({0.5, 0.25, 0.25})});
  const Mesh porous = joined({cube(), reversed(cube(0.1, 0.7)), reversed(cube(0.3, 0.9))});
  EXPECT_TRUE(classifies({many, porous, cube(0.4, 0.6)}, quarters()));
}

TEST_P(Classify, PointsInThePlanesOfHoles) {
  const Mesh open = without(box({}, 2), [](std::size_t, Vec3d at) { return at.z > 0.999; });
  const Points points = concatenated({quarters(), probesAround(cube())});
  EXPECT_TRUE(classifies({without(cube(), every(12))}, points));
  EXPECT_TRUE(
      classifies({open, without(box({{0.25, 0.25, 0.75}, {1.5, 1.5, 1}}, 3), every(25))}, points));
}

TEST_P(Classify, ManyHolesInACurvedSurface) {
  const Mesh ball = without(sphere({0, 0, 0}, 1, 6), every(19));
  EXPECT_TRUE(
      classifiesAs(reversed(ball), {ball}, sampleSurface(sphere({0, 0, 0}, 1, 6), 200, 0.02)));
}

TEST_P(Classify, SheetHasNoInside) {
  const Mesh dome =
      without(sphere({0.5, 0.5, 0.5}, 0.8, 4), [](std::size_t, Vec3d at) { return at.z < 0.5; });
  EXPECT_TRUE(
      classifiesAs(labelled({cube(), dome}), {cube()}, concatenated({quarters(), dome.vertices})));
  EXPECT_TRUE(identical(ownersIn(dome, quarters()).body, std::vector<std::int32_t>(729, -1)));
}

TEST_P(Classify, HundredsOfNestedBodies) {
  std::vector<Mesh> cubes;
  for (int half = 1; half <= 300; ++half) {
    cubes.push_back(cube(-half, half));
  }
  Random(1).shuffle(cubes);
  EXPECT_TRUE(
      classifies(cubes, {{0, 0, 0}, {0.3, 100.5, 7}, {-200, 3, 200}, {299.5, 0, 0}, {301, 0, 0}}));
}

TEST_P(Classify, PointsOnTheDeviceAndOnEveryDeviceAgree) {
  const Mesh mesh = placed(labelled({without(box({}, 8), every(31)), sphere({1, 1, 1}, 0.5, 6)}));
  const Points points = placed(concatenated({gridOver(Bounds{}.padded(0.5), 17), mesh.vertices}));
  const Scene scene(device(), mesh);
  const Buffer<Vec3d> resident = upload(device(), sourceOf(points));
  Buffer<std::int32_t> bodies(device(), points.size());
  classifyPoints(scene.tree, scene.solids, resident.view(), {bodies.span(), {}, {}});
  EXPECT_TRUE(identical(download(bodies), ownersOf({cpuDevice(), mesh}, sourceOf(points)).body));
}

struct Field {
  std::vector<double> distance;
  std::vector<std::int32_t> body;
};

Field fieldOf(const Scene& scene, const DistanceQuery& query, const Grid& grid, bool clamps) {
  Field field;
  distanceField(scene.tree, query, grid, clamps,
                {collectInto(field.distance, grid.pointCount()),
                 query.solids ? collectInto(field.body, grid.pointCount()) : Sink<std::int32_t>()});
  return field;
}

Points pointsOf(const Grid& grid) {
  return mapped(lattice(grid.size, 1), [&](Vec3d site) {
    const Vec3d step = grid.spacing;
    return grid.origin + Vec3d{site.x * step.x, site.y * step.y, site.z * step.z};
  });
}

class DistanceField : public MeshFixture {
protected:
  static Grid placedGrid(const Grid& grid) {
    return {placed(grid.origin), grid.spacing * scaled(1), grid.size};
  }

  /// The field is what the queries of single points give.
  static void expectAsForPoints(const Scene& scene, const DistanceQuery& query, const Grid& grid) {
    const Points points = pointsOf(grid);
    const Field field = fieldOf(scene, query, grid, false);
    std::vector<double> expected = measure(scene.tree, query, sourceOf(points)).distance;
    const std::vector<std::int32_t> owners = ownersOf(scene, sourceOf(points)).body;
    EXPECT_TRUE(identical(field.distance, expected));
    if (query.solids != nullptr) {
      EXPECT_TRUE(identical(field.body, owners));
    }
    if (query.maxDistance < infinity) {
      for (std::size_t i = 0; i < points.size(); ++i) {
        const double sign = owners[i] >= 0 && query.sign != Sign::None ? -1 : 1;
        expected[i] = std::isnan(expected[i]) ? sign * query.maxDistance : expected[i];
      }
      EXPECT_TRUE(identical(fieldOf(scene, query, grid, true).distance, expected));
    }
  }
};
OCTANT_INSTANTIATE(DistanceField, inEveryPlace);

Mesh mixedBodies() {
  return labelled({hollowCube(), without(sphere({1, 1, 0.9}, 0.45, 4), every(41)),
                   box({{1, 0, 0}, {1.25, 0.5, 1}}), moved(boxFace({}, 5, 2), {-0.3, 0, -1.2})});
}

TEST_P(DistanceField, EverySignAndBand) {
  const Scene scene(device(), placed(mixedBodies()));
  const Grid grid = placedGrid({{-0.5, -0.25, -0.5}, {0.125, 0.25, 0.0625}, {17, 9, 33}});
  for (const double band : {infinity, scaled(0.1)}) {
    for (const Sign sign : {Sign::Automatic, Sign::Inside, Sign::Normal, Sign::None}) {
      SCOPED_TRACE(describe("sign ", static_cast<int>(sign), ", band ", band));
      expectAsForPoints(scene, {sign, &scene.solids, band}, grid);
    }
    expectAsForPoints(scene, {Sign::None, nullptr, band}, grid);
  }
}

TEST_P(DistanceField, FlatAndTinyGrids) {
  const Scene scene(device(), placed(mixedBodies()));
  for (const Vec3<Index> size :
       {Vec3<Index>{1, 1, 1}, {70, 1, 1}, {1, 1, 70}, {1, 13, 11}, {5, 3, 2}}) {
    SCOPED_TRACE(size);
    expectAsForPoints(scene, {Sign::Automatic, &scene.solids},
                      placedGrid({{0.1, 0.2, 0.15}, {0.03, 0.11, 0.07}, size}));
  }
}

class LargeField : public MeshFixture {};
OCTANT_INSTANTIATE(LargeField, asGiven);

TEST_P(LargeField, HasTheClosedFormOfACube) {
  const Scene scene(deviceForLargeData(), cube(-1, 1));
  const Index side = isOnGpu() ? 211 : 83;
  const Grid grid{{-2, -2, -2}, Vec3d{4, 4, 4} * (1.0 / side), {side, side + 1, side + 2}};
  const Field field = fieldOf(scene, {Sign::Automatic, &scene.solids}, grid, false);
  const Points points = pointsOf(grid);
  EXPECT_TRUE(identical(field.body, ownersOf(scene, sourceOf(points)).body));
  EXPECT_TRUE(allRight(points.size(), [&](std::size_t i) {
    const double height = largestMagnitude(points[i]) - 1;
    const double outside = length(greaterEach(magnitudes(points[i]) - Vec3d{1, 1, 1}, {0, 0, 0}));
    return mismatch("distance", field.distance[i], height < 0 ? height : outside, 1e-12) +
           mismatch("body", field.body[i], height <= 0 ? 0 : -1, 0);
  }));
}

} // namespace
} // namespace octant::test
