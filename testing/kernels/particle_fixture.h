// Puts questions about contacts and clusters to the library, and its answers to the oracles.
#pragma once

#include "neighbor_fixture.h"
#include "support/cluster_oracle.h"
#include "support/contact_oracle.h"

namespace octant::test {

ContactAnswers answer(const PointTree& tree, const ContactQuestion& question);
std::vector<NeighborPair> networkOf(const PointTree& tree, const ContactQuestion& question,
                                    const Progress& progress = {});
ClusterAnswers answer(const PointTree& tree, const ClusterSearch& search);

/// For a tree over these points. Contacts are judged with their network and summary.
testing::AssertionResult agreeWithBruteForce(const PointTree& tree, const Points& points,
                                             const ContactQuestion& question);

/// Its members take points and lengths as given, and place them.
class ParticleFixture : public NeighborFixture {
protected:
  using NeighborFixture::placed;
  static ContactQuestion placed(ContactQuestion question);
  static ClusterSearch placed(ClusterSearch search);

  testing::AssertionResult isExact(const Points& points, const ContactQuestion& question,
                                   int leafSize = PointTree::defaultLeafSize) const;
  testing::AssertionResult isExact(const Points& points, const ClusterSearch& search,
                                   int leafSize = PointTree::defaultLeafSize) const;
};

} // namespace octant::test
