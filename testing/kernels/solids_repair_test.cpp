// One solid, damaged in the ways that users' meshes are.
#include "mesh_fixture.h"

namespace octant::test {
namespace {

class Repair : public MeshFixture {};
OCTANT_INSTANTIATE(Repair, inEveryPlace);

Mesh wedge() { return prism({{0, 0, 0}, {1, -0.05, 0}, {1, 0.05, 0}}, {{0, 1, 2}}); }

/// One of the two triangles on the sharp edge is split at the middle of that edge.
Mesh wedgeWithTJunction() {
  Mesh mesh = without(wedge(), [](std::size_t id, Vec3d /*centroid*/) { return id == 1; });
  mesh.add({0, 0, 0}, {1, -0.05, 1}, {0, 0, 0.5});
  mesh.add({0, 0, 0.5}, {1, -0.05, 1}, {0, 0, 1});
  return mesh;
}

/// Mostly beyond the sharp edge, where the nearest normal misleads.
Points wedgeProbes() {
  return concatenated({probesAround(wedge()), uniformCloud(300, {{-0.2, -0.2, 0}, {0.1, 0.2, 1}})});
}

/// Removes the triangles within `radius` of any of the centres.
Mesh pierced(const Mesh& mesh, const Points& centres, double radius) {
  return without(mesh, [&](std::size_t /*id*/, Vec3d centroid) {
    return std::any_of(centres.begin(), centres.end(),
                       [&](Vec3d centre) { return length(centroid - centre) < radius; });
  });
}

TEST_P(Repair, TetrahedronWithOrWithoutSharedVertices) {
  const double expected = std::sqrt(2.0625);
  for (const Sign sign : {Sign::Automatic, Sign::Inside, Sign::Normal}) {
    EXPECT_TRUE(hasDistances(tetrahedron(2), {{3, 1, 0.25}}, {expected}, sign));
    EXPECT_TRUE(hasDistances(soup(tetrahedron(2)), {{3, 1, 0.25}}, {expected}, sign));
  }
}

TEST_P(Repair, WedgeAsASoup) {
  EXPECT_TRUE(behavesAs(soup(wedge()), {{wedge()}, {}}, wedgeProbes()));
}

TEST_P(Repair, WedgeWithJitteredVertices) {
  EXPECT_TRUE(behavesAs(soup(wedge(), 1e-7), {{wedge()}, {}, 1e-6}, wedgeProbes()));
}

TEST_P(Repair, WedgeWithATJunction) {
  EXPECT_TRUE(behavesAs(wedgeWithTJunction(), {{wedge()}, {}}, wedgeProbes()));
}

TEST_P(Repair, WedgeWithATJunctionClosedByAZeroAreaTriangle) {
  Mesh mesh = wedgeWithTJunction();
  mesh.add({0, 0, 0}, {0, 0, 0.5}, {0, 0, 1});
  EXPECT_TRUE(behavesAs(mesh, {{wedge()}, {}}, wedgeProbes()));
}

TEST_P(Repair, ReversedTriangles) {
  EXPECT_TRUE(encloses(reversed(cube()), {cube()}));
  EXPECT_TRUE(encloses(reversed(cube(), every(3)), {cube()}));
  EXPECT_TRUE(encloses(reversed(cube(), every(2)), {cube()}));
}

TEST_P(Repair, CrackedAndPartlyReversedSoup) {
  const Mesh clean = torus(0.4, 6);
  const Mesh mesh = shuffled(soup(reversed(clean, every(3)), 2e-6));
  EXPECT_TRUE(behavesAs(mesh, {{clean}, {}, 1e-5}, probesAround(clean)));
  EXPECT_TRUE(hasBodies(mesh, {1, 0}));
}

TEST_P(Repair, NormalSignFollowsTheRepairedSurface) {
  for (const Mesh& clean : {wedge(), torus(0.4, 5)}) {
    const Mesh mesh = soup(reversed(reversed(clean), every(4)));
    EXPECT_TRUE(behavesAs(mesh, {{clean}, {}}, probesAround(clean), {Sign::Normal}));
  }
}

TEST_P(Repair, TrianglesWithoutAreaChangeNothing) {
  Mesh mesh;
  mesh.add({0, 0, 0}, {0, 0, 0}, {1, 1, 1});
  mesh.add({0.5, 0.5, 0.5}, {0.5, 0.5, 0.5}, {0.5, 0.5, 0.5});
  mesh.add({0, 0, 0}, {0.5, 0, 0}, {1, 0, 0});
  mesh.add({-0.25, 0.5, 0.25}, {0.5, 0.5, 0.25}, {1.25, 0.5, 0.25});
  mesh.triangles.push_back({0, 0, 2});
  EXPECT_TRUE(encloses(joined({mesh, cube()}), {cube()}));
}

TEST_P(Repair, TrianglesWithUnusableVerticesAreCountedAndSkipped) {
  Mesh mesh;
  for (const double bad : {notANumber, infinity, -infinity}) {
    mesh.add({0, 0, 0}, {1, 0, 0}, {0.5, bad, 0.5});
  }
  mesh = joined({mesh, cube()});
  EXPECT_TRUE(encloses(mesh, {cube()}));
  const TriangleTree tree = treeOf(device(), placed(mesh));
  EXPECT_EQ(tree.unusableCount(), 3U);
  EXPECT_EQ(tree.size(), 12U);
}

TEST_P(Repair, UnusedFarVertexChangesNothing) {
  Mesh mesh = reversed(cube(), every(3));
  mesh.vertices.push_back({1e30, 0, 0});
  EXPECT_TRUE(encloses(mesh, {cube()}));
}

TEST_P(Repair, FarStrayTriangleChangesNothing) {
  const Mesh ball = sphere({0, 0, 0}, 1, 3);
  Mesh mesh = soup(reversed(ball, every(3)));
  mesh.add({1e9, 0, 0}, {1e9, 0.1, 0}, {1e9, 0, 0.1});
  EXPECT_TRUE(encloses(mesh, {ball}));
}

TEST_P(Repair, ConcavePrism) {
  const Mesh mesh = prism(
      {{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {2, 3, 0}, {2, 1, 0}, {1, 1, 0}, {1, 3, 0}, {0, 3, 0}},
      {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {0, 4, 5}, {0, 5, 7}, {5, 6, 7}});
  EXPECT_TRUE(hasDistances(mesh, {{1.5, 2, 0.5}, {0.25, 2, 0.5}}, {0.5, -0.25}));
  EXPECT_TRUE(encloses(soup(mesh), {mesh}));
}

TEST_P(Repair, DoubledFaces) {
  EXPECT_TRUE(encloses(joined({cube(), cube()}), {cube()}));
  EXPECT_TRUE(encloses(joined({cube(), cube(), cube()}), {cube()}));
  EXPECT_TRUE(encloses(joined({cube(), without(cube(), every(3))}), {cube()}));
}

TEST_P(Repair, DoubleSidedFaces) {
  EXPECT_TRUE(encloses(joined({cube(), reversed(cube())}), {cube()}));
  EXPECT_TRUE(encloses(joined({reversed(boxFace({}, 3)), cube()}), {cube()}));
}

TEST_P(Repair, FinBoundsNothing) {
  Mesh mesh = cube();
  mesh.add({1, 0, 0}, {1, 0, 1}, {1.2, -0.2, 0.5});
  mesh.add({0, 0, 0}, {0, 0, 1}, {0.3, 0.3, 0.5});
  EXPECT_TRUE(encloses(mesh, {cube()}));
}

TEST_P(Repair, FacesMeshedAtDifferentResolutions) {
  std::vector<Mesh> faces;
  for (const Index steps : {1, 2, 3, 5, 4, 1}) {
    faces.push_back(boxFace({}, static_cast<int>(faces.size()), steps));
  }
  EXPECT_TRUE(encloses(joined(faces), {cube()}));
  EXPECT_TRUE(hasBodies(joined(faces), {1, 0}));
  EXPECT_TRUE(encloses(reversed(joined(faces)), {cube()}));

  faces[3] = reversed(faces[3]);
  EXPECT_TRUE(encloses(joined(faces), {cube()}));
  EXPECT_TRUE(encloses(mapped(joined(faces), tilt), {mapped(cube(), tilt)}));
}

TEST_P(Repair, GridPointsOnEdgesPlanesAndDiagonals) {
  const Points grid = gridOver(Bounds{}.padded(0.25), 13);
  EXPECT_TRUE(behavesAs(box({}, 2), {{cube()}, {}}, grid));

  // Every plane of the grid cuts the octahedron through corners or along edges.
  const Mesh octahedron = mapped(box({{-1, -1, -1}, {1, 1, 1}}, 2), [](Vec3d p) {
    return p * (1 / dot(magnitudes(p), {1, 1, 1}));
  });
  EXPECT_TRUE(behavesAs(octahedron, {{octahedron}, {}}, gridOver({{-1, -1, -1}, {1, 1, 1}}, 9)));
}

TEST_P(Repair, CubeLessOneTriangle) {
  for (const std::size_t missing : {0, 3, 6, 11}) {
    const Mesh mesh = without(cube(), [&](std::size_t id, Vec3d) { return id == missing; });
    EXPECT_TRUE(encloses(mesh, {mesh})) << missing;
  }
}

TEST_P(Repair, CubeLessOneFaceIsASolid) {
  std::vector<Mesh> faces = boxFaces({});
  faces.pop_back();
  const Mesh mesh = joined(faces);
  EXPECT_TRUE(hasBodies(mesh, {1, 0}));
  EXPECT_TRUE(encloses(reversed(mesh), {mesh}));
}

TEST_P(Repair, GridPointsInThePlanesOfHoles) {
  // Each hole lowers the winding number in the other's plane to below a half.
  const Mesh tube =
      without(box({{0, 0, 0}, {1, 1, 3}}), [](std::size_t id, Vec3d) { return id >= 8; });
  const Points grid = gridOver({{-0.25, -0.25, -0.75}, {1.25, 1.25, 3.75}}, 13);
  EXPECT_TRUE(behavesAs(tube, {{tube}, {}}, grid));
}

TEST_P(Repair, LargeHoleRoundACorner) {
  const Mesh mesh = pierced(box({}, 4), {{1, 1, 1}}, 0.7);
  const Points nearHole = uniformCloud(400, {{0.3, 0.3, 0.3}, {1.1, 1.1, 1.1}});
  EXPECT_TRUE(behavesAs(reversed(mesh, every(5)), {{mesh}, {}}, nearHole));
}

TEST_P(Repair, ManySmallHoles) {
  const Mesh ball = sphere({0, 0, 0}, 1, 5);
  const Mesh mesh = without(ball, every(11));
  const Mesh holes = without(ball, [](std::size_t id, Vec3d) { return id % 11 != 0; });
  EXPECT_TRUE(behavesAs(mesh, {{mesh}, {}}, sampleSurface(holes, 400, 0.01)));
}

TEST_P(Repair, HoleThroughBothWallsOfAHollowBall) {
  const Mesh hollow = joined({sphere({0, 0, 0}, 1, 4), reversed(sphere({0, 0, 0}, 0.8, 4))});
  const Mesh mesh = pierced(hollow, {{0, 0, 0.9}}, 0.4);
  EXPECT_TRUE(behavesAs(mesh, {{mesh}, {}}, uniformCloud(400, {{-0.7, -0.7, 0}, {0.7, 0.7, 1.1}})));
}

} // namespace
} // namespace octant::test
