#include "points/bounds.h"

#include "execution/reduce.h"

namespace octant {

Box boundsOf(const PointTree& tree) {
  const auto points = tree.view().points;
  const auto termOf = [=] OCTANT_HD(Index place) {
    return Term<Box>{0, Box::at(points[place].position)};
  };
  return downloadOne(reduceByGroup<BoxUnion>(tree.device(), points.size(), 1, termOf)).box();
}

} // namespace octant
