#include <cmath>

#include "mesh/surface_distance.h"
#include "prepared_mesh.h"
#include "rows.h"
#include "support/describe.h"
#include "support/mesh_oracle.h"

namespace octant::test {
namespace {

std::string signFault(const Mesh& mesh, Vec3d point, double distance) {
  const double winding = windingNumber(mesh, point);
  const bool isRight =
      distance == 0 || std::abs(winding - 0.5) < 1e-3 || (distance < 0) == (winding > 0.5);
  return isRight ? "" : describe("at ", point, ": ", distance, " at winding number ", winding);
}

Measurement measureQuery(const Options& options, const Mesh& mesh, const TriangleTree& tree,
                         const DistanceQuery& query, const Points& points) {
  Device& device = tree.device();
  const Buffer<Vec3d> resident = upload(device, sourceOf(points));
  Buffer<double> distances(device, points.size());
  Buffer<std::int32_t> triangles(device, points.size());
  const double time = warmMilliseconds(device, [&] {
    surfaceDistance(tree, query, resident.view(), {distances.span(), {}, triangles.span()});
  });

  const auto judge = [&](std::size_t id) {
    const DistanceAnswer answer{downloadOne(distances, id), downloadOne(triangles, id), {}};
    return distanceFault(mesh, points[id], answer) +
           (query.sign == Sign::None ? "" : signFault(mesh, points[id], answer.distance));
  };
  return {time, {}, faultInSample(options, points.size(), judge)};
}

Measurement measureBuild(const Options& options, const Mesh& mesh) {
  const ResidentMesh resident(*options.device, mesh);
  const MemoryWatch memory(*options.device);
  const double time = warmMilliseconds(*options.device, [&] { resident.build(); });
  const std::size_t size = mesh.triangles.size();
  const double peak = memory.peakBytesPer(size);
  return {time,
          {{"B/triangle", peak}, {"triangles", size}},
          measureQuery(options, mesh, resident.build(), {}, sampleSurface(mesh, 16, 0)).fault};
}

Measurement measureClosest(const Options& options, const Mesh& mesh, const Points& points) {
  return measureQuery(options, mesh, ResidentMesh(*options.device, mesh).build(), {}, points);
}

/// Each step of a signed distance.
Measurement measureSigned(const Options& options, const Mesh& mesh, const Points& points) {
  const PreparedMesh prepared(*options.device, mesh);
  const Measurement query =
      measureQuery(options, mesh, prepared.tree, {Sign::Automatic, &prepared.solids}, points);
  return {prepared.buildTime + prepared.solidsTime + query.milliseconds,
          {{"B/triangle", prepared.peakPerTriangle},
           {"build", prepared.buildTime},
           {"solids", prepared.solidsTime},
           {"query", query.milliseconds}},
          query.fault};
}

void addSignedRow(const Options& options, const std::string& name, const Lazy<Mesh>& mesh,
                  const Lazy<Points>& points, const std::string& baseline = "") {
  addRow(
      name, [=] { return measureSigned(options, mesh(), points()); }, baseline);
}

void addDamagedScans(const Options& options, const Lazy<Mesh>& scan) {
  const Lazy<Points> points = pointsNear(scan, options.scaled(4e6));
  const auto withStrayQuery = [=] { return concatenated({points(), {{1e9, 0, 0}}}); };
  const auto withStrayTriangle = [=] {
    Mesh mesh = scan();
    mesh.add({1e9, 0, 0}, {1e9, 1e-3, 0}, {1e9, 0, 1e-3});
    return mesh;
  };
  const auto cracked = [=] { return soup(scan(), 1e-7 * boundsOf(scan().vertices).diagonal()); };

  const std::string clean = "hard/scan/clean";
  addSignedRow(options, clean, scan, points);
  addSignedRow(options, "hard/scan/stray_query", scan, lazily(withStrayQuery), clean);
  addSignedRow(options, "hard/scan/stray_triangle", lazily(withStrayTriangle), points, clean);
  addSignedRow(options, "hard/scan/soup", lazily([=] { return soup(scan()); }), points, clean);
  addSignedRow(options, "hard/scan/cracked_soup", lazily(cracked), points, clean);
  addSignedRow(options, "hard/scan/many_holes", lazily([=] { return without(scan(), every(51)); }),
               points, clean);
}

void addCylinders(const Options& options, const Meshes& meshes) {
  const Lazy<Points> points = pointsNear(meshes.cylinder, options.scaled(2e6));
  addSignedRow(options, "hard/cylinder/clean", meshes.cylinder, points);
  addSignedRow(options, "hard/cylinder/thin", meshes.slivers, points, "hard/cylinder/clean");
}

void addBalls(const Options& options, const Meshes& meshes) {
  const Lazy<Points> points = pointsNear(meshes.smallBall, options.scaled(2e6));
  addSignedRow(options, "hard/ball/clean", meshes.smallBall, points);
  addSignedRow(options, "hard/ball/over_slab", meshes.ballOverSlab, points, "hard/ball/clean");
}

} // namespace

void addMeshRows(const Options& options, const Meshes& meshes, const Queries& queries) {
  const Lazy<Mesh>& scan = meshes.scan;
  const Lazy<Mesh>& part = meshes.part;
  const auto addClosestRow = [&](const char* name, const Lazy<Mesh>& mesh,
                                 const Lazy<Points>& points) {
    addRow(name, [=] { return measureClosest(options, mesh(), points()); });
  };

  addRow("M1/scan", [=] { return measureBuild(options, scan()); });
  addClosestRow("M2/scan", scan, queries.nearScan);
  addClosestRow("M2/part", part, queries.nearPart);
  addClosestRow("M2/scan_1M", scan, queries.fewNearScan);
  addClosestRow("M3/scan", scan, queries.scanGrid);
  addClosestRow("M3/part", part, queries.partGrid);
  addSignedRow(options, "signed/scan", scan, queries.nearScan);
  addSignedRow(options, "signed/part", part, queries.nearPart);
  addSignedRow(options, "signed/scan_grid", scan, queries.scanGrid);
  addSignedRow(options, "signed/part_grid", part, queries.partGrid);
  addDamagedScans(options, scan);
  addCylinders(options, meshes);
  addBalls(options, meshes);
}

} // namespace octant::test
