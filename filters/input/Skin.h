#pragma once

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

#include <vector>

namespace vtkOctant {

/// The outer faces of a data set's volume cells, and its surface cells, as linear polygons.
/// Blanked cells leave a hollow. Faces toward duplicate cells are inner faces.
struct Skin {
  struct Face {
    /// The user's cell, and the position in the polygons of `Mesh`.
    vtkIdType Cell, Polygon;
  };

  explicit Skin(vtkDataSet* data);

  vtkSmartPointer<vtkPolyData> Mesh;
  /// By ascending cell, so that the lowest triangle of a tie is in the lowest cell.
  std::vector<Face> Faces;
};

} // namespace vtkOctant
