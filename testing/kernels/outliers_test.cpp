#include "points/outliers.h"

#include "neighbor_fixture.h"
#include "support/random.h"
#include "support/shapes.h"

namespace octant::test {
namespace {

constexpr double threshold = 2;

Points drawn(std::size_t count, const std::function<Vec3d(Random&)>& draw, std::uint64_t seed = 1) {
  return generatePoints(count, [&](std::size_t i) {
    Random random(seed, i);
    return draw(random);
  });
}

Points sphereOf(std::size_t count) { return drawn(count, &Random::direction); }

/// Flat ground around a scanner, with a density that falls 100-fold from the range 1 to 10.
Points scanOf(std::size_t count) {
  return drawn(count, [](Random& random) {
    const double range = random.logUniform(1, 10);
    const double angle = random.uniform(0, 2 * pi);
    return Vec3d{range * std::cos(angle), range * std::sin(angle), 0.003 * random.gaussian()};
  });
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
    const std::vector<double> scores = scoresOf(concatenated({clean, strays}));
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
      {"sphere", sphereOf(4000)},
      {"box", sampleSurface(cube(), 4000, 0)},
      {"line", uniformCloud(4000, {{0, 0, 0}, {1, 0, 0}})},
      {"jittered", jittered},
      {"copies", copies},
      {"pile", concatenated({volume, Points(20000, {5, 5, 5})})},
      {"blob", drawn(6000, &Random::gaussianVector)},
      {"scan", scanOf(4000)},
      {"near and far",
       concatenated({sphereOf(4000), mapped(sphereOf(800), [](Vec3d p) { return p * 6.; })})}};
  for (const auto& [name, points] : clouds) {
    EXPECT_LT(flagged(points).ofClean, 0.01) << name;
  }
}

TEST_P(Outliers, LatticesKeepTheirFacesEdgesAndCorners) {
  for (const Points& points : {lattice({10, 10, 10}, 0.1), lattice({3, 3, 3}, 1),
                               lattice({12, 12, 1}, 0.1), faceCenteredLattice(4)}) {
    EXPECT_EQ(flagged(points).ofClean, 0) << points.size();
  }
}

TEST_P(Outliers, StraysAndClumpsAreFound) {
  const Points sphere = sphereOf(4000);
  const double spacing = std::sqrt(4 * pi / 4000);
  const auto above = [&](double height) {
    return mapped(sphereOf(20), [&](Vec3d p) { return tilt(p) * (1 + height * spacing); });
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
  for (const Points& clean : {sphereOf(3500), uniformCloud(3500)}) {
    for (const std::size_t size : {400, 1500}) {
      const Shares shares = flagged(clean, uniformCloud(size, {{-3, -3, -3}, {3, 3, 3}}, 2));
      EXPECT_LT(shares.ofClean, 0.01) << size;
      EXPECT_GT(shares.ofStrays, 0.9) << size;
    }
  }
}

TEST_P(Outliers, NoiseDoesNotPassForTheTailOfABlob) {
  const Shares shares = flagged(drawn(3500, &Random::gaussianVector),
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
