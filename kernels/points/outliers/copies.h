#pragma once

#include "points/point_tree.h"

namespace octant {

/// The points of a tree that coincide with an earlier one. The tree must outlive it.
class PointCopies {
public:
  explicit PointCopies(const PointTree& tree);

  bool exist() const;
  /// The tree without them.
  PointTree originals() const;
  /// Gives each the score of its original, or all of them 0 where more than `count` coincide.
  void share(Span<double> scoresById, int count) const;

private:
  const PointTree& tree_;
  /// By place, the first place at the same position.
  Buffer<Index> originals_;
};

} // namespace octant
