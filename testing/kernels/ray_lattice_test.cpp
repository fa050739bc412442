// Meshes and rays of small integers, where meeting an edge or a vertex and lying in a face are the
// norm, against an oracle that does not round.
#include "ray_fixture.h"
#include "support/random.h"

namespace octant::test {
namespace {

Mesh rounded(const Mesh& mesh) {
  return mapped(mesh, [](Vec3d p) { return snapped(p, 1); });
}

/// Keeps integers and volumes, and leaves no face along an axis.
Vec3d shear(Vec3d p) { return {p.x + p.y, p.y + p.z, p.x + p.y + p.z}; }

Points someCells(std::size_t count, std::uint64_t seed) {
  Points cells = shuffled(lattice({4, 4, 2}, 1), seed);
  cells.resize(count);
  return cells;
}

/// Places by a power of two, so that nothing rounds.
class Lattice : public RayFixture {
protected:
  static double unit() { return std::exp2(std::round(std::log2(scaled(1)))); }
  static Vec3d exactlyPlaced(Vec3d point) { return point * unit() + placed(Vec3d{0, 0, 0}); }

  Scene exactSceneOf(const Mesh& mesh) const { return {device(), mapped(mesh, exactlyPlaced)}; }

  static Truth exactTruthOf(const Mesh& intent, const RaySet& rays) {
    Truth truth{mapped(intent, exactlyPlaced),
                {mapped(rays.origins, exactlyPlaced), rays.directions},
                {},
                toleranceFor(boundsOf(intent.vertices).diagonal())};
    for (std::size_t i = 0; i < rays.size(); ++i) {
      truth.crossings.push_back(exactCrossingsOf(intent, rays[i]));
      for (Crossing& crossing : truth.crossings.back()) {
        crossing.distance *= unit();
      }
    }
    return truth;
  }

  Truth exactTruthOf(const Mesh& intent, std::uint64_t seed = 1) const {
    return exactTruthOf(intent, latticeRays(intent, isOnGpu() ? 3000 : 500, seed));
  }

  testing::AssertionResult isExact(const Mesh& mesh, std::uint64_t seed = 1) const {
    return exactTruthOf(mesh, seed).hasHitsAndPaths(exactSceneOf(mesh));
  }
};
OCTANT_INSTANTIATE(Lattice, inEveryPlace);

TEST_P(Lattice, SingleSolids) {
  const Mesh block = rounded(box({{0, 0, 0}, {4, 4, 4}}, 4));
  const Mesh ring = rounded(mapped(torus(0.4, 6), [](Vec3d p) { return p * 10.0; }));
  for (const Mesh& mesh : {cube(0, 2), block, tetrahedron(4), mapped(block, shear),
                           rounded(sphere({0, 0, 0}, 9, 4)), ring}) {
    EXPECT_TRUE(isExact(mesh)) << mesh.triangles.size();
  }
}

TEST_P(Lattice, FlippedSoup) {
  const Mesh clean = mapped(box({{0, 0, 0}, {4, 4, 4}}, 2), shear);
  EXPECT_TRUE(exactTruthOf(clean).hasHitsAndPaths(exactSceneOf(soup(reversed(clean, every(3))))));
}

TEST_P(Lattice, EachVoxelIsABody) {
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    std::vector<Mesh> cubes;
    for (const Vec3d& cell : someCells(20, seed)) {
      cubes.push_back(seed == 0 ? cubeAt(cell) : mapped(cubeAt(cell), shear));
    }
    EXPECT_TRUE(isExact(labelled(cubes), seed)) << seed;
  }
}

TEST_P(Lattice, VoxelsOfOneBody) {
  const Points cells = someCells(18, 3);
  const Truth truth = exactTruthOf(voxels(cells, InnerFaces::Twice));
  EXPECT_TRUE(truth.hasPaths(exactSceneOf(voxels(cells, InnerFaces::Twice))));
  EXPECT_TRUE(truth.hasPaths(exactSceneOf(voxels(cells, InnerFaces::Once))));
}

TEST_P(Lattice, BodiesThatOverlapNestAndShareFaces) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    std::vector<Mesh> bodies;
    for (int i = 0; i < 8; ++i) {
      const Vec3d low = snapped(random.inBox({0, 0, 0}, {4, 4, 4}), 1);
      const Vec3d size = snapped(random.inBox({1, 1, 1}, {6, 6, 6}), 2);
      bodies.push_back(i % 4 == 3 ? moved(tetrahedron(size.x), low)
                                  : box({low, low + size}, 1 + random.below(2)));
    }
    const Mesh mesh = labelled(bodies);
    EXPECT_TRUE(isExact(seed % 2 == 0 ? mesh : mapped(mesh, shear), seed)) << seed;
  }
}

TEST_P(Lattice, CavityWithAnInsert) {
  const Mesh hollow = joined({cube(0, 6), reversed(cube(1, 5))});
  EXPECT_TRUE(isExact(labelled({hollow, box({{1, 1, 1}, {5, 5, 3}}, 2)})));
}

TEST_P(Lattice, Terrain) {
  const Mesh hills = rounded(patch(8, 8, [](double u, double v) {
    return Vec3d{8 * u, 8 * v, 1.2 * std::sin(7 * u) * std::cos(5 * v)};
  }));
  Truth truth = exactTruthOf(hills);
  // No ray leaves a solid through a sheet, so ties go by id alone.
  for (Crossings& crossings : truth.crossings) {
    std::sort(crossings.begin(), crossings.end(), [](const Crossing& a, const Crossing& b) {
      return std::pair(a.distance, a.triangle) < std::pair(b.distance, b.triangle);
    });
  }
  EXPECT_TRUE(truth.hasHits(exactSceneOf(hills)));
}

TEST_P(Lattice, Holes) {
  const Mesh whole = box({{0, 0, 0}, {4, 4, 4}}, 4);
  const Mesh mesh = without(whole, [](std::size_t id, Vec3d centroid) {
    return id == 12 || (centroid.z > 3.99 && centroid.x < 2 && centroid.y > 1);
  });
  const RaySet rays = latticeRays(whole, 1000);
  EXPECT_TRUE(exactTruthOf(mesh, rays).hasHits(exactSceneOf(mesh)));
  EXPECT_TRUE(exactTruthOf(whole, rays).hasPaths(exactSceneOf(mesh)));
}

TEST_P(Lattice, TJunctions) {
  const Mesh block = rounded(unevenBox({{0, 0, 0}, {6, 6, 6}}, 3));
  EXPECT_TRUE(isExact(block));
  EXPECT_TRUE(isExact(mapped(block, shear)));
}

TEST_P(Lattice, LimitedReach) {
  const Mesh mesh = labelled({cube(0, 6), cube(2, 4), box({{6, 0, 0}, {8, 4, 4}})});
  // No lattice ray has a crossing at a multiple of pi.
  const Reach reach{pi / 2 * unit(), 3 * pi * unit()};
  EXPECT_TRUE(exactTruthOf(mesh).hasHitsAndPaths(exactSceneOf(mesh), reach));
}

TEST_P(Lattice, LengthOfTheDirectionDoesNotMatter) {
  const Mesh mesh = labelled({cube(0, 4), mapped(cube(0, 2), shear)});
  const Scene scene = exactSceneOf(mesh);
  const RaySet rays = exactTruthOf(mesh).rays;
  const FirstHits hits = hitsOf(scene, sourceOf(rays));
  const Paths paths = pathsOf(scene, {}, sourceOf(rays));
  for (const double factor : {0x1p-1074, 0x1p-600, 0x1p-140, 5.0, 0x1p140, 0x1p1021}) {
    const RaySet other{rays.origins, mapped(rays.directions, [=](Vec3d d) { return d * factor; })};
    EXPECT_TRUE(identical(hitsOf(scene, sourceOf(other)).triangle, hits.triangle)) << factor;
    EXPECT_TRUE(
        allClose(pathsOf(scene, {}, sourceOf(other)).length, paths.length, toleranceFor(10)))
        << factor;
  }
}

TEST_P(Lattice, ThousandsOfCrossings) {
  std::vector<Mesh> plates;
  for (const Vec3d& low : lattice({1200, 1, 1}, 2)) {
    plates.push_back(box({low, low + Vec3d{1, 8, 8}}));
  }
  const RaySet rays = listOf({{{-1, 3, 5}, {1, 0, 0}},
                              {{3000, 4, 4}, {-1, 0, 0}},
                              {{-1, 0, 0}, {1, 0, 0}},
                              {{0, 0, 0}, {300, 1, 1}},
                              {{1200, 1, 7}, {-1, 0, 0}}});
  for (const Mesh& mesh : {joined(plates), labelled(plates)}) {
    Truth truth = exactTruthOf(mesh, rays);
    ASSERT_EQ(truth.crossings[0].size(), 2400U);
    // A sum of many lengths has the rounding of each.
    truth.tolerance *= 100;
    EXPECT_TRUE(truth.hasHitsAndPaths(exactSceneOf(mesh)));
  }
}

TEST_P(Lattice, HundredsOfNestedBodies) {
  std::vector<Mesh> cubes;
  for (int half = 1; half <= 300; ++half) {
    cubes.push_back(cube(-half, half));
  }
  Random(1).shuffle(cubes);
  const Mesh mesh = labelled(cubes);
  const RaySet rays = listOf({{{-400, 0, 0}, {1, 0, 0}},
                              {{400, 400, 400}, {-1, -1, -1}},
                              {{0, 0, 0}, {3, -2, 1}},
                              {{7, 100, -400}, {0, 0, 1}},
                              {{-150, 20, 3}, {5, -1, 0}}});
  EXPECT_TRUE(exactTruthOf(mesh, rays).hasHitsAndPaths(exactSceneOf(mesh)));
}

TEST_P(Lattice, HundredsOfBodiesBehindOneFace) {
  std::vector<Mesh> boxes;
  for (int depth = 1; depth <= 200; ++depth) {
    boxes.push_back(box({{0, 0, 0}, {1.0 * depth, 4, 4}}));
  }
  Random(2).shuffle(boxes);
  const Mesh mesh = labelled(boxes);
  const RaySet rays = listOf({{{-1, 1, 3}, {1, 0, 0}},
                              {{300, 2, 2}, {-1, 0, 0}},
                              {{0, 0, 0}, {50, 1, 1}},
                              {{9, -1, 1}, {1, 2, 0}}});
  EXPECT_TRUE(exactTruthOf(mesh, rays).hasHitsAndPaths(exactSceneOf(mesh)));
}

} // namespace
} // namespace octant::test
