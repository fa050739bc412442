#pragma once

#include "input/Blocks.h"
#include "points/outliers.h"
#include "points/population.h"

namespace vtkOctant {

/// The points of all ranks. All call each function together, and get the same answer.
class SpreadPopulation final : public octant::Population {
public:
  /// The tree is over this rank's own points among the blocks. Both must outlive it.
  SpreadPopulation(const Blocks& blocks, const octant::PointTree& own);

  std::size_t size() const override { return this->Size; }
  std::vector<octant::Vec3d> pointsAt(const std::vector<std::size_t>& places) const override;
  std::vector<octant::Vec3d> sketch() const override;
  void shrinkToNearest(octant::Vec3d period, int count,
                       std::vector<octant::Ball>& balls) const override;
  octant::Box boundsWithin(const octant::Ball& ball) const override;

private:
  const Blocks& Points;
  const octant::PointTree& Own;
  std::size_t Size;
};

/// What scoreOutliers must know of all ranks' points. Its ids are those of `blocks`.
octant::WholeCloud SurveyCloud(const Blocks& blocks);

} // namespace vtkOctant
