// Parts that share edges or faces in one mesh, where its shells are the bodies.
#include "inspection/mesh_check.h"
#include "mesh_fixture.h"
#include "support/random.h"

namespace octant::test {
namespace {

using From = Bodies::From;

/// A unit cube whose faces are cut along other diagonals for each `variant`.
Mesh cubeVariant(Vec3d low, Index variant, Index steps = 1) {
  return mapped(box({}, steps), [=](Vec3d at) {
    for (Index turn = 0; turn < variant; ++turn) {
      at = turn % 2 == 0 ? Vec3d{at.x, 1 - at.z, at.y} : Vec3d{1 - at.y, at.x, at.z};
    }
    return at + low;
  });
}

/// Shuffled, with its labels.
Mesh mixed(Mesh mesh) {
  Random(1).shuffle(mesh.triangles);
  Random(1).shuffle(mesh.labels);
  return mesh;
}

class Parts : public MeshFixture {
protected:
  /// Whether each of the labelled unit cubes is a sound solid of its own.
  testing::AssertionResult areFound(const Mesh& cubes, bool asFloat = false) const {
    const Mesh mesh = placed(cubes);
    const TriangleTree tree = asFloat ? TriangleTree(device(), sourceOf(narrowed(mesh.vertices)),
                                                     sourceOf(mesh.triangles))
                                      : treeOf(device(), mesh);
    const Solids solids = findSolids(tree, {From::Shells, {}, 1, {}});
    if (solids.solidCount != *std::max_element(mesh.labels.begin(), mesh.labels.end()) + 1 ||
        !solids.caps.facets.empty()) {
      return verdict(describe(solids.solidCount, " solids, ", solids.caps.facets.size(), " caps"));
    }
    const std::vector<Body> bodies = download(solids.bodies);
    std::vector<Flaws> flaws;
    std::vector<std::int32_t> shells;
    const std::size_t size = mesh.triangles.size();
    checkMesh(tree, solids, {collectInto(flaws, size), collectInto(shells, size)});
    for (std::size_t id = 0; id < size; ++id) {
      const Body& body = bodies[shells[id]];
      const double volume = body.volume / std::pow(scaled(1), 3);
      const double area = body.area / std::pow(scaled(1), 2);
      if (mesh.labels[id] != mesh.labels[body.firstTriangle] || std::fabs(volume - 1) > 1e-4 ||
          std::fabs(area - 6) > 1e-4 || (flaws[id] & ~flaw::flipped) != 0) {
        return verdict(describe("triangle ", id, " with flaws ", int{flaws[id]},
                                " in a body of volume ", volume, " and area ", area));
      }
    }
    return verdict("");
  }
};
OCTANT_INSTANTIATE(Parts, inEveryPlace);

TEST_P(Parts, CubesThatShareAFaceOrAnEdge) {
  for (const Vec3d low : {Vec3d{1, 0, 0}, Vec3d{0, -1, 0}, Vec3d{1, 1, 0}}) {
    for (Index variant = 0; variant < 3; ++variant) {
      const Mesh both = labelled({cube(), cubeVariant(low, variant)});
      EXPECT_TRUE(areFound(both)) << variant;
      EXPECT_TRUE(areFound(mixed(both))) << variant;
      EXPECT_TRUE(areFound(reversed(both))) << variant;
      EXPECT_TRUE(encloses(both, {both}, From::Shells)) << variant;
      EXPECT_TRUE(hasBodies(joined({cube(), cubeVariant(low, variant)}), {1, 0}));
    }
  }
}

TEST_P(Parts, PackedCubesAlsoTiltedAndRounded) {
  const bool fitsFloat = placed(Vec3d{0, 0, 0}) == Vec3d{0, 0, 0};
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Random random(seed);
    std::vector<Mesh> cubes;
    for (const Vec3d low : lattice({3, 3, 3}, 1)) {
      if (seed < 2 || random.below(3) != 0) {
        cubes.push_back(cubeVariant(low, random.below(5), 1 + seed % 2));
      }
    }
    const Mesh mesh = mixed(labelled(cubes));
    EXPECT_TRUE(areFound(mesh)) << seed;
    EXPECT_TRUE(areFound(mapped(mesh, tilt), fitsFloat)) << seed;
  }
}

TEST_P(Parts, AHoleStaysWithItsPart) {
  const Mesh holed = without(box({}, 4), [](std::size_t /*id*/, Vec3d centroid) {
    return largestMagnitude(centroid - Vec3d{0, 0.5, 0.5}) < 0.25;
  });
  const Mesh mesh = placed(joined({holed, box({{1, 0, 0}, {2, 1, 1}}, 4)}));
  const std::vector<Body> bodies = download(Scene(device(), mesh, From::Shells).solids.bodies);
  ASSERT_EQ(bodies.size(), 2U);
  EXPECT_EQ(bodies[0].holeCount, 1U);
  EXPECT_EQ(bodies[1].holeCount, 0U);
  EXPECT_NEAR(bodies[0].volume / bodies[1].volume, 1, 1e-6);
}

TEST_P(Parts, WhatDoesNotCloseByItselfStaysTogether) {
  const Mesh rooms = voxels({{0, 0, 0}, {1, 0, 0}}, InnerFaces::Once);
  EXPECT_TRUE(hasBodies(rooms, {1, 0}, From::Shells));
  EXPECT_TRUE(hasBodies(joined({rooms, cubeAt({2, 1, 0})}), {2, 0}, From::Shells));
  EXPECT_TRUE(hasBodies(joined({cube(), cube()}), {1, 0}, From::Shells));
  EXPECT_TRUE(hasBodies(joined({cube(), reversed(cube())}), {1, 0}, From::Shells));
}

} // namespace
} // namespace octant::test
