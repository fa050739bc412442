#include "mesh/distance_field.h"

#include "execution/algorithms.h"

namespace octant {
namespace {

Buffer<Vec3d> gridPoints(Device& device, const Grid& grid, const Batch& batch) {
  const std::size_t firstRow = batch.first / grid.size.x;
  const auto firstColumn = static_cast<Index>(batch.first % grid.size.x);
  return tabulate<Vec3d>(device, batch.count, [=] OCTANT_HD(Index i) {
    const std::size_t row = firstRow + (firstColumn + i) / grid.size.x;
    const std::size_t layer = row / grid.size.y;
    const Vec3<Index> index{(firstColumn + i) % grid.size.x, static_cast<Index>(row % grid.size.y),
                            static_cast<Index>(layer)};
    const Vec3d steps = convert<double>(grid.first + index);
    return grid.origin +
           Vec3d{steps.x * grid.spacing.x, steps.y * grid.spacing.y, steps.z * grid.spacing.z};
  });
}

/// `bodies` is empty if the distances have no sign.
void clampToBand(Device& device, Span<double> distances, Span<const std::int32_t> bodies,
                 double band) {
  forEach(device, distances.size(), [=] OCTANT_HD(Index i) {
    if (std::isnan(distances[i])) {
      distances[i] = !bodies.empty() && bodies[i] >= 0 ? -band : band;
    }
  });
}

} // namespace

void distanceField(const TriangleTree& tree, const DistanceQuery& query, const Grid& grid,
                   bool clamps, const FieldResults& results, const Progress& progress) {
  Device& device = tree.device();
  clamps = clamps && query.maxDistance < infinity;
  const bool clampsInside = clamps && query.sign != Sign::None;
  Batches batches(device, grid.pointCount(), distanceBatchSize);
  const BatchView<double> distances = batches.output(results.distance);
  const BatchView<std::int32_t> wantedBodies = batches.output(results.body);
  batches.run(progress, [&](const Batch& batch) {
    Buffer<std::int32_t> spareBodies(device, clampsInside && !results.body ? batch.count : 0);
    const Span<std::int32_t> bodies = results.body ? wantedBodies() : spareBodies.span();
    surfaceDistance(tree, query, gridPoints(device, grid, batch).view(),
                    {distances(), {}, {}, bodies}, batch.progress);
    if (clamps) {
      clampToBand(device, distances(), clampsInside ? bodies : Span<std::int32_t>(),
                  query.maxDistance);
    }
  });
}

} // namespace octant
