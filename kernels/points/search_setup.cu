#include "points/search_setup.h"

#include <sstream>

namespace octant {
namespace {

double largestRadius(Device& device, const Radii& radii) {
  if (radii.byId.empty()) {
    return radii.uniform;
  }
  const auto largest = reduceByGroup<LargestMagnitude>(device, radii.byId.size(), 1, [=] OCTANT_HD(Index id) {
    return Term<double>{Radii::isValid(radii.of(id)) ? 0 : noIndex, radii.of(id)};
  });
  return bitCast<double>(downloadOne(largest));
}

} // namespace

void checkSearch(const PointTree& tree, const NeighborSearch& search) {
  if (search.count < 1 || search.count > NeighborSearch::maxCount) {
    throw Error("The count of neighbours must be from 1 to " + std::to_string(NeighborSearch::maxCount) + ".");
  }
  const Vec3d period = search.period;
  if (!isUsable(period) || period.x < 0 || period.y < 0 || period.z < 0) {
    throw Error("The periodic box must have a finite, positive length along each periodic axis.");
  }
  if (search.kind != NeighborSearch::Kind::Radius) {
    return;
  }
  if (search.radii.empty() ? !Radii::isValid(search.radius) : search.radii.size() != tree.inputSize()) {
    throw Error("Give one finite radius that is not negative, or a radius for each point.");
  }
  const double allowed = Metric(period).clearance({0, 0, 0});
  const double radius = allowed < infinity ? largestRadius(tree.device(), radiiOf(tree, search)) : 0;
  if (radius > allowed) {
    std::ostringstream message;
    message << "The radius " << radius << " is over half of the periodic box's length " << 2 * allowed
            << ", so a point would meet two images of another. Use a smaller radius or a larger box.";
    throw Error(message.str());
  }
}

Buffer<Index> placesById(const PointTree& tree) {
  auto placeBuffer = Buffer<Index>::filled(tree.device(), tree.inputSize(), 0xff);
  const auto places = placeBuffer.span();
  const auto points = tree.view().points;
  forEach(tree.device(), points.size(), [=] OCTANT_HD(Index place) { places[points[place].id] = place; });
  return placeBuffer;
}

} // namespace octant
