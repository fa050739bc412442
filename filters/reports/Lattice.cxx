#include "reports/Lattice.h"

namespace vtkOctant {

using octant::Box;
using octant::Grid;
using octant::Index;
using octant::Vec3;
using octant::Vec3d;

namespace {

template <class Along>
Vec3d ByAxis(Along along) {
  return {along(0), along(1), along(2)};
}

} // namespace

Vec3d PointsToCover(const Box& box, double spacing) {
  // A length typed as a whole number of steps must not get one more for its rounding.
  constexpr double forgivenSteps = 1e-4;
  return ByAxis(
      [&](int axis) { return 1 + std::ceil(box.size()[axis] / spacing - forgivenSteps); });
}

Grid CenteredGrid(const Box& box, Vec3<Index> size, double spacing) {
  const Vec3d span = ByAxis([&](int axis) { return (size[axis] - 1) * spacing; });
  return {box.center() - span * 0.5, {spacing, spacing, spacing}, size};
}

Grid SpanningGrid(const Box& box, Vec3<Index> size) {
  const Vec3d steps =
      ByAxis([&](int axis) { return size[axis] > 1 ? box.size()[axis] / (size[axis] - 1) : 0; });
  double spare = largestMagnitude(steps);
  if (spare == 0) {
    spare = box.isPoint()
                ? 1
                : largestMagnitude(box.size()) / largestMagnitude(octant::convert<double>(size));
  }
  const Grid centered = CenteredGrid(box, size, spare);
  return {ByAxis([&](int axis) { return steps[axis] > 0 ? box.low[axis] : centered.origin[axis]; }),
          ByAxis([&](int axis) { return steps[axis] > 0 ? steps[axis] : spare; }), size};
}

} // namespace vtkOctant
