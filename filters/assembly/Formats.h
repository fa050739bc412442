// The points and polygons in the bytes of a mesh file. Each throws an octant::Error whose message
// can follow "Cannot use the part:". The caller checks that the polygons' points exist.
//
// VTK's readers cannot serve. They crash on some files, misread others without a word, such as an
// OBJ file with a byte-order mark or decimal commas, and round a PLY file's doubles to float.
#pragma once

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

#include <string_view>

namespace vtkOctant {

/// In float, with equal corners welded.
vtkSmartPointer<vtkPolyData> ParseStl(std::string_view bytes);

/// In double.
vtkSmartPointer<vtkPolyData> ParseObj(std::string_view bytes);

/// In double if a coordinate is, and else in float.
vtkSmartPointer<vtkPolyData> ParsePly(std::string_view bytes);

/// To be filled. The type is VTK_FLOAT or VTK_DOUBLE.
inline vtkSmartPointer<vtkPolyData> EmptyMesh(int pointType) {
  auto mesh = vtkSmartPointer<vtkPolyData>::New();
  mesh->SetPoints(vtk::TakeSmartPointer(vtkPoints::New(pointType)));
  mesh->SetPolys(vtkNew<vtkCellArray>());
  return mesh;
}

} // namespace vtkOctant
