#include "points/search/setup.h"

#include <sstream>

#include "execution/reduce.h"

namespace octant {
namespace {

Radii radiiOf(const PointTree& tree, const NeighborSearch& search) {
  return {search.radius, search.radii, greater(tree.roundoff(), search.pointRoundoff),
          search.radiusRoundoff};
}

double largestRadius(Device& device, const Radii& radii) {
  if (radii.byId.empty()) {
    return radii.uniform;
  }
  const auto largest =
      reduceByGroup<LargestMagnitude>(device, radii.byId.size(), 1, [=] OCTANT_HD(Index id) {
        return Term<double>{Radii::isValid(radii.of(id)) ? 0 : noIndex, radii.of(id)};
      });
  return bitCast<double>(downloadOne(largest));
}

} // namespace

void checkCount(int count) {
  if (count < 1 || count > NeighborSearch::maxCount) {
    throw Error("The count of neighbours must be from 1 to " +
                std::to_string(NeighborSearch::maxCount) + ".");
  }
}

void checkPeriod(Vec3d period) {
  if (!isUsable(period) || period.x < 0 || period.y < 0 || period.z < 0) {
    throw Error("The periodic box must have a finite, positive length along each periodic axis.");
  }
}

void checkRadii(const PointTree& tree, const NeighborSearch& search) {
  if (search.radii.empty() ? !Radii::isValid(search.radius)
                           : search.radii.size() != tree.inputSize()) {
    throw Error("Give one finite radius that is not negative, or a radius for each point.");
  }
}

void checkReach(Vec3d period, double reach, const char* name) {
  const double allowed = Metric(period).clearance({0, 0, 0});
  if (reach > allowed) {
    const char axis = period.x == 2 * allowed ? 'x' : period.y == 2 * allowed ? 'y' : 'z';
    std::ostringstream message;
    message << name << " " << reach << " is over half of the periodic box's length " << 2 * allowed
            << " along " << axis << ", so a point would meet two images of another. Use a smaller "
            << "radius or a larger box, or turn UseDataBox off and leave " << axis
            << " out of Periodic.";
    throw Error(message.str());
  }
}

void checkSearch(const PointTree& tree, const NeighborSearch& search) {
  checkCount(search.count);
  checkPeriod(search.period);
  if (search.kind == NeighborSearch::Kind::Radius) {
    checkRadii(tree, search);
    if (Metric(search.period).isPeriodic()) {
      checkReach(search.period, largestRadius(tree.device(), radiiOf(tree, search)), "The radius");
    }
  }
}

SearchSetup::SearchSetup(const PointTree& tree, const NeighborSearch& search)
    : metric(search.period), radii(radiiOf(tree, search)), given_(tree) {
  if (!metric.isPeriodic() || tree.size() == 0) {
    return;
  }
  const PointNode root = downloadOne(tree.device(), tree.view().nodes);
  double spread = 0;
  bool hasDrifted = false;
  for (int axis = 0; axis < 3; ++axis) {
    const double period = search.period[axis];
    const double width = 2. * root.halfWidth[axis];
    spread += period > 0 ? width + std::fabs(root.center[axis]) : 0;
    hasDrifted = hasDrifted || (period > 0 && width > 1.25 * period);
  }
  metric = Metric(search.period, spread);
  if (hasDrifted) {
    folded_ = tree.folded(search.period);
  }
}

} // namespace octant
