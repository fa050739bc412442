/**
 * @class   vtkOctantNormals
 * @brief   the normal and the shape of the surface at each point of a cloud
 *
 * Fits a plane to each point and its neighbours. The points of all blocks are one set, and cells
 * are ignored.
 *
 * Point arrays, for a neighbourhood with the principal variances a >= b >= c: Normals (the active
 * normals), Curvature (c / (a + b + c), the active scalars), Planarity ((b - c) / a) and Linearity
 * ((a - b) / a). Points on a line have a NaN normal, and coincident points NaN in all four.
 */
#ifndef vtkOctantNormals_h
#define vtkOctantNormals_h

#include "vtkOctantFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantNormals : public vtkOctantFilter {
public:
  static vtkOctantNormals* New();
  vtkTypeMacro(vtkOctantNormals, vtkOctantFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Orientations {
    ORIENTATION_CONSISTENT,
    ORIENTATION_VIEWPOINT,
    ORIENTATION_DIRECTION,
    ORIENTATION_NONE
  };

  ///@{
  /**
   * The number of nearest neighbours, where Radius is 0: 2 to 1024, by default 16.
   */
  vtkSetMacro(Count, int);
  vtkGetMacro(Count, int);
  ///@}

  ///@{
  /**
   * If above 0, the neighbours are all the points within it. The default is 0.
   */
  vtkSetMacro(Radius, double);
  vtkGetMacro(Radius, double);
  ///@}

  ///@{
  /**
   * Which way the normals face. Consistent, the default, makes neighbours agree: outward on closed
   * shapes, and upward on open ones.
   */
  vtkSetMacro(Orientation, int);
  vtkGetMacro(Orientation, int);
  ///@}

  ///@{
  /**
   * The position that normals face under ORIENTATION_VIEWPOINT, by default the origin.
   */
  vtkSetVector3Macro(Viewpoint, double);
  vtkGetVector3Macro(Viewpoint, double);
  ///@}

  ///@{
  /**
   * The vector that normals follow under ORIENTATION_DIRECTION, by default +z.
   */
  vtkSetVector3Macro(Direction, double);
  vtkGetVector3Macro(Direction, double);
  ///@}

protected:
  vtkOctantNormals() = default;
  ~vtkOctantNormals() override = default;

  void Validate() override;
  vtkOctant::Sharing GetSharing(int port) override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  int Count = 16;
  double Radius = 0;
  int Orientation = ORIENTATION_CONSISTENT;
  double Viewpoint[3] = {};
  double Direction[3] = {0, 0, 1};
};

#endif
