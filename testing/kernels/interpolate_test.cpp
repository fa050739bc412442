#include "points/interpolate.h"

#include <numeric>

#include "fixture.h"
#include "support/random.h"

namespace octant::test {
namespace {

using Kind = Weighting::Kind;
using Values = std::vector<double>;

NeighborSearch nearest(int count) {
  NeighborSearch search;
  search.count = count;
  return search;
}

NeighborSearch within(double radius) {
  NeighborSearch search;
  search.kind = NeighborSearch::Kind::Radius;
  search.radius = radius;
  return search;
}

/// Squared distances and ids, nearest first.
using Neighbors = std::vector<std::pair<double, Index>>;

Neighbors neighborsOf(Vec3d query, const Points& points, const NeighborSearch& search) {
  const bool byRadius = search.kind == NeighborSearch::Kind::Radius;
  Neighbors found;
  for (Index id = 0; id < points.size() && isUsable(query); ++id) {
    const double squaredDistance = squaredLength(points[id] - query);
    if (squaredDistance <= (byRadius ? squared(search.radius) : infinity)) {
      found.emplace_back(squaredDistance, id);
    }
  }
  std::sort(found.begin(), found.end());
  found.resize(byRadius ? found.size() : lesser<std::size_t>(found.size(), search.count));
  return found;
}

double weightOf(const Weighting& weighting, double distance, double least, double radius) {
  if (weighting.kind == Kind::Shepard) {
    return distance == least ? 1 : std::pow(least / distance, weighting.power);
  }
  if (weighting.kind == Kind::Gaussian) {
    return std::exp(-squared(weighting.sharpness * distance / radius));
  }
  const auto term = [&](double knot) {
    return std::pow(greater(knot - 3 * distance / radius, 0.), 5);
  };
  return (term(3) - 6 * term(2) + 15 * term(1)) / (120 * pi * std::pow(radius / 3, 3));
}

double blend(const Neighbors& neighbors, const Values& values, const NeighborSearch& search,
             const Weighting& weighting) {
  double sum = 0;
  double total = 0;
  for (const auto& [squaredDistance, id] : neighbors) {
    const double weight =
        weightOf(weighting, std::sqrt(squaredDistance), std::sqrt(neighbors.front().first),
                 search.radius > 0 ? search.radius : std::sqrt(neighbors.back().first));
    sum += weight * values[id];
    total += weight;
  }
  return neighbors.empty() ? notANumber : weighting.isNormalized ? sum / total : sum;
}

class Interpolate : public Fixture {
protected:
  testing::AssertionResult matchesBruteForce(const Points& unplacedSource,
                                             const Points& unplacedQueries, NeighborSearch search,
                                             const Weighting& weighting, std::size_t width = 1,
                                             const Progress& progress = {}) const {
    const Points source = placed(unplacedSource);
    const Points queries = placed(unplacedQueries);
    search.radius = scaled(search.radius);
    const double volume = weighting.isNormalized ? 1 : std::pow(scaled(0.1), 3);
    Random random(1);
    std::vector<Values> values(width, Values(source.size()));
    std::vector<Values> results(width);
    std::vector<Channel> channels;
    for (std::size_t channel = 0; channel < width; ++channel) {
      std::generate(values[channel].begin(), values[channel].end(),
                    [&] { return random.uniform() * volume; });
      channels.push_back(
          {sourceOf(values[channel]), collectInto(results[channel], queries.size())});
    }
    std::vector<std::int32_t> ids;
    interpolate(PointTree(device(), sourceOf(source)), search, weighting, sourceOf(queries),
                channels, collectInto(ids, queries.size()), progress);

    return allRight(queries.size(), [&](std::size_t query) {
      const Neighbors neighbors = neighborsOf(queries[query], source, search);
      std::string fault =
          mismatch("id", ids[query], neighbors.empty() ? -1. : neighbors.front().second, 0);
      for (std::size_t channel = 0; channel < width; ++channel) {
        fault += mismatch("value", results[channel][query],
                          blend(neighbors, values[channel], search, weighting), 1e-10);
      }
      return fault;
    });
  }
};

TEST_P(Interpolate, EveryWeightingAndSearch) {
  const Points source = uniformCloud(500);
  const Points queries = uniformCloud(70, Bounds().padded(0.2), 2);
  for (const Weighting& weighting :
       {Weighting{}, Weighting{Kind::Shepard, 3.5}, Weighting{Kind::Gaussian},
        Weighting{Kind::Spline}, Weighting{Kind::Spline, 2, 2, 3, false}}) {
    for (const NeighborSearch& search : {nearest(16), nearest(40), within(0.2)}) {
      EXPECT_TRUE(matchesBruteForce(source, queries, search, weighting));
    }
  }
}

TEST_P(Interpolate, ChannelsOverSeveralPasses) {
  EXPECT_TRUE(matchesBruteForce(uniformCloud(200), uniformCloud(50, {}, 2), nearest(8), {}, 13));
}

TEST_P(Interpolate, QueriesOnPointsAndOnTies) {
  const Points source = lattice({6, 6, 6}, 0.25);
  const Points queries = lattice({5, 5, 5}, 0.125);
  EXPECT_TRUE(matchesBruteForce(source, queries, nearest(5), {}));
  EXPECT_TRUE(matchesBruteForce(source, queries, within(0.3), {}));
}

TEST_P(Interpolate, PilesStraysAndUnusablePoints) {
  const Points odd{{1e9, 0, 0}, {notANumber, 0, 0}, {0.5, 0.5, 0.5}};
  const Points source = shuffled(concatenated({uniformCloud(200), Points(333, odd[2]), odd}));
  const Points queries = concatenated({uniformCloud(60, {}, 2), odd});
  EXPECT_TRUE(matchesBruteForce(source, queries, nearest(16), {}, 2));
  EXPECT_TRUE(matchesBruteForce(source, queries, within(0.4), {}, 2));
}

TEST_P(Interpolate, QueriesFarFromASurface) {
  const Points source = shuffled(
      concatenated({onSphere(3000, 1e-3), Points(50, {1.1, 0, 0}), Points(9, {0, 1.1, 0})}));
  const Points queries = concatenated(
      {uniformCloud(90, {{-4, -4, -4}, {4, 4, 4}}, 2), {{3, 0, 0}, {0, 3, 0}, {0, 1e5, 1e5}}});
  for (const int count : {1, 16, 17, 32}) {
    EXPECT_TRUE(matchesBruteForce(source, queries, nearest(count), {Kind::Gaussian})) << count;
  }
}

TEST_P(Interpolate, FarQueriesOnTies) {
  const Points above = mapped(lattice({7, 7, 2}, 0.625), [](Vec3d at) {
    return at + Vec3d{0, 0, 64};
  });
  EXPECT_TRUE(matchesBruteForce(lattice({40, 40, 1}, 0.25), above, nearest(7), {}));
  EXPECT_TRUE(matchesBruteForce(onSphere(5000), {{0, 0, 0}, {5, 0, 0}}, nearest(7), {}));
}

TEST_P(Interpolate, FewerPointsThanCount) {
  EXPECT_TRUE(matchesBruteForce(uniformCloud(16), {{90, 0, 0}, {0, 1e16, 0}}, nearest(16), {}));
  EXPECT_TRUE(matchesBruteForce(uniformCloud(1), uniformCloud(3, {}, 2), nearest(16), {}));
  EXPECT_TRUE(
      matchesBruteForce(uniformCloud(5), uniformCloud(3, {}, 2), nearest(16), {Kind::Gaussian}));
  EXPECT_TRUE(matchesBruteForce({{notANumber, 0, 0}}, uniformCloud(3), nearest(16), {}));
}

OCTANT_INSTANTIATE(Interpolate, inEveryPlace);

using InterpolateMany = Interpolate;

/// Progress cuts the queries into slices, and so many share their groups.
TEST_P(InterpolateMany, FarQueriesInSlices) {
  const Points queries = uniformCloud(isOnGpu() ? 300'000 : 9000, {{20, -9, -9}, {40, 9, 9}}, 2);
  EXPECT_TRUE(matchesBruteForce(onSphere(100), queries, nearest(6), {}, 1, [](double) {}));
}

/// A batch holds 2^22 queries, and a pass six channels. Those that are not usable cost little.
TEST_P(InterpolateMany, AShortSecondBatchGetsAllChannels) {
  const Points points = uniformCloud(50);
  constexpr std::size_t size = (std::size_t{1} << 22) + 100;
  const auto isAsked = [](std::size_t id) { return id % 9973 == 0 || id + 200 >= size; };
  Points queries(size, {notANumber, 0, 0});
  for (std::size_t id = 0; id < size; ++id) {
    queries[id] = isAsked(id) ? points[id % points.size()] : queries[id];
  }
  std::vector<Values> values(7, Values(points.size()));
  std::vector<Values> results(values.size());
  std::vector<Channel> channels;
  for (std::size_t channel = 0; channel < values.size(); ++channel) {
    std::iota(values[channel].begin(), values[channel].end(), 100. * channel);
    channels.push_back({sourceOf(values[channel]), collectInto(results[channel], size)});
  }
  std::vector<std::int32_t> ids;
  interpolate(PointTree(deviceForLargeData(), sourceOf(points)), nearest(4), {}, sourceOf(queries),
              channels, collectInto(ids, size));
  std::size_t wrong = 0;
  for (std::size_t id = 0; id < size; ++id) {
    const int site = isAsked(id) ? static_cast<int>(id % points.size()) : -1;
    bool isRight = ids[id] == site;
    for (std::size_t channel = 0; channel < values.size(); ++channel) {
      const double found = results[channel][id];
      isRight &= site < 0 ? std::isnan(found) : found == values[channel][site];
    }
    wrong += isRight ? 0 : 1;
  }
  EXPECT_EQ(wrong, 0U);
}

OCTANT_INSTANTIATE(InterpolateMany, asGiven);

} // namespace
} // namespace octant::test
