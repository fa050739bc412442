// From a tree's places to its points' ids. Include it from .cu files only.
#pragma once

#include "execution/launch.h"
#include "points/point_tree.h"

namespace octant {

/// By id, `valueAt(place)`, and NaN or noIndex for the points that are not in the tree.
template <class T, class ValueAt>
Buffer<T> scatterToIds(const PointTree& tree, ValueAt valueAt) {
  auto buffer = Buffer<T>::filled(tree.device(), tree.inputSize(), 0xff);
  const auto byId = buffer.span();
  const auto points = tree.view().points;
  forEach(tree.device(), points.size(),
          [=] OCTANT_HD(Index place) { byId[points[place].id] = valueAt(place); });
  return buffer;
}

} // namespace octant
