#include "points/outliers.h"

#include "neighbor_fixture.h"
#include "support/random.h"
#include "support/shapes.h"

namespace octant::test {
namespace {

constexpr double threshold = 2;

/// Flat ground around a scanner, with a density that falls 100-fold from the range 1 to 10.
Points scanOf(std::size_t count) {
  return drawnCloud(count, [](Random& random) {
    const double range = random.logUniform(1, 10);
    const double angle = random.uniform(0, 2 * pi);
    return Vec3d{range * std::cos(angle), range * std::sin(angle), 0.003 * random.gaussian()};
  });
}

Points plummerSphere(std::size_t count, std::uint64_t seed) {
  const auto draw = [](Random& random) {
    const double radius = 1 / std::sqrt(std::pow(1 - random.uniform(), -2. / 3) - 1 + 1e-12);
    return random.direction() * radius;
  };
  return drawnCloud(count, draw, seed);
}

/// Flat ground as a scanner 1 above it sees it, in even angles out to the range 100.
Points grazingScan(std::size_t count, std::uint64_t seed) {
  const auto draw = [](Random& random) {
    const double angle = random.uniform(0, 2 * pi);
    return Vec3d{std::cos(angle), std::sin(angle), 0} * (1 / random.uniform(0.01, 1));
  };
  return drawnCloud(count, draw, seed);
}

/// Two cubes that share a face. The second has this share of the points, so much farther apart.
Points twoPhases(std::size_t count, double share, double ratio, std::uint64_t seed) {
  const auto sparse = static_cast<std::size_t>(share * static_cast<double>(count));
  const double side = ratio * std::cbrt(share / (1 - share));
  return concatenated({uniformCloud(count - sparse, {}, seed),
                       uniformCloud(sparse, {{1, 0, 0}, {1 + side, side, side}}, ~seed)});
}

Bounds around(double reach) { return {{-reach, -reach, -reach}, {reach, reach, reach}}; }

/// Runs the check on many small clouds, and on one that is large enough to be sampled.
void forManyDraws(const std::function<void(std::size_t, std::uint64_t)>& check) {
  for (std::uint64_t seed = 100; seed < 120; ++seed) {
    const std::size_t size = seed == 100 ? 20000 : seed % 4 == 0 ? 3000 : 1000;
    SCOPED_TRACE(describe(size, " points of the seed ", seed));
    check(size, seed);
  }
}

class Outliers : public NeighborFixture {
protected:
  std::vector<double> scoresOf(const Points& points, int count = 16) const {
    return download(scoreOutliers(treeOf(points), count));
  }

  struct Shares {
    double ofClean, ofStrays;
  };

  Shares flagged(const Points& clean, const Points& strays = {}) const {
    const Points points = concatenated({clean, strays});
    const auto scores =
        download(scoreOutliers(PointTree(deviceForLargeData(), sourceOf(points)), 16));
    const auto share = [](auto begin, auto end) {
      const auto count = std::count_if(begin, end, [](double s) { return !(s <= threshold); });
      return static_cast<double>(count) / static_cast<double>(end - begin);
    };
    const auto middle = scores.begin() + static_cast<std::ptrdiff_t>(clean.size());
    return {share(scores.begin(), middle), share(middle, scores.end())};
  }
};
OCTANT_INSTANTIATE(Outliers, asGiven);

TEST_P(Outliers, CleanDataLosesUnderOnePercent) {
  const Points volume = uniformCloud(4000);
  Random random(3);
  Points jittered = lattice({12, 12, 12}, 1);
  Points copies;
  for (Vec3d& point : jittered) {
    point = point + random.gaussianVector() * 0.1;
    copies.insert(copies.end(), 1 + random.below(random.below(30) + 1), point);
  }
  const std::vector<std::pair<const char*, Points>> clouds{
      {"volume", volume},
      {"sphere", onSphere(4000)},
      {"box", sampleSurface(cube(), 4000, 0)},
      {"line", uniformCloud(4000, {{0, 0, 0}, {1, 0, 0}})},
      {"jittered", jittered},
      {"copies", copies},
      {"pile", concatenated({volume, Points(20000, {5, 5, 5})})},
      {"blob", drawnCloud(6000, &Random::gaussianVector)},
      {"scan", scanOf(4000)},
      {"near and far",
       concatenated({onSphere(4000), mapped(onSphere(800), [](Vec3d p) { return p * 6.; })})}};
  for (const auto& [name, points] : clouds) {
    EXPECT_LT(flagged(points).ofClean, 0.01) << name;
  }
}

TEST_P(Outliers, UnevenDataLosesUnderOnePercent) {
  forManyDraws([&](std::size_t size, std::uint64_t seed) {
    const std::vector<std::pair<const char*, Points>> clouds{
        {"blob", drawnCloud(size, &Random::gaussianVector, seed)},
        {"Plummer sphere", plummerSphere(size, seed)},
        {"grazing scan", grazingScan(size, seed)},
        {"coarse grains", twoPhases(size, 0.11, 2, seed)},
        {"a few coarse grains", twoPhases(size, 0.05, 3.5, seed)},
        {"gas", twoPhases(size, 0.25, 7, seed)},
        {"drop in vapour", concatenated({uniformCloud(size * 7 / 10, around(1), seed),
                                         uniformCloud(size * 3 / 10, around(2.4), ~seed)})},
        {"shrubs", concatenated({uniformCloud(size * 4 / 5, {{0, 0, 0}, {1, 1, 0}}, seed),
                                 uniformCloud(size / 5, {{0, 0, 0}, {1, 1, 0.3}}, ~seed)})}};
    for (const auto& [name, points] : clouds) {
      EXPECT_LT(flagged(points).ofClean, 0.01) << name;
    }
  });
}

TEST_P(Outliers, DustIsFoundAroundEveryKindOfData) {
  forManyDraws([&](std::size_t size, std::uint64_t seed) {
    const std::size_t few = size / (seed % 2 == 0 ? 30 : 100);
    const auto shell = mapped(onSphere(few, 0, ~seed), [](Vec3d p) { return p * 12.; });
    const std::vector<std::tuple<const char*, Points, Points>> clouds{
        {"sphere", onSphere(size, 0, seed), uniformCloud(size / 5, around(4), ~seed)},
        {"volume", uniformCloud(size, {}, seed), shell},
        {"blob", drawnCloud(size, &Random::gaussianVector, seed), shell},
        {"phases", twoPhases(size, 0.2, 2.5, seed), shell},
        {"plane", uniformCloud(size, {{0, 0, 0}, {1, 1, 0}}, seed),
         uniformCloud(few, {{-9, -9, 0}, {9, 9, 0}}, ~seed)}};
    for (const auto& [name, points, dust] : clouds) {
      const Shares shares = flagged(points, dust);
      EXPECT_LT(shares.ofClean, 0.01) << name;
      EXPECT_GE(shares.ofStrays, 0.9) << name;
    }
  });
}

TEST_P(Outliers, NoFarDustPassesForASheetByChance) {
  const Points sphere = onSphere(10000);
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Points dust = uniformCloud(400, around(2), seed);
    const auto isNear = [](Vec3d p) { return std::fabs(length(p) - 1) < 0.3; };
    dust.erase(std::remove_if(dust.begin(), dust.end(), isNear), dust.end());
    EXPECT_EQ(flagged(sphere, dust).ofStrays, 1) << seed;
  }
}

TEST_P(Outliers, LatticesKeepTheirFacesEdgesAndCorners) {
  for (const Points& points :
       {lattice({10, 10, 10}, 0.1), lattice({3, 3, 3}, 1), lattice({12, 12, 1}, 0.1),
        faceCenteredLattice(4),
        concatenated({lattice({20, 20, 20}, 1), mapped(lattice({10, 10, 10}, 2.5), [](Vec3d p) {
                        return p + Vec3d{21, 0, 0};
                      })})}) {
    EXPECT_EQ(flagged(points).ofClean, 0) << points.size();
  }
}

TEST_P(Outliers, StraysAndClumpsAreFound) {
  const Points sphere = onSphere(4000);
  const double spacing = std::sqrt(4 * pi / 4000);
  const auto above = [&](double height) {
    return mapped(onSphere(20), [&](Vec3d p) { return tilt(p) * (1 + height * spacing); });
  };
  EXPECT_EQ(flagged(sphere, above(4.5)).ofStrays, 1);
  for (const std::size_t size : {3, 8, 15}) {
    const Points clump = uniformCloud(size, {{1.4, 0, 0}, {1.41, 0.01, 0.01}});
    EXPECT_EQ(flagged(sphere, clump).ofStrays, 1) << size;
    EXPECT_EQ(flagged(sphere, Points(size, clump[0])).ofStrays, 1) << size;
  }
  EXPECT_EQ(flagged(lattice({10, 10, 10}, 1), {{13, 5, 5}}).ofStrays, 1);
  // The first is closer to the ground than far points are to each other.
  EXPECT_EQ(flagged(scanOf(8000), {{1.5, 0, 0.3}, {0, 8, 2}}).ofStrays, 1);
}

TEST_P(Outliers, AFarStrayHidesNoOther) {
  const Shares shares = flagged(uniformCloud(4000), {{1e9, 0, 0}, {0.5, 0.5, 1.3}});
  EXPECT_LT(shares.ofClean, 0.01);
  EXPECT_EQ(shares.ofStrays, 1);
}

TEST_P(Outliers, ScatteredNoiseDoesNotVouchForItself) {
  for (const Points& clean : {onSphere(3500), uniformCloud(3500)}) {
    for (const std::size_t size : {400, 1500}) {
      const Shares shares = flagged(clean, uniformCloud(size, {{-3, -3, -3}, {3, 3, 3}}, 2));
      EXPECT_LT(shares.ofClean, 0.01) << size;
      EXPECT_GT(shares.ofStrays, 0.9) << size;
    }
  }
}

TEST_P(Outliers, NoiseDoesNotPassForTheTailOfABlob) {
  const Shares shares = flagged(drawnCloud(3500, &Random::gaussianVector),
                                uniformCloud(1500, {{-20, -20, -20}, {20, 20, 20}}));
  EXPECT_LT(shares.ofClean, 0.01);
  EXPECT_GT(shares.ofStrays, 0.9);
}

TEST_P(Outliers, FewPoints) {
  const Vec3d missing{notANumber, 0, 0};
  EXPECT_TRUE(identical(scoresOf({missing}), {notANumber}));
  EXPECT_TRUE(identical(scoresOf({{1, 2, 3}}), {1}));
  EXPECT_TRUE(identical(scoresOf({{1, 2, 3}, missing, {4, 5, 6}}), {1, notANumber, 1}));
  EXPECT_TRUE(identical(scoresOf({{0, 0, 0}, {-0., 0, 0}}), {0, 0}));
  const Shares shares = flagged(lattice({2, 2, 2}, 1), {{50, 0, 0}});
  EXPECT_EQ(shares.ofClean, 0);
  EXPECT_EQ(shares.ofStrays, 1);
  EXPECT_THROW(scoresOf(uniformCloud(9), 0), Error);
}

TEST_P(Outliers, CopiesChangeNoScore) {
  const Points points = uniformCloud(1000);
  std::vector<double> expected = scoresOf(points);
  expected.insert(expected.end(), {expected[3], expected[3], expected[8]});
  EXPECT_TRUE(
      identical(scoresOf(concatenated({points, {points[3], points[3], points[8]}})), expected));
}

TEST_P(Outliers, ScoresAreTheSameOnEveryDeviceAndAtEveryScale) {
  const Points points = clusteredCloud(20000, 8);
  const auto scores = download(scoreOutliers(PointTree(cpuDevice(), sourceOf(points)), 16));
  EXPECT_TRUE(identical(scoresOf(points), scores));
  EXPECT_TRUE(allClose(scoresOf(mapped(points, [](Vec3d p) { return p * 0x1p-30; })), scores, 0));
}

} // namespace
} // namespace octant::test
