#include "neighbor_fixture.h"

namespace octant::test {
namespace {

/// A search with its radii on a device.
class ResidentSearch {
public:
  ResidentSearch(Device& device, const NeighborQuestion& question)
      : radii_(upload(device, sourceOf(question.radii))), search_(question.search) {
    search_.radii = radii_.view();
  }

  const NeighborSearch& search() const { return search_; }

private:
  Buffer<double> radii_;
  NeighborSearch search_;
};

} // namespace

NeighborAnswers answer(const PointTree& tree, const NeighborQuestion& question,
                       const Progress& progress) {
  const std::size_t size = tree.inputSize();
  NeighborAnswers answers;
  const NeighborResults<Sink> sinks{collectInto(answers.meanDistance, size),
                                    collectInto(answers.count, size),
                                    collectInto(answers.nearestId, size),
                                    collectInto(answers.nearestDistance, size),
                                    collectInto(answers.density, size),
                                    collectInto(answers.ids, size * question.search.count)};
  findNeighbors(tree, ResidentSearch(tree.device(), question).search(), sinks, progress);
  return answers;
}

Pairs graphOf(const PointTree& tree, const NeighborQuestion& question, const Progress& progress) {
  std::size_t admitted = 0;
  const Buffer<NeighborPair> graph = neighborGraph(
      tree, ResidentSearch(tree.device(), question).search(),
      [&](std::size_t pairs) { admitted = pairs; }, progress);
  EXPECT_EQ(admitted, graph.size());

  Pairs pairs;
  for (const NeighborPair& pair : download(graph)) {
    pairs.emplace_back(pair.low, pair.high);
  }
  return pairs;
}

testing::AssertionResult agreeWithBruteForce(const NeighborAnswers& answers, const Points& points,
                                             const NeighborQuestion& question) {
  const std::size_t pairBudget = 2'000'000;
  const std::size_t stride = 1 + points.size() * points.size() / pairBudget;
  std::string fault;
  // From the end, where tests put their odd points.
  for (std::size_t back = 0; back < points.size() && fault.empty(); back += stride) {
    const std::size_t id = points.size() - 1 - back;
    fault = neighborFault(points, question, id, answers, id);
  }
  return verdict(fault);
}

NeighborQuestion NeighborFixture::placed(NeighborQuestion question) {
  question.search.radius = scaled(question.search.radius);
  question.search.period = question.search.period * scaled(1);
  for (double& radius : question.radii) {
    radius = scaled(radius);
  }
  return question;
}

PointTree NeighborFixture::treeOf(const Points& points, int leafSize) const {
  const Points inPlace = placed(points);
  return {device(), sourceOf(inPlace), leafSize};
}

testing::AssertionResult NeighborFixture::isExact(const Points& points,
                                                  const NeighborQuestion& question,
                                                  int leafSize) const {
  const NeighborQuestion inPlace = placed(question);
  return agreeWithBruteForce(answer(treeOf(points, leafSize), inPlace), placed(points), inPlace);
}

} // namespace octant::test
