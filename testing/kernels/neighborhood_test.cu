// Reductions over neighbourhoods, around a tree's own points and around others.
#include "neighbor_fixture.h"
#include "points/search/neighborhood.h"

namespace octant::test {
namespace {

/// A sum of hashes, which is the same for the same set of ids in any order.
struct RollCall {
  using Tally = std::uint64_t;

  Span<const TreePoint> points;
  Probes probes;
  Span<Tally> rolls;

  OCTANT_INLINE static Tally hashOf(Index id) { return stirred(stirred(id + 1)); }

  OCTANT_INLINE static Tally start(Index /*probe*/, double /*radius*/) { return 0; }

  OCTANT_INLINE void add(Tally& roll, Index /*probe*/, Link run, double /*squaredDistance*/) const {
    for (Index place = run.first; place < run.end(); ++place) {
      roll += hashOf(points[place].id);
    }
  }

  OCTANT_INLINE void finish(Tally roll, Index probe, double /*radius*/) const {
    rolls[probes[probe].id] += roll;
  }
};

using Rolls = std::vector<RollCall::Tally>;

RollCall::Tally bruteForceRoll(const Points& points, const NeighborQuestion& question, Index id) {
  RollCall::Tally roll = 0;
  for (const Index other : neighborsOf(points, question, id)) {
    roll += RollCall::hashOf(other);
  }
  return roll;
}

class Neighborhood : public NeighborFixture {
protected:
  void expectRightAroundOwn(const Points& points, const NeighborQuestion& question) const {
    const PointTree tree = treeOf(points);
    auto rolls = Buffer<RollCall::Tally>::filled(device(), points.size(), 0);
    const auto own = tree.view().points;
    Neighborhoods(tree, question.search).reduce(RollCall{own, own, rolls.span()});
    Rolls expected;
    for (Index id = 0; id < points.size(); ++id) {
      expected.push_back(
          isUsable(points[id]) ? bruteForceRoll(points, question, id) + RollCall::hashOf(id) : 0);
    }
    EXPECT_TRUE(identical(download(rolls), expected));
  }

  void expectRightAround(const Points& others, Points points,
                         const NeighborQuestion& question) const {
    const PointTree tree = treeOf(points);
    const Buffer<TreePoint> probes =
        sortProbes(device(), upload(device(), sourceOf(others)).view());
    auto rolls = Buffer<RollCall::Tally>::filled(device(), others.size(), 0);
    Neighborhoods(tree, question.search)
        .reduce(probes.view(), RollCall{tree.view().points, probes.view(), rolls.span()});
    Rolls expected;
    for (const Vec3d other : others) {
      points.push_back(other);
      expected.push_back(isUsable(other) ? bruteForceRoll(points, question, points.size() - 1) : 0);
      points.pop_back();
    }
    EXPECT_TRUE(identical(download(rolls), expected));
  }
};
OCTANT_INSTANTIATE(Neighborhood, asGiven);

Points awkwardCloud() {
  return shuffled(concatenated({clusteredCloud(700, 4),
                                lattice({6, 6, 6}, 0.125),
                                Points(80, {0.5, 0.5, 0.5}),
                                {{1e9, 0, 0}, {notANumber, 0, 0}}}));
}

std::vector<NeighborQuestion> everyKindOfSearch() {
  return {nearest(1), nearest(16), nearest(20), nearest(40), nearest(300), within(0.125)};
}

TEST_P(Neighborhood, OfAPointHoldsItAndItsNeighbours) {
  for (const NeighborQuestion& question : everyKindOfSearch()) {
    expectRightAroundOwn(awkwardCloud(), question);
  }
}

TEST_P(Neighborhood, OfAnyProbeNearOrFar) {
  const Points probes = concatenated({uniformCloud(200, {}, 2),
                                      uniformCloud(70, {{50, 0, 0}, {51, 1, 1}}),
                                      lattice({5, 5, 5}, 0.1875),
                                      Points(40, {0.5, 0.5, 0.51}),
                                      {{0, -1e12, 0}, {0, infinity, 0}}});
  for (const NeighborQuestion& question : everyKindOfSearch()) {
    expectRightAround(probes, awkwardCloud(), question);
  }
}

TEST_P(Neighborhood, MayHaveFewerPointsThanItSeeks) {
  expectRightAroundOwn(uniformCloud(1), nearest(8));
  expectRightAround(uniformCloud(50, {}, 2), uniformCloud(5), nearest(8));
  expectRightAround(uniformCloud(50, {}, 2), uniformCloud(8), nearest(8));
  expectRightAround({}, uniformCloud(5), nearest(8));
}

} // namespace
} // namespace octant::test
