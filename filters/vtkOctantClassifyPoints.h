/**
 * @class   vtkOctantClassifyPoints
 * @brief   the body and the material that each point is in
 *
 * Input 0 holds the points, and input 1 the surface. A point on a solid's surface is inside it.
 * Of several bodies around a point, the one of smallest volume owns it, and then the lowest.
 *
 * Point arrays: Body (the active scalars) and Material, which are -1 outside; BodyCount, the
 * number of bodies around the point; and on request WindingNumber. A point that is not finite
 * gets -1, or NaN.
 *
 * Field data: BodyIds, BodyNames and PointsPerBody, with a row for each body, and MaterialIds and
 * MaterialNames. Ghost points are classified, but not counted.
 */
#ifndef vtkOctantClassifyPoints_h
#define vtkOctantClassifyPoints_h

#include "vtkOctantBodyFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantClassifyPoints : public vtkOctantBodyFilter {
public:
  static vtkOctantClassifyPoints* New();
  vtkTypeMacro(vtkOctantClassifyPoints, vtkOctantBodyFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * Whether to add WindingNumber: that of all the solids together. It is off by default.
   */
  vtkSetMacro(WriteWindingNumber, bool);
  vtkGetMacro(WriteWindingNumber, bool);
  ///@}

protected:
  vtkOctantClassifyPoints();
  ~vtkOctantClassifyPoints() override = default;

  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  bool WriteWindingNumber = false;
};

#endif
