// All the points of a set, as far as the choice of lengths needs them. They may be in one tree, or
// spread over processes; the answers are the same.
#pragma once

#include "geometry/box.h"
#include "points/halo.h"

namespace octant {

class Population {
public:
  virtual ~Population() = default;

  /// Of the usable points.
  virtual std::size_t size() const = 0;
  /// Those at some places along the curve.
  virtual std::vector<Vec3d> pointsAt(const std::vector<std::size_t>& places) const = 0;
  /// As sketchOf gives it.
  virtual std::vector<Vec3d> sketch() const = 0;
  /// As the function of that name. There are some points.
  virtual void shrinkToNearest(Vec3d period, int count, std::vector<Ball>& balls) const = 0;
  /// The box around the points within a ball, or Box::none().
  virtual Box boundsWithin(const Ball& ball) const = 0;
};

/// The tree must outlive it.
class TreePopulation final : public Population {
public:
  explicit TreePopulation(const PointTree& tree) : tree_(tree) {}

  std::size_t size() const override { return tree_.size(); }
  std::vector<Vec3d> pointsAt(const std::vector<std::size_t>& places) const override;
  std::vector<Vec3d> sketch() const override;
  void shrinkToNearest(Vec3d period, int count, std::vector<Ball>& balls) const override;
  Box boundsWithin(const Ball& ball) const override;

private:
  const PointTree& tree_;
};

} // namespace octant
