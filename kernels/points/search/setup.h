#pragma once

#include <optional>

#include "points/metric.h"
#include "points/search/search.h"

namespace octant {

// These throw Error if a search is impossible. `name` starts the message about the reach.

void checkCount(int count);
void checkPeriod(Vec3d period);
void checkRadii(const PointTree& tree, const NeighborSearch& search);
void checkReach(Vec3d period, double reach, const char* name);
/// All of the above.
void checkSearch(const PointTree& tree, const NeighborSearch& search);

/// What the kernels need for a search that has been checked.
class SearchSetup {
public:
  SearchSetup(const PointTree& tree, const NeighborSearch& search);

  const PointTree& tree() const { return folded_ ? *folded_ : given_; }
  Span<const TreePoint> points() const { return tree().view().points; }

  Metric metric;
  Radii radii;

private:
  const PointTree& given_;
  std::optional<PointTree> folded_;
};

} // namespace octant
