// What the library says of each body: its kind, size, holes and number.
#include "mesh_fixture.h"

namespace octant::test {
namespace {

using From = Bodies::From;

class BodyFacts : public MeshFixture {
protected:
  std::vector<Body> bodiesOf(const Mesh& mesh, From from = From::Labels) const {
    return download(Scene(device(), placed(mesh), from).solids.bodies);
  }

  std::vector<Index> joinsOf(const std::vector<Mesh>& blocks,
                             const std::vector<Index>& families = {}) const {
    const Mesh mesh = placed(labelled(blocks));
    const Solids solids = findSolids(
        treeOf(device(), mesh), {From::Blocks, sourceOf(mesh.labels), mesh.bodyCount(), families});
    std::vector<Index> joins;
    for (const Body& body : download(solids.bodies)) {
      joins.push_back(body.joinedTo);
    }
    return joins;
  }

  /// In the units of the geometry as given.
  static double volumeOf(const Body& body) { return body.volume / std::pow(scaled(1), 3); }
  static double areaOf(const Body& body) { return body.area / std::pow(scaled(1), 2); }
  double volumeOf(const Mesh& mesh) const { return volumeOf(bodiesOf(mesh).at(0)); }
  static double tolerance() { return 20 * toleranceFor(1) / scaled(1); }
};
OCTANT_INSTANTIATE(BodyFacts, inEveryPlace);

TEST_P(BodyFacts, SolidSheetAndNothing) {
  Mesh line;
  line.add({2, 0, 0}, {3, 0, 0}, {4, 0, 0});
  const std::vector<Body> bodies =
      bodiesOf(labelled({Mesh{}, box({{0, 0, 0}, {1, 2, 3}}), line, boxFace({}, 5)}));
  ASSERT_EQ(bodies.size(), 4U);
  EXPECT_EQ(bodies[0].kind, Body::Kind::Nothing);
  EXPECT_EQ(bodies[0].firstTriangle, noIndex);
  EXPECT_EQ(bodies[1].kind, Body::Kind::Solid);
  EXPECT_EQ(bodies[1].firstTriangle, 0U);
  EXPECT_EQ(bodies[1].bounds.low, placed(Vec3d{0, 0, 0}));
  EXPECT_EQ(bodies[1].bounds.high, placed(Vec3d{1, 2, 3}));
  EXPECT_NEAR(volumeOf(bodies[1]), 6, tolerance());
  EXPECT_NEAR(areaOf(bodies[1]), 22, tolerance());
  EXPECT_EQ(bodies[2].kind, Body::Kind::Nothing);
  EXPECT_EQ(bodies[3].kind, Body::Kind::Sheet);
  EXPECT_EQ(bodies[3].firstTriangle, 13U);
  EXPECT_EQ(bodies[3].volume, 0);
  EXPECT_NEAR(areaOf(bodies[3]), 1, tolerance());
}

TEST_P(BodyFacts, VolumeSurvivesDamage) {
  const Mesh ring = mapped(torus(0.4, 9), tilt);
  const double volume = volumesOf(ring)[0];
  EXPECT_NEAR(volumeOf(reversed(ring)), volume, tolerance());
  EXPECT_NEAR(volumeOf(shuffled(soup(reversed(ring, every(3))))), volume, tolerance());
  EXPECT_NEAR(volumeOf(without(ring, every(50))), volume, tolerance());
  EXPECT_NEAR(volumeOf(soup(ring, 1e-6)), volume, 1e-4);
  EXPECT_NEAR(volumeOf(joined({ring, ring})), volume, tolerance());
}

TEST_P(BodyFacts, CongruentUnionsTieWhateverElseIsThere) {
  const Mesh pair = joined({cube(), cube(0.5, 1.5)});
  for (const double shift : {-0.1, 0.1, 0.3}) {
    const std::vector<Body> bodies =
        bodiesOf(labelled({pair, moved(pair, {shift, 0, 0}), sphere({9, 0, 0}, 2, 20)}));
    EXPECT_NEAR(volumeOf(bodies[1]), 1.875, 1e-3);
    EXPECT_EQ(bodies[0].rank, 0U);
    EXPECT_EQ(bodies[1].rank, 1U);
  }
}

TEST_P(BodyFacts, VolumeIsThatOfTheUnion) {
  EXPECT_NEAR(volumeOf(hollowCube()), 0.875, tolerance());
  EXPECT_NEAR(volumeOf(joined({hollowCube(), cube(0.4, 0.6)})), 0.883, tolerance());
  EXPECT_NEAR(volumeOf(joined({cube(), cube(0.25, 0.75)})), 1, tolerance());
  EXPECT_NEAR(volumeOf(joined({cube(), reversed(cubeAt({5, 0, 0}))})), 2, tolerance());
  for (const InnerFaces innerFaces : {InnerFaces::Once, InnerFaces::Twice}) {
    EXPECT_NEAR(volumeOf(voxels(lattice({2, 2, 1}, 1), innerFaces)), 4, tolerance());
  }
}

TEST_P(BodyFacts, VolumeOfShellsThatCutEachOtherIsClose) {
  const Mesh both = joined({cube(), cubeAt({0.5, 0.3, 0.6})});
  EXPECT_NEAR(volumeOf(both) / 1.86, 1, 2e-3);
  EXPECT_NEAR(volumeOf(mapped(both, tilt)) / 1.86, 1, 2e-3);
  EXPECT_NEAR(volumeOf(joined({cube(), cubeAt({0.5, 0, 0})})) / 1.5, 1, 2e-3);
}

TEST_P(BodyFacts, SmallBodyBesideAHugeOneKeepsItsDigits) {
  const std::vector<Body> bodies = bodiesOf(labelled({cube(-1e5, 1e5), tetrahedron(1)}));
  EXPECT_NEAR(volumeOf(bodies.at(1)), 1.0 / 6, tolerance());
  EXPECT_NEAR(areaOf(bodies.at(1)), 1.5 + std::sqrt(0.75), tolerance());
}

TEST_P(BodyFacts, HolesAreCountedAndCracksAreNot) {
  const Mesh whole = box({}, 4);
  const Mesh holed = without(whole, [](std::size_t id, Vec3d) { return id % 64 == 10; });
  const Mesh uneven = mapped(unevenBox({}, 6), tilt);
  std::vector<Index> counts;
  for (const Body& body :
       bodiesOf(labelled({whole, holed, soup(whole, 1e-6), soup(holed, 1e-6), uneven,
                          soup(uneven, 1e-6), without(cube(), every(12))}))) {
    counts.push_back(body.holeCount);
  }
  EXPECT_EQ(counts, (std::vector<Index>{0, 3, 0, 3, 0, 0, 1}));
}

TEST_P(BodyFacts, ShellsAreNumberedByTheirLowestTriangles) {
  std::vector<Mesh> cubes;
  for (const Vec3d& low : lattice({4, 3, 2}, 2)) {
    cubes.push_back(cubeAt(low));
  }
  Mesh mesh = shuffled(joined(cubes));
  Points seen;
  std::vector<std::int32_t> expected;
  for (std::size_t id = 0; id < mesh.triangles.size(); ++id) {
    const Vec3d site = snapped(mesh.centroid(id) - Vec3d{0.5, 0.5, 0.5}, 2);
    expected.push_back(std::find(seen.begin(), seen.end(), site) - seen.begin());
    if (std::count(seen.begin(), seen.end(), site) == 0) {
      seen.push_back(site);
    }
  }
  mesh.add({0, 0, 0}, {1, 0, 0}, {0, notANumber, 0});
  expected.push_back(-1);
  const Scene scene(device(), placed(mesh), From::Shells);
  EXPECT_TRUE(identical(download(bodiesOfTriangles(scene.tree, scene.solids)), expected));
  EXPECT_EQ(scene.solids.bodies.size(), cubes.size());
}

TEST_P(BodyFacts, JoinedBlocksAreOneBody) {
  std::vector<Mesh> blocks = boxFaces({}, 2);
  blocks.insert(blocks.begin(), cubeAt({1, 0, 0}));
  EXPECT_EQ(joinsOf(blocks), (std::vector<Index>{0, 1, 1, 1, 1, 1, 1}));

  const Mesh mesh = labelled(blocks);
  const Scene scene(device(), placed(mesh), From::Blocks);
  const std::vector<Body> bodies = download(scene.solids.bodies);
  EXPECT_NEAR(volumeOf(bodies.at(1)), 1, tolerance());
  EXPECT_NEAR(areaOf(bodies.at(1)), 6, tolerance());
  EXPECT_EQ(bodies.at(1).holeCount, 0U);
  EXPECT_EQ(bodies.at(2).kind, Body::Kind::Nothing);
  EXPECT_EQ(download(bodiesOfTriangles(scene.tree, scene.solids)).back(), 1);
}

TEST_P(BodyFacts, OnlyBlocksOfOneFamilyJoin) {
  EXPECT_EQ(joinsOf(boxFaces({}), {0, 0, 0, 0, 0, 1}), (std::vector<Index>{0, 0, 0, 0, 0, 5}));

  std::vector<Mesh> patches = boxFaces({});
  for (const Mesh& face : boxFaces({{1, 0, 0}, {2, 1, 1}})) {
    patches.push_back(face);
  }
  EXPECT_EQ(joinsOf(patches, {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1}),
            (std::vector<Index>{0, 0, 0, 0, 0, 0, 6, 6, 6, 6, 6, 6}));
}

TEST_P(BodyFacts, BlocksThatShareLittleOfTheirOpenEdgesStayApart) {
  const Mesh strip = boxFace({{0, 0, 0}, {20, 1, 0}}, 5);
  EXPECT_EQ(joinsOf({strip, moved(strip, {20, 0, 0})}), (std::vector<Index>{0, 1}));
  const Mesh open = without(cube(), [](std::size_t id, Vec3d) { return id >= 10; });
  EXPECT_EQ(joinsOf({open, moved(open, {1, 0, 0})}), (std::vector<Index>{0, 1}));
}

TEST_P(BodyFacts, SmallPatchJoinsTheBlockThatItCloses) {
  const Mesh whole = box({}, 8);
  const auto only = [&](std::size_t kept) {
    return without(whole, [=](std::size_t id, Vec3d) { return id != kept; });
  };
  const Mesh rest = without(whole, [](std::size_t id, Vec3d) { return id == 20 || id == 300; });
  EXPECT_EQ(joinsOf({only(20), rest, only(300)}), (std::vector<Index>{0, 0, 0}));
}

} // namespace
} // namespace octant::test
