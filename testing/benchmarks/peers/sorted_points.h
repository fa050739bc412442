// Every peer is faster on points in curve order, so each gets Octant's own sort.
#pragma once

#include <tbb/parallel_for.h>

#include "execution/transfer.h"
#include "octree/query_order.h"
#include "support/clouds.h"

namespace octant::test {

class SortedPoints {
public:
  explicit SortedPoints(const Points& points)
      : given_(upload(cpuDevice(), sourceOf(narrowed(points)))), sorted_(points.size()) {
    sort();
  }

  void sort() {
    ids_ = sortAlongCurve(cpuDevice(), given_.view());
    const auto given = given_.view();
    tbb::parallel_for(std::size_t{0}, size(), [&](std::size_t i) { sorted_[i] = given[idAt(i)]; });
  }

  std::size_t size() const { return sorted_.size(); }
  const Vec3f& operator[](std::size_t place) const { return sorted_[place]; }
  Index idAt(std::size_t place) const { return ids_.view()[place]; }

private:
  Buffer<Vec3f> given_;
  Buffer<Index> ids_;
  std::vector<Vec3f> sorted_;
};

} // namespace octant::test
