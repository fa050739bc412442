#include "points/population.h"

#include "execution/gather.h"
#include "execution/reduce.h"
#include "points/samples.h"

namespace octant {

std::vector<Vec3d> TreePopulation::pointsAt(const std::vector<std::size_t>& places) const {
  const Buffer<std::size_t> chosen = upload(tree_.device(), sourceOf(places));
  return download(positionsOf(gather(tree_.device(), tree_.view().points, chosen.view())));
}

std::vector<Vec3d> TreePopulation::sketch() const { return sketchOf(tree_); }

void TreePopulation::shrinkToNearest(Vec3d period, int count, std::vector<Ball>& balls) const {
  octant::shrinkToNearest(tree_, period, count, balls);
}

Box TreePopulation::boundsWithin(const Ball& ball) const {
  const auto points = tree_.view().points;
  const auto termOf = [=] OCTANT_HD(Index place) {
    const Vec3d at = points[place].position;
    const bool isWithin = squaredLength(at - ball.center) <= squared(ball.radius);
    return Term<Box>{isWithin ? 0 : noIndex, Box::at(at)};
  };
  const Box box =
      downloadOne(reduceByGroup<BoxUnion>(tree_.device(), points.size(), 1, termOf)).box();
  return isUsable(box.low) ? box : Box::none();
}

} // namespace octant
