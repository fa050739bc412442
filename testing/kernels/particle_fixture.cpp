#include "particle_fixture.h"

namespace octant::test {
namespace {

/// Calls `work` on the search, with its radii on the device.
template <class Work>
auto withSearch(Device& device, const ContactQuestion& question, const Work& work) {
  const Buffer<double> radii = upload(device, sourceOf(question.radii));
  ContactSearch search = question.search;
  search.radii = radii.view();
  return work(search);
}

} // namespace

ContactAnswers answer(const PointTree& tree, const ContactQuestion& question) {
  ContactAnswers answers;
  const ContactResults<Sink> sinks{collectInto(answers.coordination, tree.inputSize()),
                                   collectInto(answers.candidateCount, tree.inputSize()),
                                   collectInto(answers.maxOverlap, tree.inputSize())};
  answers.summary = withSearch(tree.device(), question, [&](const ContactSearch& search) {
    return findContacts(tree, search, sinks);
  });
  return answers;
}

std::vector<NeighborPair> networkOf(const PointTree& tree, const ContactQuestion& question,
                                    const Progress& progress) {
  std::size_t admitted = 0;
  const auto admit = [&](std::size_t pairs) { admitted = pairs; };
  const Buffer<NeighborPair> network = withSearch(
      tree.device(), question,
      [&](const ContactSearch& search) { return contactNetwork(tree, search, admit, progress); });
  EXPECT_EQ(admitted, network.size());
  return download(network);
}

ClusterAnswers answer(const PointTree& tree, const ClusterSearch& search) {
  ClusterAnswers answers;
  const ClusterResults<Sink> sinks{collectInto(answers.cluster, tree.inputSize()),
                                   collectInto(answers.size, tree.inputSize())};
  answers.count = findClusters(tree, search, sinks);
  return answers;
}

testing::AssertionResult agreeWithBruteForce(const PointTree& tree, const Points& points,
                                             const ContactQuestion& question) {
  const ContactAnswers answers = answer(tree, question);
  const testing::AssertionResult spheres = allRight(
      points.size(), [&](std::size_t id) { return contactFault(points, question, id, answers); });
  return spheres ? verdict(networkFault(points, question, networkOf(tree, question), answers))
                 : spheres;
}

ContactQuestion ParticleFixture::placed(ContactQuestion question) {
  question.search.radius = scaled(question.search.radius);
  question.search.gap = scaled(question.search.gap);
  question.search.period = question.search.period * scaled(1);
  question.radii = scaled(question.radii);
  return question;
}

ClusterSearch ParticleFixture::placed(ClusterSearch search) {
  search.radius = scaled(search.radius);
  search.period = search.period * scaled(1);
  return search;
}

testing::AssertionResult ParticleFixture::isExact(const Points& points,
                                                  const ContactQuestion& question,
                                                  int leafSize) const {
  return agreeWithBruteForce(treeOf(points, leafSize), placed(points), placed(question));
}

testing::AssertionResult ParticleFixture::isExact(const Points& points, const ClusterSearch& search,
                                                  int leafSize) const {
  const ClusterAnswers answers = answer(treeOf(points, leafSize), placed(search));
  return verdict(clusterFault(placed(points), placed(search), answers));
}

} // namespace octant::test
