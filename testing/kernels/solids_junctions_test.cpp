// Solids whose faces coincide or meet three or more at an edge, with holes on top of that.
#include "mesh_fixture.h"
#include "support/random.h"

namespace octant::test {
namespace {

class Junctions : public MeshFixture {};
OCTANT_INSTANTIATE(Junctions, inEveryPlace);

Selection only(std::size_t first, std::size_t second) {
  return [=](std::size_t id, Vec3d /*centroid*/) { return id == first || id == second; };
}

Selection atRandom(double share, std::uint64_t seed) {
  return [=](std::size_t id, Vec3d /*centroid*/) { return Random(seed, id).uniform() < share; };
}

/// Mirrored within itself, which swaps the diagonals of four faces of the unit cube.
Mesh withOtherDiagonals(const Mesh& mesh) {
  return reversed(mapped(mesh, [](Vec3d p) { return Vec3d{1 - p.x, p.y, p.z}; }));
}

/// Of a 3 x 3 x 3 block with an empty middle, whose lid holds on by its edges alone.
Mesh liddedSkin() {
  const auto isFilled = [](Vec3d at) {
    const Vec3d offset = at - Vec3d{1, 1, 1};
    const bool isBesideLid = offset.z == 1 && squaredLength(offset) == 2;
    return largestMagnitude(offset) == 1 && !isBesideLid;
  };
  std::vector<Mesh> faces;
  for (const Vec3d at : lattice({3, 3, 3}, 1)) {
    for (int face = 0; face < 6 && isFilled(at); ++face) {
      const Mesh square = boxFace({at, at + Vec3d{1, 1, 1}}, face);
      const Bounds bounds = boundsOf(square.vertices);
      if (!isFilled(bounds.low + bounds.high - at - Vec3d{1, 1, 1})) {
        faces.push_back(square);
      }
    }
  }
  return joined(faces);
}

TEST_P(Junctions, HolesBesideASharedFace) {
  const Mesh upper = box({{0, 0, 1}, {1, 1, 2}}, 4);
  const Points probes = uniformCloud(60, {{-0.2, -0.2, -0.2}, {1.2, 1.2, 2.2}});
  for (const Mesh& neighbor : {upper, withOtherDiagonals(upper)}) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const Mesh mesh =
          without(joined({box({}, 4), neighbor}), [&](std::size_t id, Vec3d centroid) {
            return centroid.z != 1 && atRandom(0.02, seed)(id, centroid);
          });
      EXPECT_TRUE(behavesAs(mesh, {{mesh}, {}}, probes)) << seed;
    }
  }
}

TEST_P(Junctions, HolesBesideASharedEdge) {
  const Mesh both = joined({cube(), box({{1, 1, 0}, {2, 2, 1}})});
  const Points probes = uniformCloud(24, {{0, 0, 0}, {2, 2, 1}});
  for (std::size_t first = 0; first < 12; ++first) {
    for (std::size_t second = 12; second <= 24; ++second) {
      const Mesh mesh = without(both, only(first, second));
      EXPECT_TRUE(behavesAs(mesh, {{mesh}, {}}, probes)) << first << ' ' << second;
    }
  }
}

TEST_P(Junctions, FlippedFaceOfACavityThatTouchesTheOutside) {
  const Mesh skin = liddedSkin();
  const Mesh flipped = reversed(skin, [](std::size_t /*id*/, Vec3d centroid) {
    return largestMagnitude(centroid - Vec3d{1.5, 1.5, 2}) < 0.3;
  });
  EXPECT_TRUE(encloses(skin, {skin}));
  EXPECT_TRUE(encloses(flipped, {skin}));
}

TEST_P(Junctions, DoubleSidedCubeWithAHole) {
  const Mesh holed = without(box({}, 8), only(70, 70));
  EXPECT_TRUE(encloses(joined({holed, reversed(holed)}), {holed}));
}

TEST_P(Junctions, BackFacesCutTheOtherWay) {
  Mesh front = box({}, 2);
  Mesh back = reversed(withOtherDiagonals(front));
  for (int turn = 0; turn < 6; ++turn) {
    const auto turned = [](Vec3d p) { return tilt({p.y, p.z, p.x}); };
    front = mapped(front, turned);
    back = mapped(back, turned);
    const Points probes = uniformCloud(100, boundsOf(front.vertices));
    EXPECT_TRUE(behavesAs(joined({front, back}), {{front}, {}}, probes)) << turn;
  }
}

TEST_P(Junctions, SheetStoredTwiceIsASheet) {
  const Mesh square = boxFace({}, 5, 3);
  EXPECT_TRUE(hasBodies(joined({square, square}), {0, 1}));
  EXPECT_TRUE(
      hasDistances(joined({square, square}), {{0.5, 0.5, 1.1}, {0.5, 0.5, 0.9}}, {0.1, -0.1}));
}

TEST_P(Junctions, OuterShellStoredTwiceKeepsItsCavity) {
  const Mesh hollow = joined({cube(), reversed(cube(0.25, 0.75))});
  EXPECT_TRUE(encloses(joined({hollow, cube()}), {hollow}));
}

TEST_P(Junctions, VoidAmongCubesWhoseSharedFacesAreCutDifferently) {
  std::vector<Mesh> parts;
  for (const Vec3d corner : lattice({3, 3, 3}, 1)) {
    const bool isTurned = parts.size() % 4 != 0;
    const auto place = [&](Vec3d p) {
      return tilt(corner + (isTurned ? Vec3d{1 - p.y, p.x, p.z} : p));
    };
    if (!(corner == Vec3d{1, 1, 1}) && !(corner == Vec3d{0, 0, 1})) {
      parts.push_back(mapped(cube(), place));
    }
  }
  EXPECT_TRUE(encloses(shuffled(joined(parts)), parts));
}

TEST_P(Junctions, HeapOfCopies) {
  EXPECT_TRUE(encloses(joined(std::vector<Mesh>(50, cube())), {cube()}));
}

TEST_P(Junctions, ManyBodiesWithHoles) {
  std::vector<Mesh> parts;
  for (const Vec3d corner : lattice({3, 3, 2}, 0.7)) {
    parts.push_back(without(box({corner, corner + Vec3d{1, 1, 1}}), only(parts.size() % 12, 0)));
  }
  EXPECT_TRUE(encloses(labelled(parts), parts));
}

TEST_P(Junctions, OneBodysCracksDoNotBlurAnother) {
  const Mesh slab = soup(box({{-1000, -1000, -200}, {1000, 1000, -100}}), 3e-3);
  const Bounds gap{{0, 0, 0}, {0.01, 0.01, 0.002}};
  const Mesh layers = joined({boxFace(gap, 4), boxFace(gap, 5, 2)});
  EXPECT_TRUE(
      behavesAs(labelled({slab, layers}), {{}, layers}, uniformCloud(200, gap.padded(0.3))));
}

} // namespace
} // namespace octant::test
