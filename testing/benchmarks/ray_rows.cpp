// First hits, path lengths, radiographs and ambient occlusion.
#include <numeric>

#include "prepared_mesh.h"
#include "rays/exposure.h"
#include "rays/radiograph.h"
#include "rays/ray_cast.h"
#include "rows.h"
#include "support/describe.h"
#include "support/ray_oracle.h"

namespace octant::test {
namespace {

/// Lengths are checked loosely, since a random ray may graze a face. The tests are strict.
double toleranceFor(const Mesh& mesh) { return 1e-9 * boundsOf(mesh.vertices).diagonal(); }

Measurement measureFirstHit(const Options& options, const Mesh& mesh, const RaySet& rays) {
  Device& device = *options.device;
  const PreparedMesh prepared(device, mesh);
  const Buffer<Vec3d> origins = upload(device, sourceOf(rays.origins));
  const Buffer<Vec3d> directions = upload(device, sourceOf(rays.directions));
  Buffer<double> distances(device, rays.size());
  Buffer<std::int32_t> triangles(device, rays.size());
  const double time = warmMilliseconds(device, [&] {
    castRays(prepared.tree, prepared.solids, {origins.view(), directions.view()},
             {distances.span(), {}, {}, triangles.span(), {}});
  });

  const std::vector<std::int32_t> ids = download(triangles);
  const auto judge = [&](std::size_t id) {
    const Crossings crossings = crossingsOf(mesh, rays[id]);
    const Crossing* const first = firstOf(crossings);
    return mismatch("distance", downloadOne(distances, id), first ? first->distance : notANumber,
                    toleranceFor(mesh)) +
           mismatch("triangle", ids[id], first ? first->triangle : -1.0, 0);
  };
  Measurement row = prepared.row(time, faultInSample(options, rays.size(), judge));
  row.counters.emplace_back("hits", ids.size() - std::count(ids.begin(), ids.end(), -1));
  return row;
}

/// From host to host, as is every row below.
Measurement measureLengths(const Options& options, const Mesh& mesh, const RaySet& rays) {
  const PreparedMesh prepared(*options.device, mesh);
  std::vector<double> lengths(rays.size());
  const double time = warmMilliseconds(*options.device, [&] {
    measurePaths(prepared.tree, prepared.solids, {},
                 {sourceOf(rays.origins), sourceOf(rays.directions)},
                 {sinkInto(lengths.data()), {}, {}, {}});
  });

  const Ownership ownership(mesh);
  const auto judge = [&](std::size_t id) {
    const Crossings crossings = crossingsOf(mesh, rays[id]);
    const std::vector<double> byBody = ownership.lengthsByBody(ownership.runs(crossings));
    const double length = std::accumulate(byBody.begin(), byBody.end(), 0.0);
    return areBalanced(crossings) ? mismatch("length", lengths[id], length, toleranceFor(mesh))
                                  : "";
  };
  return prepared.row(time, faultInSample(options, rays.size(), judge));
}

/// Each body is of its own material, and the higher bands get through more easily.
Media spectrumFor(Index bodies, Index bands) {
  Media media{std::vector<Index>(bodies), bodies, std::vector<double>(bands), {}};
  std::iota(media.materials.begin(), media.materials.end(), 0);
  std::iota(media.bandWeights.begin(), media.bandWeights.end(), 1.0);
  for (Index body = 0; body < bodies; ++body) {
    for (Index band = 0; band < bands; ++band) {
      media.coefficients.push_back((2.0 + body) / (1 + band));
    }
  }
  return media;
}

Measurement measureRadiograph(const Options& options, const Mesh& mesh, const Beam& beam) {
  const PreparedMesh prepared(*options.device, mesh);
  const Media media = spectrumFor(mesh.bodyCount(), 32);
  const Index side = options.scaledSide(2048, 2);
  // The phantom's shadow just fits.
  const double width = beam.isCone ? 3.2 : 2.1;
  const double pitch = width / side;
  const double edge = (pitch - width) / 2;
  const Detector detector{{edge, 2, edge}, {pitch, 0, 0}, {0, 0, pitch}, side, side};
  std::vector<double> lengths(std::size_t{side} * side);
  std::vector<double> transmissions(lengths.size());
  const double time = warmMilliseconds(*options.device, [&] {
    takeRadiograph(prepared.tree, prepared.solids, media, beam, detector,
                   {sinkInto(lengths.data()), {}, sinkInto(transmissions.data()), {}});
  });

  const Ownership ownership(mesh);
  const auto judge = [&](std::size_t id) {
    const std::size_t row = id / side;
    const Vec3d pixel = detector.firstPixel + detector.columnStep * static_cast<double>(id % side) +
                        detector.rowStep * static_cast<double>(row);
    const Ray backward{pixel, beam.isCone ? beam.source - pixel : beam.direction * -1.0};
    const std::vector<double> byBody =
        ownership.lengthsByBody(ownership.runs(crossingsOf(mesh, backward)));
    return mismatch("transmission", transmissions[id],
                    transmissionThrough(byBody, media.coefficients, media.bandWeights), 1e-9);
  };
  return prepared.row(time, faultInSample(options, lengths.size(), judge));
}

/// At each triangle's centroid.
Measurement measureOcclusion(const Options& options, const Mesh& mesh) {
  const PreparedMesh prepared(*options.device, mesh);
  const Points points =
      generatePoints(mesh.triangles.size(), [&](std::size_t id) { return mesh.centroid(id); });
  ExposureQuery query;
  query.rayCount = 64;
  std::vector<double> exposures(points.size());
  const double time = warmMilliseconds(*options.device, [&] {
    measureExposure(prepared.tree, prepared.solids, query, sourceOf(points), {},
                    sinkInto(exposures.data()));
  });

  // The two take different samples of the directions.
  const auto judge = [&](std::size_t id) {
    return mismatch("exposure", exposures[id],
                    ambientExposureAt(mesh, points[id], mesh.normal(id), 32), 0.15);
  };
  return prepared.row(time, faultInSample(options, points.size(), judge));
}

} // namespace

void addRayRows(const Options& options, const Meshes& meshes, const Queries& queries) {
  const auto addHitRow = [&](const char* name, const Lazy<Mesh>& mesh, const Lazy<RaySet>& rays,
                             const char* baseline = "") {
    addRow(
        name, [=] { return measureFirstHit(options, mesh(), rays()); }, baseline);
  };
  const auto addLengthRow = [&](const char* name, const Lazy<Mesh>& mesh,
                                const Lazy<RaySet>& rays) {
    addRow(name, [=] { return measureLengths(options, mesh(), rays()); });
  };
  const Lazy<RaySet> inCylinder = raysWithin(meshes.cylinder, options.scaled(1e6));
  const Lazy<RaySet> inBall = raysWithin(meshes.smallBall, options.scaled(2e6));

  addHitRow("M4/scan", meshes.scan, queries.inScan);
  addHitRow("M4/part", meshes.part, queries.inPart);
  addHitRow("hits/cylinder/clean", meshes.cylinder, inCylinder);
  addHitRow("hits/cylinder/thin", meshes.slivers, inCylinder, "hits/cylinder/clean");
  addHitRow("hits/ball/clean", meshes.smallBall, inBall);
  addHitRow("hits/ball/over_slab", meshes.ballOverSlab, inBall, "hits/ball/clean");
  addLengthRow("paths/scan", meshes.scan, queries.inScan);
  addLengthRow("paths/phantom", meshes.phantom, raysWithin(meshes.phantom, options.scaled(1e7)));
  addRow("radiograph/cone", [=] {
    return measureRadiograph(options, meshes.phantom(), {true, {0.02, -4, 0.03}, {}});
  });
  addRow("radiograph/parallel", [=] {
    return measureRadiograph(options, meshes.phantom(), {false, {}, {0, 1, 0}});
  });
  addRow("occlusion/scan", [=] { return measureOcclusion(options, meshes.scan()); });
}

} // namespace octant::test
