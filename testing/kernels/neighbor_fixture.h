// Puts questions about point sets to the library, and its answers to the oracle.
#pragma once

#include <utility>

#include "fixture.h"
#include "support/neighbor_oracle.h"

namespace octant::test {

using Pairs = std::vector<std::pair<Index, Index>>;

/// Every result array.
NeighborAnswers answer(const PointTree& tree, const NeighborQuestion& question,
                       const Progress& progress = {});
Pairs graphOf(const PointTree& tree, const NeighborQuestion& question,
              const Progress& progress = {});

/// Judges every point of a small set, and an even sample of a large one.
testing::AssertionResult agreeWithBruteForce(const NeighborAnswers& answers, const Points& points,
                                             const NeighborQuestion& question);

/// Its members take points and lengths as given, and place them.
class NeighborFixture : public Fixture {
protected:
  using Fixture::placed;
  static NeighborQuestion placed(NeighborQuestion question);

  PointTree treeOf(const Points& points, int leafSize = PointTree::defaultLeafSize) const;

  testing::AssertionResult isExact(const Points& points, const NeighborQuestion& question,
                                   int leafSize = PointTree::defaultLeafSize) const;
};

} // namespace octant::test
