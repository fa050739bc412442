// The form of surfaceDistance that streams its points through the device.
#include "mesh/surface_distance.h"

namespace octant {
namespace {

/// One batch's arrays on the device.
template <class Point>
struct Batch {
  std::size_t first = 0;
  std::size_t count = 0;
  Buffer<Point> points;
  DistanceResults<Buffer> results;

  Batch(Device& device, std::size_t capacity, const DistanceResults<Sink>& wanted)
      : points(device, capacity),
        results{{device, capacity},
                {device, wanted.closestPoint ? capacity : 0},
                {device, wanted.closestTriangle ? capacity : 0}} {}

  template <class T>
  Span<T> used(Buffer<T>& buffer) const {
    return buffer.span().slice(0, buffer.empty() ? 0 : count);
  }

  void load(const Source<Point>& source, std::size_t from, const Fence& after) {
    first = from;
    count = lesser(points.size(), source.size - from);
    upload(points.device(), source, first, used(points), after);
  }

  void deliver(const DistanceResults<Sink>& sinks, const Fence& after) {
    Device& device = points.device();
    download<double>(device, used(results.distance), sinks.distance, first, after);
    download<Vec3d>(device, used(results.closestPoint), sinks.closestPoint, first, after);
    download<std::int32_t>(device, used(results.closestTriangle), sinks.closestTriangle, first,
                           after);
  }
};

/// While the device works on one batch, the host delivers the one before and loads the next.
template <class Point>
void streamDistances(const TriangleTree& tree, const DistanceQuery& query,
                     const Source<Point>& points, const DistanceResults<Sink>& results,
                     const Progress& progress) {
  // Larger batches make denser packets, and smaller ones hide more of the transfers.
  constexpr std::size_t largestBatch = std::size_t{1} << 22;
  Device& device = tree.device();
  const std::size_t batchCount = divideUp(points.size, largestBatch);
  const std::size_t capacity = divideUp(points.size, batchCount);
  Batch<Point> current(device, capacity, results);
  Batch<Point> other(device, batchCount > 1 ? capacity : 0, results);
  const auto share = [&](std::size_t count) {
    return static_cast<double>(count) / static_cast<double>(points.size);
  };

  current.load(points, 0, {});
  report(progress, 0);
  while (current.count > 0) {
    const std::size_t end = current.first + current.count;
    const Fence otherIsDone = device.fence();
    // Progress within a batch would make the host wait for the GPU, which takes milliseconds.
    const bool reportsWithin = device.backend() == Backend::Cpu;
    surfaceDistance(
        tree, query, Span<const Point>(current.used(current.points)),
        {current.used(current.results.distance), current.used(current.results.closestPoint),
         current.used(current.results.closestTriangle)},
        reportsWithin ? portion(progress, share(current.first), share(end)) : Progress());
    other.deliver(results, otherIsDone);
    other.load(points, end, otherIsDone);
    report(progress, share(end));
    std::swap(current, other);
  }
  other.deliver(results, {});
}

} // namespace

void surfaceDistance(const TriangleTree& tree, const DistanceQuery& query,
                     const PointSource& points, const DistanceResults<Sink>& results,
                     const Progress& progress) {
  if (sizeOf(points) > 0) {
    std::visit([&](const auto& source) { streamDistances(tree, query, source, results, progress); },
               points);
  }
}

} // namespace octant
