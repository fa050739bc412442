/**
 * @class   vtkOctantRayFilter
 * @brief   the base of the Octant filters that send a ray from each point
 *
 * Input 0 holds the origins, and input 1 the surface. Input array 2 names a point array of
 * directions that replaces Direction; by default there is none. A ray whose origin is not finite,
 * or whose direction is zero or not finite, gets no answer.
 */
#ifndef vtkOctantRayFilter_h
#define vtkOctantRayFilter_h

#include "vtkOctantBodyFilter.h"

namespace vtkOctant {
struct InputRays;
} // namespace vtkOctant

class VTKOCTANTFILTERS_EXPORT vtkOctantRayFilter : public vtkOctantBodyFilter {
public:
  vtkAbstractTypeMacro(vtkOctantRayFilter, vtkOctantBodyFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The direction of all rays, of any length. The default is +z.
   */
  vtkSetVector3Macro(Direction, double);
  vtkGetVector3Macro(Direction, double);
  ///@}

  ///@{
  /**
   * The part of each ray that counts, as distances from its origin; both ends are included. Both
   * default to 0, which for MaxLength sets no limit.
   */
  vtkSetMacro(MinLength, double);
  vtkGetMacro(MinLength, double);
  vtkSetMacro(MaxLength, double);
  vtkGetMacro(MaxLength, double);
  ///@}

protected:
  vtkOctantRayFilter();
  ~vtkOctantRayFilter() override = default;

  /**
   * An override calls this too.
   */
  void Validate() override;

  /**
   * Throws if the array of directions is missing. Notes in the job the origins that are skipped.
   */
  vtkOctant::InputRays GetRays(vtkOctant::Job& job);

private:
  double Direction[3] = {0, 0, 1};
  double MinLength = 0;
  double MaxLength = 0;
};

#endif
