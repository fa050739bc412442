#pragma once

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

namespace vtkOctant {

/// Joins the equal points of triangles that each have three of their own, in float, and drops the
/// triangles that then repeat a point. Points keep the order in which they first occur.
///
/// That is the result of vtkSTLReader's own merging, whose time grows faster than the mesh.
vtkSmartPointer<vtkPolyData> WeldCorners(vtkPolyData* soup);

} // namespace vtkOctant
