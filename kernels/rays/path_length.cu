#include "rays/path_length.h"

#include "rays/path_meter.h"
#include "rays/trace_passages.h"

namespace octant {
namespace {

struct GivenRays {
  Rays<PointSpan> rays;

  OCTANT_INLINE RayPart rayOf(Index id) const { return octant::rayOf(rays, id); }
  OCTANT_INLINE static Passage::Scope scopeOf(Index /*id*/, const Ray& /*ray*/) { return {}; }
};

struct PathMeasurer : GivenRays {
  PathMeter meter;

  OCTANT_INLINE void take(Index id, const Ray& ray, const Passage& passage) const {
    meter.measure(id, ray, passage, 0);
  }
};

/// Without `stretches` it writes their number for each ray to `offsets`.
struct StretchLister : GivenRays {
  std::uint64_t firstRay;
  Span<std::uint64_t> offsets;
  Span<Stretch> stretches;

  OCTANT_INLINE void take(Index id, const Ray& ray, const Passage& passage) const {
    std::uint64_t place = stretches.empty() ? 0 : offsets[id];
    passage.forEachStretch([&](Index body, Interval range, double /*number*/) {
      if (!stretches.empty()) {
        stretches[place] = {ray.at(range.from), ray.at(range.to),
                            (range.to - range.from) * length(ray.direction), firstRay + id, body};
      }
      ++place;
    });
    if (stretches.empty()) {
      offsets[id] = place;
    }
  }
};

} // namespace

PathTotals measurePaths(const TriangleTree& tree, const Solids& solids, const Media& media,
                        const Rays<PointSource>& rays, const PathResults& results,
                        const Progress& progress) {
  Device& device = tree.device();
  Batches batches(device, sizeOf(rays.origins), Batches::usualSize(device));
  const auto batchRays = streamRays(batches, rays);
  PathGauge gauge(solids, media, results, batches, false);
  batches.run(progress, [&](const Batch& batch) {
    tracePassages(device, solids.view(tree), batch.count,
                  PathMeasurer{{batchRays()}, gauge.meter(batch)});
  });
  return gauge.totals();
}

void listStretches(const TriangleTree& tree, const Solids& solids, const Rays<PointSource>& rays,
                   const Sink<Stretch>& stretches, const Progress& progress) {
  Device& device = tree.device();
  // A ray's stretches weigh many times its other results.
  Batches batches(device, sizeOf(rays.origins), Batches::usualSize(device) / 8);
  const auto batchRays = streamRays(batches, rays);
  std::size_t listed = 0;
  batches.run(progress, [&](const Batch& batch) {
    auto offsets = Buffer<std::uint64_t>::filled(device, batch.count + 1, 0);
    StretchLister lister{{batchRays()}, batch.first, offsets.span(), {}};
    tracePassages(device, solids.view(tree), batch.count, lister);
    device.exclusiveScan(offsets.span().data(), offsets.size());
    Buffer<Stretch> found(device, downloadOne(offsets, batch.count));
    if (!found.empty()) {
      lister.stretches = found.span();
      tracePassages(device, solids.view(tree), batch.count, lister);
      download(device, found.view(), stretches, listed);
      listed += found.size();
    }
  });
}

} // namespace octant
