#include "particle_fixture.h"
#include "random_inputs.h"

namespace octant::test {
namespace {

using Counts = std::vector<std::int32_t>;
using Lengths = std::vector<double>;

Lengths radiiBetween(double low, double high, std::size_t count, std::uint64_t seed = 1) {
  Random random(seed);
  Lengths radii(count);
  std::generate(radii.begin(), radii.end(), [&] { return random.logUniform(low, high); });
  return radii;
}

/// Makes every so many radii invalid, or 0.
Lengths spoiled(Lengths radii, std::size_t step) {
  const std::array<double, 4> odd{-1, notANumber, infinity, 0};
  for (std::size_t id = 0; id < radii.size(); id += step) {
    radii[id] = odd[id / step % odd.size()];
  }
  return radii;
}

class Contacts : public ParticleFixture {
protected:
  std::uint64_t countIn(const Points& points, const ContactQuestion& question) const {
    return answer(treeOf(points), placed(question)).summary.contactCount();
  }
};
OCTANT_INSTANTIATE(Contacts, inEveryPlace);

TEST_P(Contacts, EqualSpheres) {
  EXPECT_TRUE(isExact(uniformCloud(1000), spheres(0.05)));
  EXPECT_TRUE(isExact(uniformCloud(1000), spheres(0.05, 0.04)));
  EXPECT_TRUE(isExact(clusteredCloud(1500, 12), spheres(0.005, 0.002)));
}

TEST_P(Contacts, UnequalSpheres) {
  EXPECT_TRUE(isExact(uniformCloud(1000), spheresOf(radiiBetween(0.03, 0.07, 1000), 0.02)));
  EXPECT_TRUE(isExact(clusteredCloud(1500, 12), spheresOf(radiiBetween(1e-6, 0.1, 1500))));
}

TEST_P(Contacts, LatticeTypedAsTouchingIsTouching) {
  const Points points = shuffled(lattice({10, 10, 10}, 0.1));
  EXPECT_EQ(countIn(points, spheres(0.05)), 2700U);
  EXPECT_EQ(countIn(points, spheresOf(Lengths(1000, 0.05))), 2700U);
  EXPECT_EQ(countIn(points, spheres(0.05 - 1e-5)), 0U);
  EXPECT_TRUE(isExact(points, spheres(0.05)));
}

TEST_P(Contacts, GapTypedAsReachingIsReaching) {
  const ContactAnswers answers =
      answer(treeOf(lattice({4, 1, 1}, 0.1)), placed(spheres(0.035, 0.03)));
  EXPECT_EQ(answers.candidateCount, (Counts{1, 2, 2, 1}));
  EXPECT_EQ(answers.coordination, Counts(4, 0));
  EXPECT_EQ(answers.maxOverlap, Lengths(4, 0));
}

TEST_P(Contacts, PeriodicLatticeWrapsOnTheAxesAskedFor) {
  const Points points = mapped(lattice({4, 4, 4}, 1), [](Vec3d p) {
    return p + Vec3d{0.5, 0.5, 0.5};
  });
  EXPECT_EQ(countIn(points, spheres(0.51)), 144U);
  EXPECT_EQ(countIn(points, spheres(0.51, 0, {0, 4, 0})), 160U);
  EXPECT_EQ(countIn(points, spheres(0.5, 0, {4, 4, 4})), 192U);
  const ContactAnswers answers = answer(treeOf(points), placed(spheres(0.51, 0, {4, 4, 4})));
  EXPECT_EQ(answers.summary.contactCount(), 192U);
  EXPECT_EQ(answers.coordination, Counts(64, 6));
  EXPECT_TRUE(allClose(answers.maxOverlap, Lengths(64, scaled(0.02)), toleranceFor(4)));
}

TEST_P(Contacts, PeriodicCloud) {
  const Points points = uniformCloud(600, {{-1, 0, 2}, {0, 2, 2.5}});
  for (const Vec3d period : {Vec3d{1, 2, 0.5}, Vec3d{1, 0, 0}}) {
    EXPECT_TRUE(isExact(points, spheres(0.07, 0.03, period))) << period;
    EXPECT_TRUE(isExact(points, spheresOf(radiiBetween(0.005, 0.11, 600), 0.02, period))) << period;
  }
}

TEST_P(Contacts, PeriodicSlabBarelyDeeperThanTwoDiameters) {
  const Points points = uniformCloud(900, {{0, 0, 0}, {1, 1, 0.13}});
  EXPECT_TRUE(isExact(points, spheres(0.03, 0.002, {1, 0, 0.13})));
  EXPECT_TRUE(isExact(points, spheresOf(radiiBetween(0.004, 0.031, 900), 0, {0, 0, 0.13})));
}

TEST_P(Contacts, PeriodicSpheresMayHaveDriftedOutOfTheBox) {
  const Points points = uniformCloud(600, Bounds{}.padded(3));
  EXPECT_TRUE(isExact(points, spheres(0.07, 0, {1, 1, 1})));
  EXPECT_TRUE(isExact(points, spheresOf(radiiBetween(0.01, 0.2, 600), 0.05, {1, 0, 1})));
}

TEST_P(Contacts, FarStrayCostsNoPrecision) {
  for (const double range : {1e9, 1e30, 1e59}) {
    const Points points = concatenated({uniformCloud(600), {{range, -range, 0.5}}});
    EXPECT_TRUE(isExact(points, spheres(0.06))) << range;
    EXPECT_TRUE(isExact(points, spheresOf(radiiBetween(0.02, 0.1, 601)))) << range;
  }
}

TEST_P(Contacts, BouldersHoldGrainsAndEachOther) {
  Lengths radii = radiiBetween(0.01, 0.02, 1500);
  for (const auto& [id, radius] : {std::pair{0, 0.4}, {77, 0.2}, {700, 0.1}, {1499, 0.3}}) {
    radii[id] = radius;
  }
  EXPECT_TRUE(isExact(uniformCloud(1500), spheresOf(radii, 0.01)));
  EXPECT_TRUE(isExact(uniformCloud(1500), spheresOf(radii, 0.01, {1.5, 0, 1.5})));
  radii[500] = 1e6;
  EXPECT_TRUE(isExact(uniformCloud(1500), spheresOf(radii)));
}

TEST_P(Contacts, GrainsRestOnADistantHugeSphere) {
  const Points points = concatenated({uniformCloud(800), {{0.5, 0.5, -1e7}}});
  Lengths radii(800, 0.03);
  radii.push_back(1e7 + 0.3);
  EXPECT_TRUE(isExact(points, spheresOf(radii, 0.05)));
}

class ContactInput : public ParticleFixture {};
OCTANT_INSTANTIATE(ContactInput, asGiven);

TEST_P(ContactInput, AnyNumberOfSpheres) {
  for (const std::size_t size : {0, 1, 2, 31, 32, 33, 65}) {
    EXPECT_TRUE(isExact(uniformCloud(size), spheres(0.3))) << size;
    EXPECT_TRUE(isExact(uniformCloud(size), spheresOf(radiiBetween(0.1, 0.5, size)))) << size;
  }
}

TEST_P(ContactInput, InvalidRadiiAndUnusablePointsAreSkipped) {
  const Points points = shuffled(concatenated(
      {uniformCloud(500), Points(40, {0, infinity, 0}), Points(40, {0, 0, notANumber})}));
  EXPECT_TRUE(isExact(points, spheres(0.06)));
  EXPECT_TRUE(isExact(points, spheresOf(spoiled(radiiBetween(0.03, 0.1, 580), 3), 0.02)));
  EXPECT_TRUE(isExact(points, spheresOf(spoiled(Lengths(580, 0.06), 7), 0, {1, 1, 1})));
  EXPECT_TRUE(isExact(points, spheresOf(Lengths(580, -1))));
  EXPECT_TRUE(isExact(Points(3, {notANumber, 0, 0}), spheres(1)));
}

TEST_P(ContactInput, PilesOfDuplicates) {
  const Points points = shuffled(concatenated({uniformCloud(300), Points(200, {0.5, 0.5, 0.5}),
                                               Points(70, {0.5, 0.6, 0.5}), Points(5, {0, 0, 0})}));
  const Lengths radii = radiiBetween(0.005, 0.2, points.size());
  for (const Vec3d period : {Vec3d{0, 0, 0}, Vec3d{1, 1, 1}}) {
    EXPECT_TRUE(isExact(points, spheres(0.06, 0.05, period))) << period;
    EXPECT_TRUE(isExact(points, spheres(0, 0, period))) << period;
    EXPECT_TRUE(isExact(points, spheresOf(radii, 0.03, period))) << period;
    EXPECT_TRUE(isExact(points, spheresOf(spoiled(radii, 3), 0.03, period))) << period;
  }
}

TEST_P(ContactInput, PilesOfGrainsAndOfBouldersMeetSingleOnes) {
  const Points points =
      concatenated({Points(40, {0.3, 0.3, 0.3}), Points(40, {0.6, 0.6, 0.6}), uniformCloud(700)});
  std::vector<double> radii(points.size(), 0.02);
  std::fill_n(radii.begin(), 40, 0.3);
  std::fill_n(radii.end() - 5, 5, 0.5);
  EXPECT_TRUE(isExact(points, spheresOf(radii, 0.01)));
}

TEST_P(ContactInput, TheLargestOfAPileOverlapsTheSecondLargest) {
  Lengths radii(100, 1);
  radii[40] = 5;
  radii[60] = 2;
  radii[80] = -9;
  const ContactAnswers answers = answer(treeOf(Points(100, {1, 2, 3})), spheresOf(radii));
  EXPECT_EQ(answers.maxOverlap[40], 7);
  EXPECT_EQ(answers.maxOverlap[0], 6);
  EXPECT_EQ(answers.coordination[0], 98);
  EXPECT_TRUE(std::isnan(answers.summary.fabricDiagonal().x));
}

TEST_P(ContactInput, AMillionCopiesOfOneSphere) {
  constexpr std::int32_t size = 1'000'000;
  const Points points(size, {1, 2, 3});
  const PointTree tree(deviceForLargeData(), sourceOf(points));
  for (const ContactQuestion& question : {spheres(1), spheresOf(radiiBetween(1, 2, size))}) {
    const ContactAnswers answers = answer(tree, question);
    EXPECT_TRUE(identical(answers.coordination, Counts(size, size - 1)));
    EXPECT_EQ(answers.summary.contactCount(), std::uint64_t{size} * (size - 1) / 2);
  }
}

TEST_P(ContactInput, OneBoulderAmongTwentyThousandGrains) {
  const Points points = uniformCloud(20'001, {{0, 0, 0}, {60, 60, 60}});
  ContactQuestion question = spheresOf(Lengths(20'000, 1));
  question.radii.push_back(20);
  const PointTree tree(deviceForLargeData(), sourceOf(points));
  const ContactAnswers answers = answer(tree, question);
  EXPECT_GT(answers.coordination.back(), 500);
  EXPECT_TRUE(allRight(401, [&](std::size_t sample) {
    return contactFault(points, question, 50 * sample, answers);
  }));
  EXPECT_EQ(networkFault(points, question, networkOf(tree, question), answers), "");
}

TEST_P(ContactInput, DenseClumpWithThousandsOfContactsEach) {
  const Points points = shuffled(
      concatenated({uniformCloud(200), uniformCloud(2200, {{0.5, 0.5, 0.5}, {0.56, 0.56, 0.56}})}));
  const PointTree tree(deviceForLargeData(), sourceOf(points));
  EXPECT_TRUE(agreeWithBruteForce(tree, points, spheres(0.04, 0.01)));
  EXPECT_TRUE(agreeWithBruteForce(tree, points, spheresOf(radiiBetween(0.02, 0.08, 2400))));
}

TEST_P(ContactInput, FloatCoordinatesAreTakenExactly) {
  const std::vector<Vec3f> points = narrowed(clusteredCloud(1200, 4));
  ContactQuestion question = spheresOf(radiiBetween(0.002, 0.01, 1200), 0.002);
  question.search.pointRoundoff = floatRoundoff;
  EXPECT_TRUE(
      agreeWithBruteForce(PointTree(device(), sourceOf(points)), widened(points), question));
}

TEST_P(ContactInput, FloatLatticeTypedAsTouchingIsTouching) {
  const std::vector<Vec3f> points = narrowed(lattice({10, 10, 10}, 0.1));
  const PointTree tree(device(), sourceOf(points));
  EXPECT_EQ(answer(tree, spheres(0.05)).summary.contactCount(), 2700U);
  EXPECT_EQ(networkOf(tree, spheresOf(Lengths(1000, 0.05F))).size(), 2700U);
}

TEST_P(ContactInput, FloatRadiiAllowForTheirOwnRounding) {
  const PointTree tree = treeOf(lattice({10, 1, 1}, 1.4));
  ContactQuestion question = spheresOf(Lengths(10, 0.7F));
  EXPECT_EQ(answer(tree, question).summary.contactCount(), 0U);
  question.search.radiusRoundoff = floatRoundoff;
  EXPECT_EQ(answer(tree, question).summary.contactCount(), 9U);
}

TEST_P(ContactInput, ABoxUnderTwiceTheReachIsAnError) {
  const Points points = uniformCloud(100);
  EXPECT_TRUE(isExact(points, spheres(0.25, 0, {1, 1, 1})));
  EXPECT_THROW(answer(treeOf(points), spheres(0.26, 0, {0, 1, 0})), Error);
  EXPECT_THROW(answer(treeOf(points), spheres(0.2, 0.11, {1, 1, 1})), Error);

  // A sphere does not meet itself, so the reach is that of the two largest.
  ContactQuestion question = spheresOf(Lengths(100, 0.05), 0, {1, 1, 1});
  question.radii[10] = 0.4;
  question.radii[20] = infinity;
  EXPECT_TRUE(isExact(points, question));
  question.radii[30] = 0.11;
  EXPECT_THROW(answer(treeOf(points), question), Error);
  EXPECT_THROW(networkOf(treeOf(points), question), Error);
}

TEST_P(ContactInput, ImpossibleSearchesAreErrors) {
  const PointTree tree = treeOf(uniformCloud(10));
  for (const ContactQuestion& question : {spheres(-1), spheres(notANumber), spheres(1, -1),
                                          spheres(1, infinity), spheresOf(Lengths(9, 1))}) {
    EXPECT_THROW(answer(tree, question), Error);
  }
}

class ContactProperty : public ParticleFixture {};
OCTANT_INSTANTIATE(ContactProperty, asGiven);

TEST_P(ContactProperty, AnySpheresHaveTheContactsOfBruteForce) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const Points shape = randomCloud(random);
    const Points points = mapped(shape, randomPose(random));
    const double largest = boundsOf(points).diagonal() * random.logUniform(0.01, 0.3) + 1e-9;
    const double gap = random.below(2) == 0 ? 0 : random.uniform(0, largest);
    const Lengths radii =
        radiiBetween(largest * random.logUniform(1e-4, 1), largest, points.size(), seed);
    const int leafSize = 1 + static_cast<int>(random.below(64));
    EXPECT_TRUE(isExact(points, spheres(largest / 2, gap), leafSize)) << "seed " << seed;
    EXPECT_TRUE(isExact(points, spheresOf(spoiled(radii, 2 + random.below(50)), gap), leafSize))
        << "seed " << seed;
  }
}

TEST_P(ContactProperty, AnyPeriodicSpheresHaveTheContactsOfBruteForce) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const Points points = randomCloud(random);
    const Vec3d period = randomPeriod(random);
    const double gap = random.below(2) == 0 ? 0 : random.uniform(0, 0.02);
    const Lengths radii = spoiled(radiiBetween(0.002, 0.04, points.size(), seed), 11);
    const int leafSize = 1 + static_cast<int>(random.below(64));
    EXPECT_TRUE(isExact(points, spheres(random.uniform(0, 0.04), gap, period), leafSize))
        << "seed " << seed;
    EXPECT_TRUE(isExact(points, spheresOf(radii, gap, period), leafSize)) << "seed " << seed;
  }
}

TEST_P(ContactProperty, AnswersAreTheSameOnEveryDeviceAndThreadCount) {
  const Points points = shuffled(concatenated(
      {lattice({20, 20, 20}, 0.05), clusteredCloud(4000, 40), Points(100, {0.5, 0.5, 0.5})}));
  const ContactQuestion question =
      spheresOf(radiiBetween(0.005, 0.03, points.size()), 0.01, {1, 1, 1});
  const ContactAnswers answers = answer(treeOf(points), question);
  for (const int threads : {1, 5}) {
    const ContactAnswers other = onThreads(
        threads, [&] { return answer(PointTree(cpuDevice(), sourceOf(points)), question); });
    EXPECT_TRUE(identical(other.coordination, answers.coordination)) << threads;
    EXPECT_TRUE(identical(other.candidateCount, answers.candidateCount)) << threads;
    EXPECT_TRUE(identical(other.maxOverlap, answers.maxOverlap)) << threads;
    EXPECT_NEAR(other.summary.fabricMixed().x, answers.summary.fabricMixed().x, 1e-12) << threads;
  }
}

} // namespace
} // namespace octant::test
