#include "inspection/clash.h"

#include <map>

#include "mesh_fixture.h"
#include "support/random.h"
#include "support/triangle_oracle.h"

namespace octant::test {
namespace {

using State = ClashState;

struct Report : Clashes {
  std::vector<State> states;
  std::vector<double> clearances;
  double lineLength = 0;
  /// Points that do not join exactly two lines.
  int looseEnds = 0;

  std::ptrdiff_t count(State wanted) const {
    return std::count(states.begin(), states.end(), wanted);
  }
};

struct Prepared {
  TriangleTree tree;
  Solids solids;

  Prepared(Device& device, const Mesh& mesh, bool asFloat)
      : tree(asFloat
                 ? TriangleTree(device, sourceOf(narrowed(mesh.vertices)), sourceOf(mesh.triangles))
                 : treeOf(device, mesh)),
        solids(solidsOf(tree, mesh, Bodies::From::Labels)) {}
};

/// An empty `other` checks `mesh` against itself.
Report reportOn(Device& device, const Mesh& mesh, const Mesh& other, double tolerance = 0,
                bool asFloat = false) {
  const Prepared first(device, mesh, asFloat);
  const Prepared second(device, other.triangles.empty() ? cube() : other, asFloat);
  const Assembly rival{second.tree, second.solids};
  Report report;
  const std::size_t size = mesh.triangles.size();
  static_cast<Clashes&>(report) = findClashes(
      {first.tree, first.solids}, {tolerance, other.triangles.empty() ? nullptr : &rival},
      {collectInto(report.states, size), collectInto(report.clearances, size)});
  const Points points = download(report.linePoints);
  std::map<Index, int> uses;
  for (const IntersectionLine& line : download(report.lines)) {
    report.lineLength += length(points[line.to] - points[line.from]);
    ++uses[line.from];
    ++uses[line.to];
  }
  for (const auto& [point, count] : uses) {
    report.looseEnds += count != 2 ? 1 : 0;
  }
  return report;
}

Mesh square(Index steps) {
  return terrain(steps, [](double, double) { return 0; });
}

/// Upright, through the middle of square() from z = `bottom` up.
Mesh wall(double bottom, Index steps) {
  return mapped(square(steps), [=](Vec3d at) { return Vec3d{0.5, at.y, at.x + bottom}; });
}

Mesh thickWalledCube() { return joined({cube(0, 10), reversed(cube(2, 8))}); }

constexpr int voxelCount = 27;

Vec3d voxelAt(int voxel) { return convert<double>(Vec3<int>{voxel % 3, voxel / 3 % 3, voxel / 9}); }

/// The skin of the voxels whose bits are set.
Mesh skinOf(std::uint32_t voxels) {
  std::vector<Mesh> faces;
  for (int voxel = 0; voxel < voxelCount; ++voxel) {
    const Vec3d low = voxelAt(voxel);
    for (int face = 0; face < 6 && (voxels >> voxel & 1) != 0; ++face) {
      const int step = (face % 2 == 0 ? -1 : 1) * std::array{1, 3, 9}[face / 2];
      if (low[face / 2] == 2 * (face % 2) || (voxels >> (voxel + step) & 1) == 0) {
        faces.push_back(boxFace({low, low + Vec3d{1, 1, 1}}, face));
      }
    }
  }
  return joined(faces);
}

State stateOfVoxels(std::uint32_t first, std::uint32_t second) {
  if (const std::uint32_t both = first & second; both != 0) {
    return both == first || both == second ? State::Contained : State::Penetrating;
  }
  for (int pair = 0; pair < voxelCount * voxelCount; ++pair) {
    const int a = pair % voxelCount;
    const int b = pair / voxelCount;
    if ((first >> a & second >> b & 1) != 0 && largestMagnitude(voxelAt(a) - voxelAt(b)) <= 1) {
      return State::Touching;
    }
  }
  return State::Clear;
}

class Clash : public MeshFixture {
protected:
  Report check(const Mesh& mesh, const Mesh& other, double tolerance = 0) const {
    return reportOn(device(), placed(mesh), placed(other), scaled(tolerance));
  }

  /// In either order and as one assembly; as given, tilted, and tilted and stored as float.
  testing::AssertionResult are(State expected, const Mesh& a, const Mesh& b,
                               double tolerance = 0) const {
    const bool fitsFloat = placed(Vec3d{0, 0, 0}) == Vec3d{0, 0, 0};
    for (int form = 0; form < (fitsFloat ? 3 : 2); ++form) {
      const Mesh first = placed(form > 0 ? mapped(a, tilt) : a);
      const Mesh second = placed(form > 0 ? mapped(b, tilt) : b);
      const std::array<Mesh, 2> orders[] = {
          {first, second}, {second, first}, {labelled({first, second}), {}}};
      for (const auto& order : orders) {
        const Report report = reportOn(device(), order[0], order[1], scaled(tolerance), form == 2);
        const bool penetrates = expected == State::Penetrating;
        const bool cross = penetrates && report.minimumClearance <= report.tolerance;
        if (report.state != expected || report.lines.empty() == cross ||
            (report.count(State::Penetrating) > 0 ? !penetrates : cross)) {
          return verdict(describe("state ", static_cast<int>(report.state), " with ",
                                  report.lines.size(), " lines and ",
                                  report.count(State::Penetrating), " penetrating cells in form ",
                                  form, ", order ", &order - orders));
        }
      }
    }
    return verdict("");
  }
};
OCTANT_INSTANTIATE(Clash, inEveryPlace);

TEST_P(Clash, NestedCubesAreContainedWithTheirClearance) {
  const Report inner = check(cube(4, 6), cube(0, 10));
  EXPECT_EQ(inner.count(State::Contained), 12);
  EXPECT_NEAR(inner.minimumClearance, scaled(4), toleranceFor(10));
  ASSERT_EQ(inner.pairs.size(), 1U);
  EXPECT_TRUE(inner.pairs[0].isWithinOther && !inner.pairs[0].holdsOther);

  const Report outer = check(cube(0, 10), cube(4, 6));
  EXPECT_EQ(outer.count(State::Clear), 12);
  EXPECT_NEAR(outer.minimumClearance, scaled(4), toleranceFor(10));
  EXPECT_TRUE(!outer.pairs[0].isWithinOther && outer.pairs[0].holdsOther);
  EXPECT_TRUE(are(State::Contained, cube(4, 6), reversed(soup(cube(0, 10)))));
}

TEST_P(Clash, FacesEdgesAndCornersTouch) {
  EXPECT_TRUE(are(State::Touching, box({}, 2), box({{1, 0, 0}, {3, 1, 1}}, 3)));
  EXPECT_TRUE(are(State::Touching, box({}, 3), box({{1, 0.3, -0.4}, {3, 0.8, 0.7}}, 2)));
  EXPECT_TRUE(are(State::Touching, cube(), moved(cube(), {1, 1, 0})));
  EXPECT_TRUE(are(State::Touching, cube(), cube(1, 2)));
  EXPECT_TRUE(are(State::Clear, cube(), moved(cube(), {1.0001, 0, 0})));
  EXPECT_TRUE(are(State::Penetrating, cube(), moved(cube(), {0.9999, 0.2, 0.3})));
}

TEST_P(Clash, ToleranceBoundsGapAndDepth) {
  const Mesh block = box({{1, 0.2, 0.3}, {2, 0.7, 1.5}});
  EXPECT_TRUE(are(State::Clear, cube(), moved(block, {0.011, 0, 0}), 0.01));
  EXPECT_TRUE(are(State::Touching, cube(), moved(block, {0.009, 0, 0}), 0.01));
  EXPECT_TRUE(are(State::Touching, cube(), moved(block, {-0.009, 0, 0}), 0.01));
  EXPECT_TRUE(are(State::Penetrating, cube(), moved(block, {-0.011, 0, 0}), 0.01));
}

TEST_P(Clash, BarsCrossWithNoCornerInside) {
  const Mesh bar = box({{-1, -0.1, -0.1}, {9, 0.1, 0.1}});
  EXPECT_TRUE(are(State::Penetrating, bar, box({{-0.1, -1, 0}, {0.1, 9, 0.2}})));
  EXPECT_TRUE(are(State::Penetrating, bar, box({{-0.1, -1, -0.1}, {0.1, 9, 0.1}})));
  EXPECT_TRUE(are(State::Touching, bar, box({{-0.1, -1, 0.1}, {0.1, 9, 0.3}})));
}

TEST_P(Clash, EdgeAcrossEdge) {
  // Square bars on their edges. Sunk by d, each edge is d / sqrt(2) from the other's faces.
  const Mesh lower = mapped(box({{-1, -1, -1}, {7, 0, 0}}), [](Vec3d at) {
    return Vec3d{at.x, at.y - at.z, at.y + at.z};
  });
  const auto upper = [&](double gap) {
    return mapped(lower, [=](Vec3d at) { return Vec3d{at.y, at.x, gap - at.z}; });
  };
  EXPECT_NEAR(check(lower, upper(0.25)).minimumClearance, scaled(0.25), toleranceFor(10));
  EXPECT_TRUE(are(State::Touching, lower, upper(0)));
  EXPECT_TRUE(are(State::Penetrating, lower, upper(-1e-3)));
  EXPECT_TRUE(are(State::Touching, lower, upper(-0.098 * std::sqrt(2)), 0.1));
  EXPECT_TRUE(are(State::Penetrating, lower, upper(-0.102 * std::sqrt(2)), 0.1));
}

TEST_P(Clash, BodiesThatShareFacePlanes) {
  EXPECT_TRUE(are(State::Contained, cube(), box({}, 3)));
  EXPECT_TRUE(are(State::Contained, cube(), cube(), 0.1));
  EXPECT_TRUE(are(State::Penetrating, cube(), moved(cube(), {0.5, 0, 0})));
  EXPECT_TRUE(are(State::Contained, cube(), cube(0, 0.4)));
  EXPECT_TRUE(are(State::Contained, cube(), box({{0, 0, 0}, {1, 1, 0.5}})));
  EXPECT_TRUE(are(State::Contained, cube(), box({{0.2, 0.2, 0.5}, {0.6, 0.6, 1.009}}), 0.01));
  EXPECT_TRUE(are(State::Penetrating, cube(), box({{0.2, 0.2, 0.5}, {0.6, 0.6, 1.011}}), 0.01));
}

TEST_P(Clash, Cavities) {
  EXPECT_TRUE(are(State::Clear, thickWalledCube(), cube(4, 6)));
  EXPECT_TRUE(are(State::Touching, thickWalledCube(), cube(2, 8)));
  EXPECT_TRUE(are(State::Contained, thickWalledCube(), cube(0.5, 1.5)));
  EXPECT_TRUE(are(State::Contained, thickWalledCube(), cube(0, 10)));
  // Its surface is all within the wall, but its inside is not.
  EXPECT_TRUE(are(State::Penetrating, thickWalledCube(), cube(1, 9)));
}

TEST_P(Clash, InnerWallsOfAUnionDoNotBreakContainment) {
  const Mesh part = box({{0.3, 0.2, 0.2}, {1.7, 0.8, 0.8}});
  EXPECT_TRUE(are(State::Contained, joined({cube(), moved(cube(), {1, 0, 0})}), part));
  EXPECT_TRUE(are(State::Contained, joined({cube(), moved(cube(), {0.8, 0.1, 0.1})}), part));
}

TEST_P(Clash, ShaftInABore) {
  const auto radial = [](double factor) {
    return [=](Vec3d at) { return Vec3d{at.x * factor, at.y * factor, at.z}; };
  };
  const Mesh bore = cylinder(1, 20, 2, 1);
  const Mesh housing = joined({box({{-2, -2, -1}, {2, 2, 2}}), reversed(bore)});
  const Mesh shaft = moved(cylinder(0.8, 27, 3, 1), {0, 0, 0.1});
  const double faceting = 1 - std::cos(pi / 20);
  EXPECT_TRUE(are(State::Touching, housing, shaft, 1.01 * faceting));
  EXPECT_TRUE(are(State::Penetrating, housing, shaft, 0.9 * faceting));
  EXPECT_TRUE(are(State::Clear, housing, mapped(shaft, radial(0.95)), faceting));
}

TEST_P(Clash, SheetsHaveNoInside) {
  EXPECT_TRUE(are(State::Clear, square(2), box({{0.2, 0.2, -2}, {0.8, 0.8, -1}})));
  EXPECT_TRUE(are(State::Touching, square(2), box({{0.2, 0.2, -1}, {0.8, 0.8, 0}})));
  EXPECT_TRUE(are(State::Penetrating, square(1), box({{0.1, 0.1, -1}, {0.2, 0.2, 1}}, 2)));
  EXPECT_TRUE(are(State::Contained, square(2), cube(-1, 2)));
  EXPECT_TRUE(are(State::Touching, square(2), square(3)));
  EXPECT_TRUE(are(State::Touching, square(2), wall(0, 3)));
  EXPECT_TRUE(are(State::Touching, square(2), wall(-0.009, 3), 0.01));
  EXPECT_TRUE(are(State::Penetrating, square(2), wall(-0.5, 2)));
  EXPECT_TRUE(are(State::Penetrating, square(1), wall(-0.011, 1), 0.01));
}

TEST_P(Clash, LinesAreClosedAndComeOnce) {
  const Report corner = check(box({}, 2), box({{0.5, 0.5, 0.5}, {2, 2, 2}}, 3));
  EXPECT_NEAR(corner.lineLength, scaled(3), toleranceFor(10));
  EXPECT_EQ(corner.looseEnds, 0);

  const Report slice = check(square(2), box({{0.25, 0.25, -1}, {0.75, 0.75, 1}}, 2));
  EXPECT_NEAR(slice.lineLength, scaled(2), toleranceFor(10));
  EXPECT_EQ(slice.looseEnds, 0);

  const Report balls = check(sphere({0, 0, 0}, 1, 8), sphere({0.9, 0.3, 0.3}, 1, 7));
  EXPECT_NEAR(balls.lineLength, scaled(2 * pi * std::sqrt(1 - 0.99 / 4)), scaled(0.05));
  EXPECT_EQ(balls.looseEnds, 0);
}

TEST_P(Clash, OnlyTheCellsThatRunInPenetrate) {
  const Mesh rod = box({{0.4, 0.4, 0.9}, {0.6, 0.6, 4.9}}, 4);
  const Report report = check(rod, cube());
  for (std::size_t id = 0; id < rod.triangles.size(); ++id) {
    const Triple corners = rod.corners(id);
    const bool dips = std::min({corners[0].z, corners[1].z, corners[2].z}) < 1;
    EXPECT_EQ(report.states[id], dips ? State::Penetrating : State::Clear) << id;
  }
}

TEST_P(Clash, TrianglesWithoutAreaHaveNoAnswer) {
  Mesh mesh = cube();
  mesh.add({0, 0, 0}, {2, 0, 0}, {4, 0, 0});
  mesh.add({0, 0, 0}, {2, 0, 0}, {notANumber, 1, 0});
  const Report report = reportOn(device(), mesh, moved(cube(), {3, 0, 0}));
  EXPECT_EQ(report.minimumClearance, 2);
  EXPECT_EQ(report.count(State::Unknown), 2);
  EXPECT_TRUE(std::isnan(report.clearances[12]) && std::isnan(report.clearances[13]));
}

class ClashSearch : public Clash {};
OCTANT_INSTANTIATE(ClashSearch, asGiven);

TEST_P(ClashSearch, ClearancesAreThoseOfBruteForce) {
  const Mesh ring = mapped(torus(0.3, 4), tilt);
  const Mesh others[] = {sphere({0.9, 0.2, 0.1}, 0.5, 2), sphere({0, 0, 0}, 3, 2),
                         moved(cylinder(5, 9, 1, 1), {40, -20, 7})};
  for (const Mesh& mesh : others) {
    const Report report = check(mesh, ring);
    for (std::size_t id = 0; id < mesh.triangles.size(); ++id) {
      ASSERT_NEAR(report.clearances[id], distanceBetween(mesh.corners(id), ring), 1e-13) << id;
    }
  }
}

/// Boxes on a lattice share planes, edges and corners in every way, and intervals tell their state.
TEST_P(ClashSearch, PairsOfAnAssemblyAreThoseOfIntervals) {
  Random random(7);
  std::vector<Bounds> bounds;
  std::vector<Mesh> parts;
  const auto below = [&](Index limit) {
    return convert<double>(
        Vec3<Index>{random.below(limit), random.below(limit), random.below(limit)});
  };
  for (int part = 0; part < 120; ++part) {
    const Vec3d low = below(9);
    bounds.push_back({low, low + Vec3d{1, 1, 1} + below(part % 4 == 0 ? 5 : 2)});
    parts.push_back(mapped(box(bounds.back(), 1 + random.below(2)), tilt));
  }
  std::map<std::pair<Index, Index>, BodyPair> listed;
  for (const BodyPair& pair : check(labelled(parts), {}).pairs) {
    listed[{pair.body, pair.otherBody}] = pair;
  }
  const auto least = [](Vec3d at) { return std::min({at.x, at.y, at.z}); };
  for (Index a = 0; a < parts.size(); ++a) {
    for (Index b = a + 1; b < parts.size(); ++b) {
      const Vec3d overlap =
          lesserEach(bounds[a].high, bounds[b].high) - greaterEach(bounds[a].low, bounds[b].low);
      const double room = std::max(
          least(lesserEach(bounds[a].low - bounds[b].low, bounds[b].high - bounds[a].high)),
          least(lesserEach(bounds[b].low - bounds[a].low, bounds[a].high - bounds[b].high)));
      State expected = least(overlap) < 0 ? State::Clear : State::Touching;
      if (least(overlap) > 0) {
        expected = room >= 0 ? State::Contained : State::Penetrating;
      }
      const auto found = listed.find({a, b});
      ASSERT_EQ(found != listed.end() ? found->second.state : State::Clear, expected)
          << a << " " << b;
      if (found != listed.end()) {
        EXPECT_NEAR(found->second.clearance, std::max(room, length(lesserEach(overlap, {0, 0, 0}))),
                    1e-13);
      }
    }
  }
  EXPECT_LT(listed.size(), 1200U);
}

TEST_P(ClashSearch, HollowShapesAreAsTheirVoxelsSay) {
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const auto half = [&] {
      return static_cast<std::uint32_t>(random.bits() >> (64 - voxelCount));
    };
    const std::uint32_t some = half();
    const std::uint32_t first = seed % 2 == 0 ? some | half() : some & half();
    // Part of it or part of the rest, and every third time one voxel differs.
    const std::uint32_t second = ((seed % 4 < 2 ? first : ~first) & half()) ^
                                 (seed % 3 == 0 ? 1U << random.below(voxelCount) : 0);
    if (first != 0 && second != 0) {
      const Report report =
          check(mapped(skinOf(first), tilt), mapped(skinOf(second), tilt), seed % 5 == 0 ? 0.2 : 0);
      EXPECT_EQ(report.state, stateOfVoxels(first, second)) << seed;
    }
  }
}

TEST_P(ClashSearch, AToleranceWiderThanTheTrianglesStillBoundsTheDepth) {
  const Mesh ball = sphere({0, 0, 0}, 1, 10);
  for (const auto& [depth, state] :
       {std::pair{0.29, State::Touching}, {0.32, State::Penetrating}}) {
    EXPECT_EQ(check(ball, moved(mapped(ball, tilt), {2 - depth, 0, 0}), 0.3).state, state);
    const Mesh sheet = mapped(square(1), [depth = depth](Vec3d at) {
      return Vec3d{9 * at.x - 2, 9 * at.y - 2, 1 - depth};
    });
    EXPECT_EQ(check(sheet, ball, 0.3).state, state);
  }
}

TEST_P(ClashSearch, LargeTrianglesOverManySmallOnesAreSharedOut) {
  const auto dimple = [](double x, double y) { return x == 0.75 && y == 0.25 ? 1e-9 : 0; };
  const Mesh slab = box({{-1, -1, 0.5}, {2, 2, 1}});
  const Report report = reportOn(deviceForLargeData(), slab, terrain(128, dimple));
  EXPECT_NEAR(report.minimumClearance, 0.5 - 1e-9, 1e-15);

  std::vector<Mesh> studs;
  for (const Vec3d at : lattice({30, 30, 1}, 0.05)) {
    studs.push_back(box({at, at + Vec3d{0.02, 0.03, at.x == 0 ? 0.6 : 0.5}}));
  }
  const Report carried = reportOn(deviceForLargeData(), slab, labelled(studs));
  ASSERT_EQ(carried.pairs.size(), 900U);
  for (const BodyPair& pair : carried.pairs) {
    EXPECT_EQ(pair.state, pair.otherBody % 30 == 0 ? State::Penetrating : State::Touching);
  }
  EXPECT_NEAR(carried.lineLength, 30 * 0.1, 1e-12);
}

TEST_P(ClashSearch, TheDefaultToleranceIgnoresWhatIsFarAway) {
  const Mesh far = cube(1e4, 1e4 + 1);
  Mesh stray = cube();
  stray.add({1e4, 0, 0}, {1e4, 0.1, 0}, {1e4, 0, 0.1});
  for (const auto& [gap, state] :
       {std::pair{-1e-3, State::Penetrating}, {0., State::Touching}, {1e-3, State::Clear}}) {
    const Mesh block = box({{1 + gap, 0.2, 0.2}, {2, 0.8, 0.8}});
    const std::array<Mesh, 2> inputs[] = {{labelled({cube(), block, far}), {}},
                                          {labelled({stray, block}), {}},
                                          {cube(), labelled({block, far})},
                                          {block, joined({cube(), far})},
                                          {stray, block}};
    for (const auto& [first, second] : inputs) {
      const Report report = reportOn(device(), first, second, 0, true);
      EXPECT_EQ(report.state, state);
      EXPECT_LT(report.pairs.at(0).tolerance, 2e-6);
    }
  }
}

TEST_P(ClashSearch, EachPairHasItsOwnTolerance) {
  const auto away = [](const Mesh& mesh) { return moved(mapped(mesh, tilt), {1e4, 0, 0}); };
  const Mesh mate = box({{1, 0.2, 0.2}, {2, 0.8, 0.8}});
  const Mesh parts = labelled({cube(), moved(mate, {-1e-3, 0, 0}), away(cube()), away(mate)});
  const Report report = reportOn(device(), parts, {}, 0, true);
  ASSERT_EQ(report.pairs.size(), 2U);
  EXPECT_EQ(report.pairs[0].state, State::Penetrating);
  EXPECT_EQ(report.pairs[1].state, State::Touching);
  EXPECT_GT(report.pairs[1].tolerance, 1e-3);
  EXPECT_EQ(report.tolerance, report.pairs[1].tolerance);
}

TEST_P(ClashSearch, AShellOutsideCanBeNearerThanOneInside) {
  const Mesh scattered = joined({cube(4, 6), box({{11, 4, 4}, {12, 6, 6}})});
  const Mesh near = box({{12.25, 4, 4}, {13, 6, 6}});
  const Mesh nearContainer = box({{-1, 4, 4}, {-0.25, 6, 6}});
  for (const Report& report :
       {check(scattered, labelled({cube(0, 10), near})),
        check(labelled({scattered, cube(0, 10), near, nearContainer}), {})}) {
    EXPECT_EQ(report.pairs.at(0).state, State::Penetrating);
    EXPECT_NEAR(report.pairs.at(0).clearance, 1, 1e-14);
  }
}

TEST_P(ClashSearch, ABodyIsNotCheckedAgainstItself) {
  const Report report = check(cube(), {});
  EXPECT_EQ(report.count(State::Clear), 12);
  EXPECT_TRUE(report.pairs.empty() && std::isnan(report.minimumClearance));
}

} // namespace
} // namespace octant::test
