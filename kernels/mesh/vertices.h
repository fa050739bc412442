#pragma once

#include "execution/buffer.h"
#include "geometry/vec3.h"

namespace octant {

/// For each vertex, the first at the same position.
Buffer<Index> firstCoincident(Device& device, Span<const Vec3d> vertices);

/// Keeps one vertex for each position that a triangle uses, and renumbers the triangles. Those
/// whose first corner is noIndex are passed over.
void compactVertices(Buffer<Vec3d>& vertices, Span<Vec3<Index>> triangles);

} // namespace octant
