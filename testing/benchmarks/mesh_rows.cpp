#include <cmath>

#include "mesh/surface_distance.h"
#include "rows.h"
#include "support/describe.h"
#include "support/mesh_oracle.h"
#include "support/shapes.h"

namespace octant::test {
namespace {

/// A mesh that is already on the device.
class ResidentMesh {
public:
  ResidentMesh(Device& device, const Mesh& mesh)
      : vertices_(upload(device, sourceOf(mesh.vertices))),
        triangles_(upload(device, sourceOf(mesh.triangles))) {}

  TriangleTree build() const { return {vertices_.device(), vertices_.view(), triangles_.view()}; }

private:
  Buffer<Vec3d> vertices_;
  Buffer<Triangle> triangles_;
};

std::string signFault(const Mesh& mesh, Vec3d point, double distance) {
  // A file's mesh may face inward, and then winds the other way.
  const double winding = std::abs(windingNumber(mesh, point));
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

  const std::vector<std::size_t> sample = sampleOf(options, points.size());
  const auto judge = [&](std::size_t i) {
    const std::size_t id = sample[i];
    const DistanceAnswer answer{downloadOne(distances, id), downloadOne(triangles, id), {}};
    return distanceFault(mesh, points[id], answer) +
           (query.sign == Sign::None ? "" : signFault(mesh, points[id], answer.distance));
  };
  return {time, {}, firstFault(sample.size(), judge)};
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
  Device& device = *options.device;
  const ResidentMesh resident(device, mesh);
  const MemoryWatch memory(device);
  const double build = warmMilliseconds(device, [&] { resident.build(); });
  const TriangleTree tree = resident.build();
  const double repair = warmMilliseconds(device, [&] { findSolids(tree); });
  const double peak = memory.peakBytesPer(mesh.triangles.size());
  const Solids solids = findSolids(tree);
  const Measurement query = measureQuery(options, mesh, tree, {Sign::Automatic, &solids}, points);
  return {
      build + repair + query.milliseconds,
      {{"B/triangle", peak}, {"build", build}, {"solids", repair}, {"query", query.milliseconds}},
      query.fault};
}

Lazy<Points> pointsNear(const Lazy<Mesh>& mesh, std::size_t count) {
  return lazily(
      [=] { return sampleSurface(mesh(), count, 0.005 * boundsOf(mesh().vertices).diagonal()); });
}

Lazy<Points> gridAround(const Lazy<Mesh>& mesh, Index side) {
  return lazily([=] { return gridOver(boundsOf(mesh().vertices).padded(0.05), side); });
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

void addCylinders(const Options& options) {
  // As high as it is round, so that the clean one's walls are squares.
  const Index sides = options.scaledSide(276, 2);
  const Lazy<Mesh> clean =
      lazily([=] { return mapped(cylinder(2 * pi, sides, sides, sides / 6), tilt); });
  const Lazy<Mesh> thin = lazily([=] {
    return mapped(cylinder(2 * pi, static_cast<Index>(clean().triangles.size() / 4), 1, 1), tilt);
  });
  const Lazy<Points> points = pointsNear(clean, options.scaled(2e6));
  addSignedRow(options, "hard/cylinder/clean", clean, points);
  addSignedRow(options, "hard/cylinder/thin", thin, points, "hard/cylinder/clean");
}

void addBalls(const Options& options) {
  const Lazy<Mesh> ball = lazily([=] {
    return sphere({0, 0, 0.02}, 0.01, options.scaledSide(130, 2));
  });
  const Lazy<Mesh> overSlab = lazily([=] {
    return joined({box({{-1000, -1000, -1}, {1000, 1000, 0}}), ball()});
  });
  const Lazy<Points> points = pointsNear(ball, options.scaled(2e6));
  addSignedRow(options, "hard/ball/clean", ball, points);
  addSignedRow(options, "hard/ball/over_slab", overSlab, points, "hard/ball/clean");
}

} // namespace

void addMeshRows(const Options& options, const Lazy<Mesh>& scan, const Lazy<Mesh>& part) {
  const Lazy<Points> nearScan = pointsNear(scan, options.scaled(1e7));
  const Lazy<Points> nearPart = pointsNear(part, options.scaled(1e7));
  const Lazy<Points> scanGrid = gridAround(scan, options.scaledSide(256, 3));
  const Lazy<Points> partGrid = gridAround(part, options.scaledSide(256, 3));
  const auto addClosestRow = [&](const char* name, const Lazy<Mesh>& mesh,
                                 const Lazy<Points>& points) {
    addRow(name, [=] { return measureClosest(options, mesh(), points()); });
  };

  addRow("M1/scan", [=] { return measureBuild(options, scan()); });
  addClosestRow("M2/scan", scan, nearScan);
  addClosestRow("M2/part", part, nearPart);
  addClosestRow("M2/scan_1M", scan, pointsNear(scan, options.scaled(1e6)));
  addClosestRow("M3/scan", scan, scanGrid);
  addClosestRow("M3/part", part, partGrid);
  addSignedRow(options, "signed/scan", scan, nearScan);
  addSignedRow(options, "signed/part", part, nearPart);
  addSignedRow(options, "signed/scan_grid", scan, scanGrid);
  addSignedRow(options, "signed/part_grid", part, partGrid);
  addDamagedScans(options, scan);
  addCylinders(options);
  addBalls(options);
}

} // namespace octant::test
