#include "points/samples.h"

#include "execution/gather.h"
#include "execution/quantile.h"

namespace octant {
namespace {

Buffer<Index> placesOffHeaps(Device& device, Span<const TreePoint> points) {
  return selectIndices(device, points.size(), [=] OCTANT_HD(Index place) {
    return place < copiesKeptOfHeap ||
           !(points[place].position == points[place - copiesKeptOfHeap].position);
  });
}

std::vector<Vec3d> distinctPositionsOf(const Buffer<TreePoint>& points) {
  std::vector<Vec3d> positions = download(positionsOf(points));
  positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
  return positions;
}

} // namespace

Buffer<TreePoint> sampleOf(Device& device, Span<const TreePoint> points, std::size_t count) {
  return sampleEvenly<TreePoint>(device, points.size(), count,
                                 [=] OCTANT_HD(Index place) { return points[place]; });
}

Buffer<TreePoint> withoutHeaps(Buffer<TreePoint> points) {
  const Buffer<Index> kept = placesOffHeaps(points.device(), points.view());
  if (kept.size() == points.size()) {
    return points;
  }
  return gather(points.device(), points.view(), kept.view());
}

Buffer<TreePoint> sampleOf(const PointTree& tree, std::size_t count) {
  const auto points = tree.view().points;
  if (!tree.hasPiles()) {
    return sampleOf(tree.device(), points, count);
  }
  const Buffer<Index> keptBuffer = placesOffHeaps(tree.device(), points);
  const auto kept = keptBuffer.view();
  return sampleEvenly<TreePoint>(tree.device(), kept.size(), count,
                                 [=] OCTANT_HD(Index i) { return points[kept[i]]; });
}

Buffer<Vec3d> positionsOf(const Buffer<TreePoint>& points) {
  const auto view = points.view();
  return tabulate<Vec3d>(points.device(), points.size(),
                         [=] OCTANT_HD(Index place) { return view[place].position; });
}

std::vector<Vec3d> sketchOf(Device& device, Span<const TreePoint> points) {
  return distinctPositionsOf(sampleOf(device, points, sketchSize));
}

std::vector<Vec3d> sketchOf(const PointTree& tree) {
  return distinctPositionsOf(sampleOf(tree, sketchSize));
}

Vec3d middleOf(const std::vector<Vec3d>& points) {
  const auto median = [&](int axis) {
    return quantileOf(points, 0.5, [axis](Vec3d point) { return point[axis]; });
  };
  return {median(0), median(1), median(2)};
}

} // namespace octant
