// Several shells: cavities, unions, and what makes them bodies.
#include <set>

#include "mesh_fixture.h"
#include "support/random.h"

namespace octant::test {
namespace {

using From = Bodies::From;

class Shells : public MeshFixture {};
OCTANT_INSTANTIATE(Shells, inEveryPlace);

TEST_P(Shells, InnerShellFacingInwardIsACavity) {
  EXPECT_TRUE(encloses(hollowCube(), {hollowCube()}));
  EXPECT_TRUE(hasDistances(hollowCube(), {{0.5, 0.5, 0.5}, {0.1, 0.5, 0.5}}, {0.25, -0.1}));
}

TEST_P(Shells, InnerShellFacingTheSameWayIsSolid) {
  const Mesh nested = joined({cube(), cube(0.25, 0.75)});
  EXPECT_TRUE(encloses(nested, {cube()}));
  EXPECT_TRUE(encloses(reversed(nested), {cube()}));
}

TEST_P(Shells, CavitySurvivesReversal) {
  EXPECT_TRUE(encloses(reversed(hollowCube()), {hollowCube()}));
  EXPECT_TRUE(encloses(soup(reversed(hollowCube(), every(3))), {hollowCube()}));
}

TEST_P(Shells, FacingGoesByAreaAndNotByCount) {
  const Mesh slot = box({{0.1, 0.1, 0.45}, {0.9, 0.9, 0.55}});
  const Mesh sidesReversed = reversed(slot, [](std::size_t id, Vec3d) { return id < 8; });
  EXPECT_TRUE(encloses(joined({cube(), sidesReversed}), {cube()}));
  EXPECT_TRUE(
      encloses(joined({cube(), reversed(sidesReversed)}), {joined({cube(), reversed(slot)})}));
}

TEST_P(Shells, ThinWall) {
  const Mesh mesh = joined({cube(), reversed(cube(1e-4, 1 - 1e-4))});
  EXPECT_TRUE(behavesAs(mesh, {{mesh}, {}},
                        concatenated({probesAround(mesh), sampleSurface(mesh, 400, 1e-4)})));
}

TEST_P(Shells, IslandInACavity) {
  const Mesh mesh = joined({hollowCube(), cube(0.4, 0.6)});
  EXPECT_TRUE(encloses(mesh, {mesh}));
  EXPECT_TRUE(encloses(reversed(mesh), {mesh}));
}

TEST_P(Shells, EachOutermostShellFacesOutward) {
  const Mesh other = mapped(hollowCube(), [](Vec3d p) { return p + Vec3d{2, 0, 0}; });
  EXPECT_TRUE(encloses(joined({hollowCube(), reversed(other)}), {hollowCube(), other}));
}

TEST_P(Shells, ShellInTheHoleOfARingIsNotEnclosed) {
  const Mesh ring = torus(0.4, 6);
  const Mesh hub = cube(-0.2, 0.2);
  EXPECT_TRUE(encloses(joined({ring, reversed(hub)}), {ring, hub}));
}

TEST_P(Shells, OverlappingShellsAreAUnion) {
  const Mesh other = cubeAt({0.5, 0.3, 0.6});
  EXPECT_TRUE(encloses(joined({cube(), other}), {cube(), other}));
  EXPECT_TRUE(encloses(reversed(joined({cube(), other})), {cube(), other}));
}

TEST_P(Shells, OverlappingShellIsNotACavity) {
  const Mesh other = cubeAt({0.5, 0.3, 0.6});
  EXPECT_TRUE(encloses(joined({cube(), reversed(other)}), {cube(), other}));
}

TEST_P(Shells, OverlappingShellsWithCoplanarFaces) {
  const Mesh other = cubeAt({0.5, 0, 0});
  EXPECT_TRUE(encloses(joined({cube(), other}), {cube(), other}));
}

TEST_P(Shells, CubesThatShareAFace) {
  const Points cells{{0, 0, 0}, {1, 0, 0}};
  const Mesh both = box({{0, 0, 0}, {2, 1, 1}});
  EXPECT_TRUE(encloses(welded(voxels(cells, InnerFaces::Twice)), {both}));
  EXPECT_TRUE(encloses(soup(voxels(cells, InnerFaces::Twice)), {both}));
  EXPECT_TRUE(encloses(voxels(cells, InnerFaces::Once), {both}));
}

TEST_P(Shells, CubesThatShareAFaceCutAlongOtherDiagonals) {
  const Mesh turned = mapped(cube(), [](Vec3d p) { return Vec3d{p.x + 1, 1 - p.z, p.y}; });
  const Mesh both = joined({cube(), turned});
  EXPECT_TRUE(encloses(both, {both}));
  EXPECT_TRUE(encloses(mapped(both, tilt), {mapped(both, tilt)}));
}

TEST_P(Shells, CubesThatShareAnEdgeOrACorner) {
  const std::vector<Mesh> cubes{cube(), cubeAt({1, 1, 0}), cubeAt({2, 2, 1})};
  EXPECT_TRUE(encloses(joined(cubes), cubes));
  EXPECT_TRUE(encloses(joined({cubes[0], reversed(cubes[1]), cubes[2]}), cubes));
}

TEST_P(Shells, VoxelBlockWithInnerFaces) {
  for (const InnerFaces innerFaces : {InnerFaces::Once, InnerFaces::Twice}) {
    const Mesh block = voxels(lattice({3, 3, 3}, 1), innerFaces);
    EXPECT_TRUE(encloses(block, {cube(0, 3)}));
    EXPECT_TRUE(encloses(mapped(block, tilt), {mapped(cube(0, 3), tilt)}));
  }
}

TEST_P(Shells, ScatteredVoxelsWithInnerFaces) {
  // Two layers cannot enclose an empty cell, which faces stored once would leave undefined.
  Points cells = shuffled(lattice({4, 3, 2}, 1));
  cells.resize(14);
  const Mesh clean = voxels(cells, InnerFaces::Twice);
  EXPECT_TRUE(encloses(shuffled(clean), {clean}));
  EXPECT_TRUE(encloses(shuffled(voxels(cells, InnerFaces::Once)), {clean}));
}

class Grouping : public MeshFixture {};
OCTANT_INSTANTIATE(Grouping, inEveryPlace);

TEST_P(Grouping, UnlabelledShellsAreOneBody) {
  const Mesh mesh = joined({cube(), cubeAt({2, 0, 0}), cubeAt({4, 0, 0})});
  EXPECT_TRUE(hasBodies(mesh, {1, 0}));
  EXPECT_TRUE(hasBodies(mesh, {3, 0}, From::Shells));
}

TEST_P(Grouping, OneBodyIsNoCavityInAnother) {
  const Mesh mesh = labelled({cube(), reversed(cube(0.25, 0.75))});
  for (const From from : {From::Labels, From::Blocks, From::Shells}) {
    EXPECT_TRUE(hasBodies(mesh, {2, 0}, from));
    EXPECT_TRUE(encloses(mesh, {cube()}, from));
  }
}

TEST_P(Grouping, BodyFillsPartOfAnothersCavity) {
  const Mesh insert = box({{0.25, 0.25, 0.25}, {0.75, 0.75, 0.5}});
  EXPECT_TRUE(encloses(labelled({hollowCube(), reversed(insert)}), {hollowCube(), insert}));
}

TEST_P(Grouping, BodyWhereAnothersCavitiesOverlap) {
  // The outer body winds by -1 there, which must not cancel the inner one's 1.
  const Mesh porous = joined({cube(), reversed(cube(0.1, 0.7)), reversed(cube(0.3, 0.9))});
  EXPECT_TRUE(encloses(labelled({porous, cube(0.4, 0.6)}), {porous, cube(0.4, 0.6)}));
}

TEST_P(Grouping, BodiesThatShareAFaceStayApart) {
  const std::vector<Mesh> cubes{cube(), cubeAt({1, 0, 0})};
  const Mesh mesh = labelled({cubes[0], reversed(cubes[1])});
  for (const From from : {From::Labels, From::Blocks}) {
    EXPECT_TRUE(hasBodies(mesh, {2, 0}, from));
    EXPECT_TRUE(encloses(mesh, cubes, from));
  }
}

TEST_P(Grouping, LabelWithoutAreaIsNotCounted) {
  Mesh line;
  line.add({2, 0, 0}, {3, 0, 0}, {4, 0, 0});
  EXPECT_TRUE(hasBodies(labelled({Mesh{}, line, cube()}), {1, 0}));
}

TEST_P(Grouping, BlocksThatCloseEachOtherAreOneBody) {
  std::vector<Mesh> patches = boxFaces({}, 2);
  patches[1] = reversed(patches[1]);
  const Mesh mesh = labelled(patches);
  EXPECT_TRUE(hasBodies(mesh, {1, 0}, From::Blocks));
  EXPECT_TRUE(encloses(mesh, {cube()}, From::Blocks));
  EXPECT_TRUE(hasBodies(mesh, {0, 6}, From::Labels));
}

TEST_P(Grouping, BlocksCloseEachOtherAcrossCracks) {
  std::vector<Mesh> patches = boxFaces({}, 2);
  for (Mesh& each : patches) {
    each = soup(each, 1e-7);
  }
  const Mesh mesh = labelled(patches);
  EXPECT_TRUE(hasBodies(mesh, {1, 0}, From::Blocks));
  EXPECT_TRUE(
      behavesAs(mesh, {{cube()}, {}, 1e-6}, probesAround(cube()), {Sign::Inside, From::Blocks}));
}

TEST_P(Grouping, JoinedBlocksTakeTheLowestNumber) {
  std::vector<Mesh> blocks{cubeAt({4, 0, 0})};
  for (int face = 0; face < 6; ++face) {
    blocks.push_back(boxFace({}, face));
    blocks.push_back(boxFace({{2, 0, 0}, {3, 1, 1}}, 5 - face));
  }
  const Mesh mesh = placed(labelled(blocks));
  const Solids solids = solidsOf(treeOf(device(), mesh), mesh, From::Blocks);
  const std::vector<Shell> shells = download(solids.shells);
  std::set<Index> bodies;
  for (const Facet& facet : download(solids.facets)) {
    bodies.insert(shells.at(facet.shell()).body);
  }
  EXPECT_EQ(bodies, (std::set<Index>{0, 1, 2}));
}

TEST_P(Grouping, WindingNumbersOfHoledBodiesDoNotAddUp) {
  // Between the two mouths each winds by less than a half, and together by more.
  const Mesh lower = without(cube(), [](std::size_t id, Vec3d) { return id >= 10; });
  const Mesh upper = reversed(mapped(lower, [](Vec3d p) { return Vec3d{p.x, p.y, 2.1 - p.z}; }));
  const Points gap = uniformCloud(400, {{0, 0, 0.9}, {1, 1, 1.2}});
  EXPECT_TRUE(behavesAs(labelled({lower, upper}), {{lower, upper}, {}}, gap));
  EXPECT_TRUE(behavesAs(joined({lower, upper}), {{joined({lower, upper})}, {}}, gap));
}

TEST_P(Grouping, CracksAreMeasuredAgainstTheirOwnBody) {
  const Mesh grain = mapped(tetrahedron(1), [](Vec3d p) { return tilt(p) + Vec3d{0, 0, 3}; });
  const Mesh ground = box({{-1e6, -1e6, -1}, {1e6, 1e6, 0}});
  const Mesh mesh = labelled({ground, soup(reversed(grain, every(3)), 1e-6)});
  EXPECT_TRUE(behavesAs(mesh, {{grain}, {}, 5e-6}, probesAround(grain)));
}

TEST_P(Grouping, ManyOverlappingBodies) {
  Random random(3);
  std::vector<Mesh> clean;
  std::vector<Mesh> given;
  for (int i = 0; i < 40; ++i) {
    const Vec3d corner = random.inBox({0, 0, 0}, {2, 2, 2});
    clean.push_back(mapped(tetrahedron(1.5), [&](Vec3d p) { return p + corner; }));
    given.push_back(reversed(clean.back(), every(1 + random.below(3))));
  }
  EXPECT_TRUE(hasBodies(labelled(given), {40, 0}));
  EXPECT_TRUE(encloses(labelled(given), clean));
}

} // namespace
} // namespace octant::test
