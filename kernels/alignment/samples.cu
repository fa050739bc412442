#include "alignment/samples.h"

#include "execution/algorithms.h"

namespace octant {

Buffer<TreePoint> sampleOf(Device& device, Span<const TreePoint> points, std::size_t count) {
  const std::size_t runs = lesser(count, points.size());
  return tabulate<TreePoint>(device, runs, [=] OCTANT_HD(std::size_t run) {
    const std::size_t first = run * points.size() / runs;
    const std::size_t end = (run + 1) * points.size() / runs;
    const auto length = static_cast<double>(end - first);
    // Always the first would keep in step with a lattice.
    return points[first + static_cast<std::size_t>(scatteredFraction(run) * length)];
  });
}

Buffer<Vec3d> positionsOf(const Buffer<TreePoint>& points) {
  const auto view = points.view();
  return tabulate<Vec3d>(points.device(), points.size(),
                         [=] OCTANT_HD(Index place) { return view[place].position; });
}

std::vector<Vec3d> sketchOf(Device& device, Span<const TreePoint> points) {
  return download(positionsOf(sampleOf(device, points, sketchSize)));
}

} // namespace octant
