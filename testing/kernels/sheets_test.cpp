// Open surfaces, which have a side but no inside.
#include "mesh_fixture.h"

namespace octant::test {
namespace {

Mesh hemisphere() {
  return without(sphere({0, 0, 0}, 1, 4),
                 [](std::size_t, Vec3d centroid) { return centroid.z < 0; });
}

Mesh hills() {
  return terrain(8, [](double x, double y) { return 0.2 * std::sin(7 * x) * std::cos(5 * y); });
}

class Sheets : public MeshFixture {
protected:
  testing::AssertionResult hasSidesOf(const Mesh& mesh, const Mesh& clean) const {
    return behavesAs(mesh, {{}, clean}, probesAround(clean));
  }
};
OCTANT_INSTANTIATE(Sheets, inEveryPlace);

TEST_P(Sheets, SquareIsPositiveOnTheSideItFaces) {
  const Mesh square = terrain(1, [](double, double) { return 0; });
  const Points points{{0.5, 0.5, 0.1}, {0.5, 0.5, -0.1}, {1.3, 0.5, -0.4}};
  EXPECT_TRUE(hasDistances(square, points, {0.1, -0.1, -0.5}));
  EXPECT_TRUE(hasDistances(square, points, {0.1, -0.1, -0.5}, Sign::Normal));
  EXPECT_TRUE(hasDistances(square, points, {0.1, 0.1, 0.5}, Sign::Inside));
  EXPECT_TRUE(hasDistances(reversed(square), points, {-0.1, 0.1, 0.5}));
}

TEST_P(Sheets, Terrain) {
  EXPECT_TRUE(hasBodies(hills(), {0, 1}));
  EXPECT_TRUE(hasSidesOf(hills(), hills()));
}

TEST_P(Sheets, TerrainAsAPartlyReversedSoup) {
  EXPECT_TRUE(hasSidesOf(shuffled(soup(reversed(hills(), every(3)))), hills()));
}

TEST_P(Sheets, CrackedTerrain) {
  const Points probes = uniformCloud(500, {{0.1, 0.1, -0.3}, {0.9, 0.9, 0.3}});
  EXPECT_TRUE(behavesAs(soup(reversed(hills(), every(3)), 1e-7), {{}, hills(), 1e-6}, probes));
}

TEST_P(Sheets, HemisphereIsNeverTurnedOutward) {
  EXPECT_TRUE(hasBodies(hemisphere(), {0, 1}));
  EXPECT_TRUE(hasSidesOf(hemisphere(), hemisphere()));
  EXPECT_TRUE(hasSidesOf(reversed(hemisphere()), reversed(hemisphere())));
}

TEST_P(Sheets, HemisphereHasNoInside) {
  EXPECT_TRUE(behavesAs(hemisphere(), {}, probesAround(hemisphere()), {Sign::Inside}));
}

TEST_P(Sheets, SharpCrease) {
  const Mesh ridge = terrain(4, [](double x, double) { return -3 * std::abs(x - 0.5); });
  EXPECT_TRUE(hasSidesOf(ridge, ridge));
  EXPECT_TRUE(hasSidesOf(soup(reversed(ridge)), reversed(ridge)));
}

TEST_P(Sheets, SharpSaddle) {
  const Mesh saddle =
      terrain(2, [](double x, double y) { return 2 * (std::abs(x - 0.5) - std::abs(y - 0.5)); });
  EXPECT_TRUE(hasSidesOf(saddle, saddle));
}

TEST_P(Sheets, PeakWeighsItsFacesByAngle) {
  // Counting triangles instead would let the finely cut face outvote the others.
  const Vec3d peak{0, 0, 1.2};
  Mesh mesh;
  mesh.add({0.5, 0.8, 0}, {-1, 0, 0}, peak);
  mesh.add({-1, 0, 0}, {0.5, -0.8, 0}, peak);
  for (int i = -20; i < 20; ++i) {
    mesh.add({0.5, 0.8 * (i / 20.0), 0}, {0.5, 0.8 * ((i + 1) / 20.0), 0}, peak);
  }
  EXPECT_TRUE(behavesAs(mesh, {{}, mesh}, uniformCloud(400, {{-1, -1, 1}, {1, 1, 2}})));
}

TEST_P(Sheets, OpenLoopsMustSpanAQuarterOfTheArea) {
  // The two ends span 2 and the walls 4 times the height, though the ends' vector areas cancel.
  const auto tube = [](double height) {
    return without(box({{0, 0, 0}, {1, 1, height}}), [](std::size_t id, Vec3d) { return id >= 8; });
  };
  EXPECT_TRUE(hasBodies(tube(1.9), {0, 1}));
  EXPECT_TRUE(hasBodies(tube(2.1), {1, 0}));
}

TEST_P(Sheets, SolidSunkIntoASheet) {
  const Mesh rock = box({{0.3, 0.3, -0.3}, {0.6, 0.7, 0.3}});
  const Mesh mesh = labelled({hills(), reversed(rock)});
  EXPECT_TRUE(hasBodies(mesh, {1, 1}));
  for (const Sign sign : {Sign::Automatic, Sign::Inside}) {
    EXPECT_TRUE(behavesAs(mesh, {{rock}, hills()}, probesAround(mesh), {sign}));
  }
}

} // namespace
} // namespace octant::test
