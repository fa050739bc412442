/**
 * @class   vtkOctantWallThickness
 * @brief   how thick a solid is behind each cell of its surface
 *
 * The input is the mesh. Each body is measured alone, with its holes capped, at the centroid of
 * each triangle. A polygon gets the thickness of its largest triangle, and other cells the least.
 *
 * Cell arrays: Thickness (the active scalars), and TooThin, which is 1 below MinimumThickness and
 * else 0. A cell with no solid behind it, such as one of a sheet, gets NaN and -1.
 *
 * Field data: ThicknessMin, TypicalThickness (the geometric mean by area), MinimumThickness (the
 * value used), AreaTooThin and AreaMeasured.
 */
#ifndef vtkOctantWallThickness_h
#define vtkOctantWallThickness_h

#include "vtkOctantBodyFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantWallThickness : public vtkOctantBodyFilter {
public:
  static vtkOctantWallThickness* New();
  vtkTypeMacro(vtkOctantWallThickness, vtkOctantBodyFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Methods { METHOD_RAY, METHOD_SPHERE };

  ///@{
  /**
   * Ray, the default, measures along the normal. Sphere takes the diameter of the largest ball
   * that fits between the cell and the walls opposite, which also finds those that lie aslant.
   */
  vtkSetMacro(Method, int);
  vtkGetMacro(Method, int);
  ///@}

  ///@{
  /**
   * Thinner cells are TooThin. The default, 0, takes half of TypicalThickness.
   */
  vtkSetMacro(MinimumThickness, double);
  vtkGetMacro(MinimumThickness, double);
  ///@}

protected:
  vtkOctantWallThickness() = default;
  ~vtkOctantWallThickness() override = default;

  void Validate() override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  int Method = METHOD_RAY;
  double MinimumThickness = 0;
};

#endif
