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

Buffer<TreePoint> withoutHeaps(Buffer<TreePoint> points) {
  constexpr Index mostCopies = 32;
  Device& device = points.device();
  const auto all = points.view();
  const Buffer<Index> keptBuffer = selectIndices(device, all.size(), [=] OCTANT_HD(Index place) {
    return place >= mostCopies && all[place].position == all[place - mostCopies].position ? 0 : 1;
  });
  if (keptBuffer.size() == all.size()) {
    return points;
  }
  const auto kept = keptBuffer.view();
  return tabulate<TreePoint>(device, kept.size(), [=] OCTANT_HD(Index i) { return all[kept[i]]; });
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
