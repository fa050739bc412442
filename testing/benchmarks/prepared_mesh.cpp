#include "prepared_mesh.h"

namespace octant::test {
namespace {

Bodies bodiesOf(const Mesh& mesh) {
  return {Bodies::From::Labels, sourceOf(mesh.labels), mesh.bodyCount(), {}};
}

} // namespace

ResidentMesh::ResidentMesh(Device& device, const Mesh& mesh)
    : vertices_(upload(device, sourceOf(mesh.vertices))),
      triangles_(upload(device, sourceOf(mesh.triangles))) {}

PreparedMesh::PreparedMesh(Device& device, const Mesh& mesh)
    : resident(device, mesh),
      memory(device),
      buildTime(warmMilliseconds(device, [&] { resident.build(); })),
      tree(resident.build()),
      solidsTime(warmMilliseconds(device, [&] { findSolids(tree, bodiesOf(mesh)); })),
      solids(findSolids(tree, bodiesOf(mesh))),
      peakPerTriangle(memory.peakBytesPer(mesh.triangles.size())) {}

Measurement PreparedMesh::row(double milliseconds, const std::string& fault) const {
  return {milliseconds,
          {{"B/triangle", peakPerTriangle},
           {"build", buildTime},
           {"solids", solidsTime},
           {"peak_MB", memory.peakBytesPer(1'000'000)}},
          fault};
}

} // namespace octant::test
