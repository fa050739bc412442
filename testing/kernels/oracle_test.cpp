// The oracles and generators against closed forms, since every other test trusts them.
#include <set>

#include "mesh_fixture.h"
#include "support/neighbor_oracle.h"
#include "support/ray_oracle.h"

namespace octant::test {
namespace {

TEST(Oracle, DistanceToACubeHasItsClosedForm) {
  const Mesh mesh = box({{-1, -1, -1}, {1, 1, 1}}, 2);
  for (const Vec3d& point : probesAround(mesh)) {
    const Vec3d beyond = magnitudes(point) - Vec3d{1, 1, 1};
    const double depth = 1 - largestMagnitude(point);
    const double expected = depth > 0 ? depth : length(greaterEach(beyond, {0, 0, 0}));
    ASSERT_NEAR(nearestOn(mesh, point).distance, expected, 1e-15) << point;
  }
}

TEST(Oracle, OneFaceOfACubeWindsASixthRoundItsCentre) {
  for (const Mesh& face : boxFaces({}, 3)) {
    EXPECT_NEAR(windingNumber(face, {0.5, 0.5, 0.5}), 1.0 / 6, 1e-15);
  }
}

TEST(Oracle, ShapesAreClosedAndTheirNormalsAgreeWithTheirWinding) {
  for (const Mesh& mesh :
       {cube(), tetrahedron(1), sphere({0, 0, 0}, 1, 2), torus(0.4, 5), cylinder(3, 7, 2, 2)}) {
    for (const Vec3d& point : probesAround(mesh)) {
      const Nearest nearest = nearestOn(mesh, point);
      if (nearest.distance > 1e-9) {
        ASSERT_NEAR(windingNumber(mesh, point), nearest.side < 0 ? 1 : 0, 1e-6) << point;
      }
    }
  }
}

TEST(Oracle, RejectsWrongDistances) {
  const Mesh square = boxFace({}, 5);
  const Vec3d point{2, 2, 1};
  const Vec3d corner{1, 1, 1};
  const double distance = std::sqrt(2.0);
  EXPECT_EQ(distanceFault(square, point, {distance, 0, corner}), "");
  EXPECT_NE(distanceFault(square, point, {distance + 1e-10, 0, corner}), "");
  EXPECT_NE(distanceFault(square, point, {distance, 1, corner}), "");
  EXPECT_NE(distanceFault(square, point, {distance, 0, Vec3d{3, 3, 1}}), "");
  EXPECT_NE(distanceFault(square, point, {distance, 0, corner}, 1), "");
  EXPECT_NE(distanceFault(square, point, {notANumber, -1, {}}), "");
}

TEST(Oracle, ExactRayIsTheLimitOfOneThatIsMoved) {
  const Mesh mesh = labelled({box({{0, 0, 0}, {2, 2, 2}}, 2), tetrahedron(3)});
  const RaySet rays = latticeRays(mesh, 500);
  const auto trianglesOf = [](const Crossings& crossings) {
    std::set<Index> ids;
    for (const Crossing& crossing : crossings) {
      ids.insert(crossing.triangle);
    }
    return ids;
  };
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const Ray moved{rays[i].origin + Vec3d{1e-3, 1e-6, 1e-9}, rays[i].direction};
    ASSERT_EQ(trianglesOf(exactCrossingsOf(mesh, rays[i])), trianglesOf(crossingsOf(mesh, moved)))
        << i;
  }
}

TEST(Oracle, RayThroughNestedCubesHasItsClosedForm) {
  const Mesh mesh = labelled({cube(0, 10), cube(4, 6)});
  const Ownership ownership(mesh);
  const std::vector<OwnedRun> runs =
      ownership.runs(exactCrossingsOf(mesh, {{-1, 5, 5}, {3, 0, 0}}), 2);
  EXPECT_EQ(runs.size(), 3U);
  EXPECT_TRUE(allClose(ownership.lengthsByBody(runs), {7, 2}, 1e-14));
}

TEST(Oracle, RejectsWrongNeighbors) {
  const Points points{{0, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {3.5, 0, 0}};
  const auto fault = [&](const NeighborQuestion& question, const NeighborAnswers& answers) {
    return neighborFault(points, question, 0, answers, 0);
  };
  EXPECT_EQ(fault(nearest(2), {{1}, {2}, {1}, {1}, {1.5 / pi}, {1, 2}}), "");
  EXPECT_NE(fault(nearest(2), {{1}, {2}, {1}, {1}, {1.5 / pi}, {2, 1}}), "");
  EXPECT_NE(fault(nearest(2), {{1 + 1e-10}, {}, {}, {}, {}, {}}), "");
  EXPECT_NE(fault(within(1), {{}, {0}, {}, {}, {}, {}}), "");
  EXPECT_NE(fault(within(1 - 1e-12), {{}, {2}, {}, {}, {}, {}}), "");
  EXPECT_EQ(fault(nearest(1, {4, 0, 0}), {{0.5}, {1}, {3}, {0.5}, {}, {3}}), "");
}

} // namespace
} // namespace octant::test
