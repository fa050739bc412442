#pragma once

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

#include "geometry/vec3.h"

namespace vtkOctant {

/// About the most memory that it takes.
constexpr std::size_t WeldBytesPerCorner = 32;

/// Joins the equal corners of triangles that each have three of their own, and drops the
/// triangles that then repeat a point. Points keep the order in which they first occur.
///
/// That is the result of vtkSTLReader's own merging, whose time grows faster than the mesh.
vtkSmartPointer<vtkPolyData> WeldCorners(const octant::Vec3f* corners, std::size_t count);

} // namespace vtkOctant
