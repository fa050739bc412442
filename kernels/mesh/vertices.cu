#include "mesh/vertices.h"

#include "geometry/coincident.h"

namespace octant {

Buffer<Index> firstCoincident(Device& device, Span<const Vec3d> vertices) {
  return firstCoincident(device, vertices.size(),
                         [=] OCTANT_HD(Index vertex) { return vertices[vertex]; });
}

void compactVertices(Buffer<Vec3d>& vertices, Span<Vec3<Index>> triangles) {
  Device& device = vertices.device();
  const auto positions = vertices.view();
  const Buffer<Index> firstBuffer = firstCoincident(device, positions);
  const auto firsts = firstBuffer.view();
  auto numberBuffer = Buffer<Index>::filled(device, positions.size(), 0);
  const auto numbers = numberBuffer.span();
  forEach(device, triangles.size(), [=] OCTANT_HD(Index id) {
    for (int corner = 0; corner < 3 && triangles[id].x != noIndex; ++corner) {
      atomic::store(numbers[firsts[triangles[id][corner]]], 1U);
    }
  });

  const auto keptBuffer = selectIndices(device, numbers.size(),
                                        [=] OCTANT_HD(Index vertex) { return numbers[vertex]; });
  const auto kept = keptBuffer.view();
  vertices = tabulate<Vec3d>(device, kept.size(), [=] OCTANT_HD(Index number) {
    numbers[kept[number]] = number;
    return positions[kept[number]];
  });
  forEach(device, triangles.size(), [=] OCTANT_HD(Index id) {
    Vec3<Index>& ids = triangles[id];
    if (ids.x != noIndex) {
      ids = {numbers[firsts[ids.x]], numbers[firsts[ids.y]], numbers[firsts[ids.z]]};
    }
  });
}

} // namespace octant
