#include "rays/radiograph.h"

#include "rays/path_meter.h"
#include "rays/trace_passages.h"

namespace octant {
namespace {

/// Rays are measured from their pixels, so a far source costs them no precision.
struct Radiographer {
  Beam beam;
  Detector detector;
  Window shown, counted;
  PathMeter meter;
  /// Of the batch's first pixel, within the window.
  Index firstRow, firstColumn;
  /// From a cone's source to the nearest pixel, or a little less.
  double nearest;
  /// Of a pixel that far away.
  double fullEnergy;

  OCTANT_INLINE Index columnOf(Index id) const {
    return shown.firstColumn + (firstColumn + id) % shown.columns;
  }
  OCTANT_INLINE Index rowOf(Index id) const {
    return shown.firstRow + firstRow + (firstColumn + id) / shown.columns;
  }

  OCTANT_INLINE Vec3d pixel(Index id) const {
    return detector.firstPixel + detector.columnStep * static_cast<double>(columnOf(id)) +
           detector.rowStep * static_cast<double>(rowOf(id));
  }

  OCTANT_INLINE RayPart rayOf(Index id) const {
    const Vec3d end = pixel(id);
    const Vec3d heading = beam.isCone ? end - beam.source : beam.direction;
    const Ray ray = Ray::along(end, heading);
    return {ray,
            {beam.isCone ? -largestMagnitude(heading) / largestMagnitude(ray.direction) : -infinity,
             0}};
  }

  OCTANT_INLINE static Passage::Scope scopeOf(Index /*id*/, const Ray& /*ray*/) { return {}; }

  OCTANT_INLINE void take(Index id, const Ray& ray, const Passage& passage) const {
    // On a plane, a pixel's solid angle falls with the cube of its distance.
    const double closeness = beam.isCone ? nearest / length(ray.origin - beam.source) : 1;
    const double energy = counted.holds(columnOf(id), rowOf(id)) ? fullEnergy : 0;
    meter.measure(id, ray, passage, energy * closeness * squared(closeness));
  }
};

double distanceToDetector(Vec3d source, const Detector& detector) {
  const Vec3d across = detector.columnStep * static_cast<double>(detector.columns - 1);
  const Vec3d up = detector.rowStep * static_cast<double>(detector.rows - 1);
  const Vec3d center = detector.firstPixel + (across + up) * 0.5;
  const Vec3d normal = normalized(cross(detector.columnStep, detector.rowStep));
  const double toRim = length(center - source) - (length(across) + length(up)) / 2;
  return greater(toRim, std::fabs(dot(center - source, normal)));
}

} // namespace

PathTotals takeRadiograph(const TriangleTree& tree, const Solids& solids, const Media& media,
                          const Beam& beam, const Detector& detector, Window shown, Window counted,
                          const PathResults& results, const Progress& progress) {
  Device& device = tree.device();
  const std::size_t pixels = std::size_t{detector.columns} * detector.rows;
  Batches batches(device, std::size_t{shown.columns} * shown.rows, Batches::usualSize(device));
  PathGauge gauge(solids, media, results, batches, true);
  const double nearest = distanceToDetector(beam.source, detector);
  batches.run(progress, [&](const Batch& batch) {
    tracePassages(device, solids.view(tree), batch.count,
                  Radiographer{beam, detector, shown, counted, gauge.meter(batch),
                               static_cast<Index>(batch.first / shown.columns),
                               static_cast<Index>(batch.first % shown.columns), nearest,
                               0x1p62 / static_cast<double>(pixels)});
  });
  return gauge.totals();
}

} // namespace octant
