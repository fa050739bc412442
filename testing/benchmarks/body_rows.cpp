// Inside tests, distance fields and wall thickness.
#include <cmath>

#include "inspection/thickness.h"
#include "mesh/classify.h"
#include "mesh/distance_field.h"
#include "prepared_mesh.h"
#include "rows.h"
#include "support/describe.h"
#include "support/mesh_oracle.h"
#include "support/ray_oracle.h"

namespace octant::test {
namespace {

std::string ownerFault(const Mesh& mesh, Vec3d point, std::int32_t given) {
  const Index owner = Ownership(mesh).ownerAmong([&](Index body) {
    const auto isOfOthers = [&](std::size_t id, Vec3d) { return mesh.bodyOf(id) != body; };
    return windingNumber(without(mesh, isOfOthers), point) > 0.5;
  });
  const bool isRight =
      given == static_cast<std::int32_t>(owner) || nearestOn(mesh, point).distance < 1e-12;
  return isRight ? "" : describe("at ", point, ": body ", given);
}

Measurement measureInside(const Options& options, const Mesh& mesh) {
  Device& device = *options.device;
  const PreparedMesh prepared(device, mesh);
  const Points points = uniformCloud(options.scaled(1e7), boundsOf(mesh.vertices));
  const Buffer<Vec3d> resident = upload(device, sourceOf(points));
  Buffer<std::int32_t> bodies(device, points.size());
  Buffer<std::int32_t> counts(device, points.size());
  const double time = warmMilliseconds(device, [&] {
    classifyPoints(prepared.tree, prepared.solids, resident.view(),
                   {bodies.span(), counts.span(), {}});
  });

  const auto judge = [&](std::size_t id) {
    return ownerFault(mesh, points[id], downloadOne(bodies, id));
  };
  return prepared.row(time, faultInSample(options, points.size(), judge));
}

/// The results go to the host, as do those of thickness.
Measurement measureField(const Options& options, const Mesh& mesh) {
  const PreparedMesh prepared(*options.device, mesh);
  const Index side = options.scaledSide(512, 3);
  const Bounds bounds = boundsOf(mesh.vertices).padded(0.05);
  const Grid grid{bounds.low, bounds.extent() * (1.0 / (side - 1)), {side, side, side}};
  std::vector<double> distances(grid.pointCount());
  std::vector<std::int32_t> bodies(grid.pointCount());
  const double time = warmMilliseconds(*options.device, [&] {
    distanceField(prepared.tree, {Sign::Automatic, &prepared.solids}, grid, false,
                  {sinkInto(distances.data()), sinkInto(bodies.data())});
  });

  const auto judge = [&](std::size_t id) {
    const auto [i, j, k] =
        convert<double>(Vec3<std::size_t>{id % side, id / side % side, id / side / side});
    const Vec3d point =
        grid.origin + Vec3d{i * grid.spacing.x, j * grid.spacing.y, k * grid.spacing.z};
    const double expected = nearestOn(mesh, point).distance * (bodies[id] < 0 ? 1 : -1);
    return ownerFault(mesh, point, bodies[id]) +
           mismatch("distance", distances[id], expected, 1e-12 * bounds.diagonal());
  };
  return prepared.row(time, faultInSample(options, distances.size(), judge));
}

Measurement measureWalls(const Options& options, const Mesh& mesh, ThicknessMethod method) {
  const PreparedMesh prepared(*options.device, mesh);
  std::vector<double> thicknesses(mesh.triangles.size());
  const double time = warmMilliseconds(*options.device, [&] {
    measureThickness(prepared.tree, prepared.solids, method, {sinkInto(thicknesses.data()), {}});
  });

  const auto judge = [&](std::size_t id) -> std::string {
    const double given = thicknesses[id];
    const double alongRay = rayThicknessAt(mesh, id);
    if (std::isnan(alongRay)) {
      return "";
    }
    if (method == ThicknessMethod::Ray) {
      return mismatch("thickness", given, alongRay, 1e-9 * alongRay);
    }
    // A cap may be what stops the ball, so it need not touch a triangle.
    const bool fits = given > 0 && given <= alongRay * (1 + 1e-9) &&
                      clearanceOfBall(mesh, id, given * 255 / 256) >= -1e-9 * given;
    return fits ? "" : describe("a ball of ", given, " does not fit behind triangle ", id);
  };
  return prepared.row(time, faultInSample(options, thicknesses.size(), judge));
}

} // namespace

void addBodyRows(const Options& options, const Meshes& meshes) {
  const auto addThicknessRows = [&](const std::string& name, const Lazy<Mesh>& mesh) {
    addRow("thickness/ray/" + name,
           [=] { return measureWalls(options, mesh(), ThicknessMethod::Ray); });
    addRow("thickness/sphere/" + name,
           [=] { return measureWalls(options, mesh(), ThicknessMethod::Sphere); });
  };

  addRow("inside/scan", [=] { return measureInside(options, meshes.scan()); });
  addRow("inside/phantom", [=] { return measureInside(options, meshes.phantom()); });
  addRow("field/scan", [=] { return measureField(options, meshes.scan()); });
  addThicknessRows("scan", meshes.scan);
  addThicknessRows("part", meshes.part);
  addThicknessRows("ball", meshes.ball);
}

} // namespace octant::test
