#include "inspection/mesh_check.h"

#include <map>
#include <set>

#include "mesh_fixture.h"
#include "support/random.h"
#include "support/triangle_oracle.h"

namespace octant::test {
namespace {

/// How many triangles have each set of flaws, but for the sound ones.
using Census = std::map<int, int>;

std::vector<Flaws> flawsOf(const TriangleTree& tree, const Mesh& mesh,
                           std::vector<std::int32_t>& shells) {
  std::vector<Flaws> flaws;
  checkMesh(
      tree, solidsOf(tree, mesh, Bodies::From::Labels),
      {collectInto(flaws, mesh.triangles.size()), collectInto(shells, mesh.triangles.size())});
  return flaws;
}

/// The faces of a box, each cut differently, so that every edge has T-junctions.
Mesh patchwork() {
  std::vector<Mesh> faces(6);
  for (int face = 0; face < 6; ++face) {
    faces[face] = boxFace({}, face, 1 + face);
  }
  return joined(faces);
}

class MeshCheck : public MeshFixture {
protected:
  std::vector<Flaws> check(const Mesh& mesh) {
    return flawsOf(treeOf(device(), placed(mesh)), mesh, shells_);
  }

  std::vector<Flaws> checkInFloat(const Mesh& mesh) {
    const TriangleTree tree(device(), sourceOf(narrowed(mesh.vertices)), sourceOf(mesh.triangles));
    return flawsOf(tree, mesh, shells_);
  }

  Census censusOf(const Mesh& mesh, Flaws ignored = 0) {
    Census census;
    for (const Flaws flaws : check(mesh)) {
      ++census[flaws & ~ignored];
    }
    census.erase(0);
    return census;
  }

  const std::vector<std::int32_t>& shells() const { return shells_; }

private:
  std::vector<std::int32_t> shells_;
};
OCTANT_INSTANTIATE(MeshCheck, inEveryPlace);

TEST_P(MeshCheck, CleanMeshesAreClean) {
  for (const Mesh& mesh :
       {box({}, 5), sphere({0, 0, 0}, 1, 5), torus(0.3, 6), cylinder(3, 50, 1, 1), cone(2, 300),
        joined({cube(0, 10), reversed(cube(2, 8)), cube(4, 6)})}) {
    EXPECT_EQ(censusOf(mesh), Census{});
    EXPECT_EQ(censusOf(shuffled(soup(mapped(mesh, tilt)))), Census{});
  }
}

TEST_P(MeshCheck, CracksAndTJunctionsAreOnlySewn) {
  for (const Mesh& mesh : {soup(box({}, 4), 1e-6), patchwork(), mapped(patchwork(), tilt),
                           soup(mapped(patchwork(), tilt), 1e-6)}) {
    const Census census = censusOf(mesh);
    EXPECT_EQ(census.size(), 1U);
    EXPECT_EQ(census.count(flaw::sewn), 1U) << testing::PrintToString(census);
  }
}

TEST_P(MeshCheck, RimsAreOpen) {
  EXPECT_EQ(censusOf(without(cube(), every(12))), (Census{{flaw::open, 3}}));
  EXPECT_EQ(censusOf(boxFace({}, 0, 4)), (Census{{flaw::open, 14}}));
}

TEST_P(MeshCheck, NeedlesDoNotHideARim) {
  Mesh mesh = without(cube(), every(12));
  const Triple hole = cube().corners(0);
  const Vec3d middle = (hole[0] + hole[1]) * 0.5;
  mesh.add(hole[0], hole[1], middle);
  mesh.add(hole[0], middle, (hole[0] + middle) * 0.5);
  EXPECT_EQ(censusOf(mesh), (Census{{flaw::open, 3}, {flaw::degenerate, 2}}));
}

TEST_P(MeshCheck, FlippedIsAgainstTheRepairedSurface) {
  const std::vector<Flaws> flaws = check(reversed(box({}, 2), every(3)));
  for (std::size_t id = 0; id < flaws.size(); ++id) {
    EXPECT_EQ(flaws[id], id % 3 == 0 ? flaw::flipped : 0) << id;
  }
  EXPECT_EQ(censusOf(reversed(cube())), (Census{{flaw::flipped, 12}}));
  EXPECT_EQ(censusOf(reversed(boxFace({}, 0, 4)), flaw::open), Census{});
}

TEST_P(MeshCheck, MoebiusStripIsFlippedWhereItTurnsOver) {
  const Mesh strip = patch(24, 1, [](double u, double v) {
    const double radius = 1 + (v - 0.5) * 0.2 * std::cos(pi * u);
    return Vec3d{radius * std::cos(2 * pi * u), radius * std::sin(2 * pi * u),
                 (v - 0.5) * 0.2 * std::sin(pi * u)};
  });
  EXPECT_EQ(censusOf(strip, flaw::open | flaw::sewn), (Census{{flaw::flipped, 2}}));
}

TEST_P(MeshCheck, SharedEdgesAndCornersAreNonManifoldWithinABody) {
  for (const Vec3d step : {Vec3d{1, 1, 0}, Vec3d{1, 1, 1}}) {
    const std::vector<Mesh> parts{cube(), moved(cube(), step)};
    const Mesh mesh = joined(parts);
    const std::vector<Flaws> flaws = check(mesh);
    for (std::size_t id = 0; id < flaws.size(); ++id) {
      const Triple corners = mesh.corners(id);
      const auto shared = std::count_if(corners.begin(), corners.end(), [&](Vec3d at) {
        return at.x == 1 && at.y == 1 && at.z >= step.z && at.z <= 1;
      });
      EXPECT_EQ(flaws[id], shared == 2 - step.z ? flaw::nonManifold : 0) << id;
    }
    EXPECT_EQ(censusOf(labelled(parts)), Census{});
  }
}

TEST_P(MeshCheck, SeparateBodiesMayTouchAndOverlap) {
  EXPECT_EQ(censusOf(labelled({cube(), moved(cube(), {1, 0, 0}), cube(0.5, 2), cube()})), Census{});
  EXPECT_EQ(std::set(shells().begin(), shells().end()).size(), 4U);
}

TEST_P(MeshCheck, DegenerateTrianglesHaveNoOtherFlaw) {
  Mesh mesh = cube();
  mesh.add({0, 0, 0}, {0.5, 0, 0}, {1, 0, 0});
  mesh.add({-1, 0.5, 0.5}, {0.5, 0.5, 0.5}, {2, 0.5, 0.5});
  mesh.add({0, 0, 0}, {0, 0, 0}, {1, 1, 1});
  mesh.add({0, 0, 0}, {1, 0, 0}, {infinity, 0, 0});
  EXPECT_EQ(censusOf(mesh), (Census{{flaw::degenerate, 4}}));
}

TEST_P(MeshCheck, AllCopiesButTheFirstAreDuplicates) {
  Mesh mesh = cube();
  for (int copy = 0; copy < 40; ++copy) {
    const Triple corners = mesh.corners(copy < 2 ? 3 : 7);
    mesh.add(corners[1], corners[copy % 2 == 0 ? 0 : 2], corners[copy % 2 == 0 ? 2 : 0]);
  }
  const std::vector<Flaws> flaws = check(mesh);
  for (std::size_t id = 0; id < flaws.size(); ++id) {
    EXPECT_EQ(flaws[id], id >= 12 ? flaw::duplicate : 0) << id;
  }
}

TEST_P(MeshCheck, SeamsDoNotHideAnIntersection) {
  const Mesh mesh = joined({patchwork(), moved(patchwork(), {0.55, 0.45, 0.65})});
  EXPECT_GT(censusOf(mesh, flaw::sewn)[flaw::selfIntersecting], 20);
}

class SelfIntersection : public MeshCheck {
protected:
  /// Returns how many triangles intersect. The mesh has integer coordinates.
  int expectThoseOfIntegers(const Mesh& mesh) {
    const std::vector<Flaws> flaws = check(mesh);
    if (std::any_of(flaws.begin(), flaws.end(), [](Flaws of) { return of & flaw::degenerate; })) {
      return 0;
    }
    int flagged = 0;
    for (std::size_t id = 0; id < flaws.size(); ++id) {
      bool expected = false;
      for (std::size_t other = 0; other < flaws.size() && !expected; ++other) {
        expected = meetBeyondSharedCorners(mesh.corners(id), mesh.corners(other));
      }
      EXPECT_EQ((flaws[id] & flaw::selfIntersecting) != 0, expected) << id;
      flagged += expected ? 1 : 0;
    }
    return flagged;
  }
};
OCTANT_INSTANTIATE(SelfIntersection, asGiven);

TEST_P(SelfIntersection, IsThatOfIntegersOnCrumpledBoxes) {
  int flagged = 0;
  for (int seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Mesh mesh = mapped(welded(box({{0, 0, 0}, {30, 30, 30}}, 3)), [&](Vec3d at) {
      const Vec3d step = convert<double>(
          Vec3<Index>{random.below(25), random.below(25), seed % 2 == 0 ? random.below(25) : 0});
      return at + (random.below(3) == 0 ? step - Vec3d{12, 12, 0} : Vec3d{0, 0, 0});
    });
    flagged += expectThoseOfIntegers(mesh);
  }
  EXPECT_GT(flagged, 200);
}

TEST_P(SelfIntersection, IsThatOfIntegersOnPleatedFans) {
  constexpr Index sides = 48;
  int flagged = 0;
  for (int seed = 0; seed < 16; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    // Some spokes swing past their neighbours. They differ in length, so often only the shorter
    // triangle's rim is on the other. Every other base is flat.
    const Mesh mesh = mapped(cone(1, sides), [&](Vec3d at) {
      const double swing = random.below(10) == 0 ? random.uniform(-0.6, 0.6) : 0;
      const double angle = std::atan2(at.y, at.x) + swing;
      const double spoke = std::hypot(at.x, at.y) * random.uniform(50, 95);
      const double lift = seed % 2 == 0 ? random.uniform(0, 8) : 0;
      return snapped({spoke * std::cos(angle), spoke * std::sin(angle), 80 * at.z + lift}, 1);
    });
    flagged += expectThoseOfIntegers(mesh);
  }
  EXPECT_GT(flagged, 200);
  EXPECT_LT(flagged, 16 * sides * 3 / 2);
}

TEST_P(SelfIntersection, OneLargeTriangleFindsAllThatItCovers) {
  Mesh mesh = boxFace({}, 4, 64);
  mesh.add({-1, -1, 0}, {4, -1, 0}, {-1, 4, 0});
  EXPECT_EQ(censusOf(mesh, flaw::open), (Census{{flaw::selfIntersecting, 2 * 64 * 64 + 1}}));
}

TEST_P(SelfIntersection, ASpikeBesideAHubFindsTheFacetsThatItPierces) {
  constexpr Index sides = 3000;
  Mesh mesh = cone(2, sides);
  // It meets the base on a chord over the angles from 0.5 to 750.5 steps.
  const auto at = [](double steps) {
    return Vec3d{std::cos(2 * pi * steps / sides), std::sin(2 * pi * steps / sides), 0} * 1e-3;
  };
  mesh.add(at(0.5), at(750.5), {0, 0, -1});
  EXPECT_EQ(censusOf(mesh, flaw::open), (Census{{flaw::selfIntersecting, 751 + 1}}));
}

TEST_P(SelfIntersection, AFoldThatCoversMuchOfAFanIsFoundInShares) {
  constexpr Index sides = 9000;
  Mesh mesh = cone(2, sides);
  mesh.add({0, 0, 0}, {0.3, 1e-4, 0}, {-1e-4, 0.3, 0});
  EXPECT_EQ(censusOf(mesh, flaw::open | flaw::nonManifold),
            (Census{{flaw::selfIntersecting, sides / 4 + 1 + 1}}));
}

TEST_P(SelfIntersection, AFlatFoldIsTheSameHoweverItIsTurned) {
  for (const Index sides : {16, 200}) {
    Mesh mesh = without(cone(1, sides), [](std::size_t id, Vec3d) { return id % 2 != 0; });
    const double angle = 2 * pi * 12.5 / sides;
    mesh.vertices[10] = {0.9 * std::cos(angle), 0.9 * std::sin(angle), 0};
    const std::vector<Flaws> flat = check(mesh);
    EXPECT_EQ(censusOf(mesh, flaw::open), (Census{{flaw::selfIntersecting, 4}}));
    for (int turn = 0; turn < 12; ++turn) {
      mesh = mapped(mesh, tilt);
      EXPECT_TRUE(identical(check(mesh), flat)) << sides << " " << turn;
      EXPECT_TRUE(identical(checkInFloat(mesh), flat)) << sides << " " << turn;
    }
  }
}

TEST_P(SelfIntersection, SharpEdgesAndThinWallsAreNoFolds) {
  for (const Mesh& mesh : {cone(1e-3, 8), cone(0.04, 300), box({{0, 0, 0}, {1, 1, 1e-4}}, 3)}) {
    EXPECT_EQ(censusOf(mapped(mesh, tilt)), Census{});
    EXPECT_TRUE(identical(checkInFloat(mapped(mesh, tilt)), check(mesh)));
  }
  EXPECT_EQ(censusOf(mapped(cone(1e-4, 300), tilt)), Census{});
}

TEST_P(SelfIntersection, TJunctionsInFloatAreClean) {
  for (const Flaws flaws : checkInFloat(mapped(patchwork(), tilt))) {
    EXPECT_EQ(flaws & ~flaw::sewn, 0);
  }
}

} // namespace
} // namespace octant::test
