#include "input/Bounds.h"

#include "support/Parallel.h"

namespace vtkOctant {
namespace {

using octant::Box;
using octant::Triangle;
using octant::Vec3d;

Box BoxAround(octant::PointSpan vertices, const octant::Source<Triangle>& triangles) {
  const auto measure = [&](std::size_t first, std::size_t count) {
    std::vector<Triangle> chunk(count);
    triangles.read(first, count, chunk.data());
    Box box = Box::none();
    for (const Triangle& triangle : chunk) {
      const Vec3d a = vertices[triangle.x];
      const Vec3d b = vertices[triangle.y];
      const Vec3d c = vertices[triangle.z];
      if (isUsable(a) && isUsable(b) && isUsable(c) && largestMagnitude(cross(b - a, c - a)) > 0) {
        box = box.with(a).with(b).with(c);
      }
    }
    return box;
  };
  return Reduce(triangles.size, Box::none(), measure, octant::BoxUnion::merge);
}

} // namespace

Box BoundsOf(const Triangulation& mesh) {
  const auto measure = [&](const auto& source) {
    const octant::Resident vertices(octant::cpuDevice(), source);
    return BoxAround(vertices.view(), mesh.GetTriangles());
  };
  return std::visit(measure, mesh.GetVertices());
}

} // namespace vtkOctant
