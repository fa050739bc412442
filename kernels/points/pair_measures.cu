#include "points/pair_measures.h"

#include "points/by_id.h"
#include "points/metric.h"

namespace octant {
namespace {

/// A pair's higher point can be anywhere, so all that is needed of it lies in one place.
struct alignas(32) Sphere {
  Vec3d center;
  double radius;
};

struct PairGauge {
  Metric metric;
  Span<const Sphere> spheres;
  Span<const NeighborPair> pairs;
  Span<double> lengths, overlaps;
  Span<Vec3d> directions;
  Span<std::int8_t> wraps;

  OCTANT_INLINE void operator()(std::size_t i) const {
    const Sphere low = spheres[pairs[i].low];
    const Sphere high = spheres[pairs[i].high];
    const Vec3d step = metric.between(low.center, high.center);
    const double distance = length(step);
    if (!lengths.empty()) {
      lengths[i] = distance;
    }
    if (!overlaps.empty()) {
      overlaps[i] = greater(low.radius + high.radius - distance, 0.);
    }
    if (!directions.empty()) {
      directions[i] = {step.x / distance, step.y / distance, step.z / distance};
    }
    if (!wraps.empty()) {
      wraps[i] = step == high.center - low.center ? 0 : 1;
    }
  }
};

Buffer<Sphere> spheresById(const PointTree& tree, const PairSetting& setting) {
  const auto points = tree.view().points;
  const auto radii = setting.radii;
  const double radius = setting.radius;
  return scatterToIds<Sphere>(tree, [=] OCTANT_HD(Index place) {
    return Sphere{points[place].position, radii.empty() ? radius : radii[points[place].id]};
  });
}

} // namespace

void measurePairs(const PointTree& tree, const PairSetting& setting, Span<const NeighborPair> pairs,
                  const PairMeasures& measures, const Progress& progress) {
  Device& device = tree.device();
  const Buffer<Sphere> spheres = spheresById(tree, setting);
  Batches batches(device, pairs.size(), Batches::usualSize(device));
  const auto lengths = batches.output(measures.length);
  const auto overlaps = batches.output(measures.overlap);
  const auto directions = batches.output(measures.direction);
  const auto wraps = batches.output(measures.wraps);
  batches.run(progress, [&](const Batch& batch) {
    forEach(device, batch.count,
            PairGauge{Metric(setting.period), spheres.view(), pairs.slice(batch.first, batch.count),
                      lengths(), overlaps(), directions(), wraps()});
  });
}

} // namespace octant
