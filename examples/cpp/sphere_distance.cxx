// Measures how far a sphere of radius 1 lies from the surface of a cube of side 4 around it.
#include <vtkCubeSource.h>
#include <vtkDataArray.h>
#include <vtkDataSet.h>
#include <vtkNew.h>
#include <vtkOctantSurfaceDistance.h>
#include <vtkPointData.h>
#include <vtkSphereSource.h>

#include <iostream>

int main() {
  const vtkNew<vtkSphereSource> sphere;
  sphere->SetRadius(1);
  const vtkNew<vtkCubeSource> cube;
  cube->SetBounds(-2, 2, -2, 2, -2, 2);

  const vtkNew<vtkOctantSurfaceDistance> distance;
  distance->SetInputConnection(0, sphere->GetOutputPort());
  distance->SetInputConnection(1, cube->GetOutputPort());
  distance->Update();

  // A filter that fails reports one error, and leaves its output empty.
  auto* output = vtkDataSet::SafeDownCast(distance->GetOutputDataObject(0));
  vtkDataArray* values = output->GetPointData()->GetArray("Distance");
  if (values == nullptr) {
    return 1;
  }
  const double* range = values->GetRange();
  std::cout << "Distance from " << range[0] << " to " << range[1] << '\n';
}
